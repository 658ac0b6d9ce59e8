import { useState } from "preact/hooks";
import { Notices } from "../shared/Notices";
import { type Props, useKeys, widget } from "../shared/widget";
import type { TrackerView } from "../wire.generated";
import { Dividers } from "./Dividers";
import { Evening, EveningButton, useEvening } from "./Evening";
import { LogFeed } from "./LogFeed";
import { Roster } from "./Roster";
import { RoundBar } from "./RoundBar";
import { SeatList, SeatRequests, SeatsButton } from "./Seats";

function Tracker(props: Props<TrackerView>) {
  const evening = useEvening(props.host);
  const [seats, setSeats] = useState(false);
  useKeys(props.host, (event) => {
    if (event.key === "Escape") setSeats(false);
    return false;
  });
  return (
    <>
      <RoundBar {...props}>
        <EveningButton {...evening} />
        <SeatsButton host={props.host} open={seats} onClick={() => setSeats(!seats)} />
      </RoundBar>
      {evening.open && <Evening {...evening} host={props.host} cast={props.view.cast} />}
      {seats && <SeatList host={props.host} cast={props.view.cast} onClose={() => setSeats(false)} />}
      <Notices host={props.host} frame={props.view.frame}>
        <SeatRequests host={props.host} />
      </Notices>
      <Roster {...props} />
      <LogFeed {...props} />
      {props.host.inConsole && <Dividers host={props.host} />}
    </>
  );
}

export default widget("tracker", Tracker);
