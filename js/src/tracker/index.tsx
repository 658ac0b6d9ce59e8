import { Notices } from "../shared/Notices";
import { type Props, widget } from "../shared/widget";
import type { TrackerView } from "../wire.generated";
import { Bar } from "./Bar";
import { Feed } from "./Feed";
import { Roster } from "./Roster";

function Tracker(props: Props<TrackerView>) {
  return (
    <>
      <Bar {...props} />
      <Notices desk={props.desk} frame={props.view.frame} />
      <Roster {...props} />
      <Feed {...props} />
    </>
  );
}

export default widget("tracker", Tracker);
