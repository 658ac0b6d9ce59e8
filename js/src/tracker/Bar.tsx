import type { ComponentChildren } from "preact";
import { askForHelp, toggleFullScreen } from "../shared/Notices";
import { type Props, press, useKeys } from "../shared/widget";
import type { TrackerView } from "../wire.generated";

/** The round, whose turn it is, and the buttons that move time either way. */
export function Bar({ desk, view, children }: Props<TrackerView> & { children: ComponentChildren }) {
  const secret = () => desk.send("secret_next");
  const next = () => desk.send("next");
  const endRound = () => desk.send("end_round");
  const flip = () => (desk.host.matches(".rm-sheet-up") ? desk.goHome() : showSheet());
  const showSheet = () => {
    desk.showSheet(true);
    desk.root.focus({ preventScroll: true });
  };
  useKeys(desk, (event) =>
    press(event, { n: next, N: endRound, "!": secret, s: desk.docked ? flip : undefined }),
  );
  return (
    <header class="rm-bar">
      <b class="rm-round" title={view.scene}>
        Round {view.round}
      </b>
      <span class="rm-phases">
        {view.phases.map((phase) => (
          <span key={phase} aria-current={phase === view.phase && "step"}>
            {phase}
          </span>
        ))}
      </span>
      <span class="rm-now" aria-live="polite">
        {view.now.length > 0 ? (
          <>
            Now <b>{view.now.join(" and ")}</b>
            {view.then.length > 0 && `, then ${view.then.join(", ")}`}
          </>
        ) : (
          view.scene
        )}
      </span>
      <span class="rm-buttons">
        <button type="button" title="Roll what is waiting, or pass this turn (n)" onClick={next}>
          Next
        </button>
        <button type="button" title="Do the upkeep now (N)" onClick={endRound}>
          End round
        </button>
        <button
          type="button"
          disabled={!view.undo}
          title={`Undo (u): ${view.undo}`}
          onClick={() => desk.send("undo")}
        >
          Undo
        </button>
        <button
          type="button"
          disabled={!view.redo}
          title={`Redo (y): ${view.redo}`}
          onClick={() => desk.send("redo")}
        >
          Redo
        </button>
        <button
          type="button"
          aria-pressed={view.secret_next}
          title="Keep the next roll from the players (!)"
          onClick={secret}
        >
          Secret
        </button>
        {children}
        {desk.docked && (
          <button type="button" class="rm-flip" title="Show the sheet or the roller (s)" onClick={flip}>
            Sheet
          </button>
        )}
        <button type="button" aria-label="Keys" title="Keys (?)" onClick={() => askForHelp(desk)}>
          ?
        </button>
        <button
          type="button"
          aria-label="Full screen"
          title="Full screen (f)"
          onClick={() => toggleFullScreen(desk)}
        >
          <span class="rm-frame" />
        </button>
      </span>
      <small class="rm-saving">{view.saving}</small>
    </header>
  );
}
