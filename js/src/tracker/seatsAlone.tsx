import { Notices } from "../shared/Notices";
import { type Props, widget } from "../shared/widget";
import type { BareView } from "../wire.generated";
import { SeatList, SeatRequests } from "./Seats";

export default widget("seats", ({ host, view }: Props<BareView>) => (
  <>
    <Notices host={host} frame={{ ...view.frame, paused: false }}>
      <SeatRequests host={host} />
    </Notices>
    <SeatList host={host} cast={view.cast} />
  </>
));
