import { Notices } from "../shared/Notices";
import { type Props, widget } from "../shared/widget";
import type { TrackerView } from "../wire.generated";
import { Bar } from "./Bar";
import { Evening, EveningButton, useEvening } from "./Evening";
import { Feed } from "./Feed";
import { Roster } from "./Roster";

function Tracker(props: Props<TrackerView>) {
  const evening = useEvening(props.desk);
  return (
    <>
      <Bar {...props}>
        <EveningButton {...evening} />
      </Bar>
      {evening.open && <Evening {...evening} desk={props.desk} cast={props.view.cast} />}
      <Notices desk={props.desk} frame={props.view.frame} />
      <Roster {...props} />
      <Feed {...props} />
    </>
  );
}

export default widget("tracker", Tracker);
