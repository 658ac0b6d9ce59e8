import type { ComponentChildren } from "preact";
import { IconButton } from "../shared/Icon";
import { runBinding } from "../shared/keys";
import { showKeys, toggleFullScreen } from "../shared/Notices";
import { type Props, useKeys } from "../shared/widget";
import type { TrackerView } from "../wire.generated";
import { useDock } from "./docking";

/** The round, whose turn it is, and the buttons for next, end of round, undo and redo. */
export function RoundBar({ host, view, children }: Props<TrackerView> & { children: ComponentChildren }) {
  const secret = () => host.send("secret_next");
  const next = () => host.send("next");
  const endRound = () => host.send("end_round");
  const dock = useDock(host);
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
        <IconButton
          icon="undo"
          label="Undo"
          hint={`${view.undo} (u)`}
          disabled={!view.undo}
          onClick={() => host.send("undo")}
        />
        <IconButton
          icon="redo"
          label="Redo"
          hint={`${view.redo} (y)`}
          disabled={!view.redo}
          onClick={() => host.send("redo")}
        />
        <IconButton
          icon="secret"
          label="Secret"
          hint="Keep the next roll, note or effect from the players (!)"
          pressed={view.secret_next}
          onClick={secret}
        />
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
        <IconButton
          icon="keys"
          label="Keys"
          hint="the list of shortcuts (?)"
          onClick={() => showKeys(host)}
        />
        {host.inConsole && (
          <IconButton icon="dock" label="Dock" hint="Keep the console beside the notebook." onClick={dock} />
        )}
        <IconButton icon="full" label="Full screen" hint="(f)" onClick={() => toggleFullScreen(host)} />
      </span>
      <small class="rm-saving">{view.saving}</small>
    </header>
  );
}
