import type { ComponentChildren } from "preact";
import { showKeys, toggleFullScreen } from "../shared/Notices";
import { type Props, runBinding, useKeys } from "../shared/widget";
import type { TrackerView } from "../wire.generated";

/** The round, whose turn it is, and the buttons for next, end of round, undo and redo. */
export function RoundBar({ host, view, children }: Props<TrackerView> & { children: ComponentChildren }) {
  const secret = () => host.send("secret_next");
  const next = () => host.send("next");
  const endRound = () => host.send("end_round");
  const toggleSheet = () => (host.container.matches(".rm-sheet-up") ? host.focusPrompt() : showSheet());
  const showSheet = () => {
    host.showSheet(true);
    host.root.focus({ preventScroll: true });
  };
  useKeys(host, (event) =>
    runBinding(event, { n: next, N: endRound, "!": secret, s: host.inConsole ? toggleSheet : undefined }),
  );
  return (
    <header class="rm-bar">
      <b class="rm-round" title={view.scene}>
        {view.calm || `Round ${view.round}`}
      </b>
      <span class="rm-phases">
        {(view.calm ? [] : view.phases).map((phase) => (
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
          onClick={() => host.send("undo")}
        >
          Undo
        </button>
        <button
          type="button"
          disabled={!view.redo}
          title={`Redo (y): ${view.redo}`}
          onClick={() => host.send("redo")}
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
        {host.inConsole && (
          <button
            type="button"
            class="rm-flip"
            title="Show the sheet or the roller (s)"
            onClick={toggleSheet}
          >
            Sheet
          </button>
        )}
        <button type="button" aria-label="Keys" title="Keys (?)" onClick={() => showKeys(host)}>
          ?
        </button>
        <button
          type="button"
          aria-label="Full screen"
          title="Full screen (f)"
          onClick={() => toggleFullScreen(host)}
        >
          <span class="rm-frame" />
        </button>
      </span>
      <small class="rm-saving">{view.saving}</small>
    </header>
  );
}
