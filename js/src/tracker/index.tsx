import { Notices } from "../shared/Notices";
import { type Props, widget } from "../shared/widget";
import type { TrackerView } from "../wire.generated";
import { Dividers } from "./Dividers";
import { Evening, EveningButton, useEvening } from "./Evening";
import { LogFeed } from "./LogFeed";
import { Roster } from "./Roster";
import { RoundBar } from "./RoundBar";

function Tracker(props: Props<TrackerView>) {
  const evening = useEvening(props.host);
  return (
    <>
      <RoundBar {...props}>
        <EveningButton {...evening} />
      </RoundBar>
      {evening.open && <Evening {...evening} host={props.host} cast={props.view.cast} />}
      <Notices host={props.host} frame={props.view.frame} />
      <Roster {...props} />
      <LogFeed {...props} />
      {props.host.inConsole && <Dividers host={props.host} />}
    </>
  );
}

export default widget("tracker", Tracker);
