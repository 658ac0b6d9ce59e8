import type { RenderableProps } from "preact";
import { useLayoutEffect, useReducer, useState } from "preact/hooks";
import type { Frame } from "../wire.generated";
import type { CommandQueue } from "./CommandQueue";
import { runBinding } from "./keys";
import type { WidgetHost } from "./WidgetHost";
import { useKeys } from "./widget";

const STALL_MESSAGES = {
  busy: "The kernel is busy with a cell. What you enter is kept, and goes through when it is done.",
  gone: "The kernel is gone: it does not answer. Choose Run All Cells; a saved game has lost nothing.",
};

const KEYS = [
  ["78 ⏎", "type a roll; 00 is 100"],
  ["⏎", "roll for me, apply, or go on"],
  ["-30 ⏎", "add your own modifier"],
  ["n", "next: pass this turn"],
  ["N", "end the round"],
  ["u y", "undo, redo"],
  ["b B", "amend the last entry, the history"],
  ["↑ ↓", "select a combatant"],
  ["t p", "its target, its parry"],
  ["right-click", "make this its target"],
  ["double-click", "a token's menu"],
  ["a", "attack now, out of turn"],
  [".", "all actions, with their keys"],
  ["s", "sheet or roller"],
  ["v", "the evening: start, show, rest"],
  ["!", "make the next roll, note or effect secret"],
  ["< > /", "on a sheet: turn the page, search"],
  ["[ ]", "turn its token"],
  ["g", "go to the map"],
  ["arrows, space", "on the map: a cursor; pick up, put down"],
  ["PgUp PgDn Home", "on the map: zoom, see all"],
  ["f", "full screen"],
  ["Esc", "close, deselect"],
];

export function useQueue(host: WidgetHost): CommandQueue {
  const [, redraw] = useReducer<number, void>((n) => n + 1, 0);
  const { queue } = host.shared;
  useLayoutEffect(() => {
    queue.listeners.add(redraw);
    return () => void queue.listeners.delete(redraw);
  }, [queue]);
  return queue;
}

export function toggleFullScreen(host: WidgetHost): void {
  void (document.fullscreenElement ? document.exitFullscreen() : host.container.requestFullscreen());
}

/** Errors, the pause, the list of keys, and the keys that every widget has. A console shows these once. */
export function Notices({ host, frame, children }: RenderableProps<{ host: WidgetHost; frame: Frame }>) {
  const queue = useQueue(host);
  const [help, setHelp] = useState(false);
  const [dismissed, setDismissed] = useState("");
  const [pauseRead, setPauseRead] = useState(false);
  useLayoutEffect(() => setPauseRead(false), [frame.paused]);
  const undo = () => host.send("undo");
  const redo = () => host.send("redo");
  const dismiss = () => {
    setHelp(false);
    queue.showError("");
    host.choose("selected", host.root.matches(".rm-sheet") ? host.model.get("selected") : null);
  };
  useKeys(host, (event) =>
    runBinding(event, {
      ...{ u: undo, "^z": undo, y: redo, "^y": redo, "^Z": redo },
      "?": () => setHelp(!help),
      f: () => toggleFullScreen(host),
      Escape: dismiss,
    }),
  );
  return (
    <div class="rm-notices">
      {children}
      {queue.stalled && (
        <p class="rm-notice rm-alarm" role="alert">
          {STALL_MESSAGES[queue.stalled]}
        </p>
      )}
      {queue.error && (
        <p class="rm-notice rm-alarm" role="alert">
          <span>{queue.error}</span>
          {queue.confirm && (
            <button type="button" onClick={queue.confirm}>
              Do it anyway
            </button>
          )}
          <button type="button" aria-label="Dismiss" onClick={() => queue.showError("")}>
            ×
          </button>
        </p>
      )}
      {queue.notice && (
        <p class="rm-notice" role="status">
          <span>{queue.notice}</span>
          <button type="button" aria-label="Dismiss" onClick={() => queue.showError("")}>
            ×
          </button>
        </p>
      )}
      {frame.curtain && (
        <p class="rm-notice" role="status">
          <span>The curtain is drawn over the players' screen.</span>
          <button type="button" onClick={() => host.send("curtain", { drawn: false })}>
            Lift
          </button>
        </p>
      )}
      {frame.notice && frame.notice !== dismissed && (
        <p class="rm-notice" role="status">
          <span>{frame.notice}</span>
          {frame.offer && (
            <button type="button" onClick={() => host.send("accept")}>
              Use them
            </button>
          )}
          <button type="button" aria-label="Dismiss" onClick={() => setDismissed(frame.notice)}>
            ×
          </button>
        </p>
      )}
      {frame.paused && !pauseRead && (
        <p class="rm-notice" role="status">
          <span>Cells are paused, so Run All cannot change this game. Clicks work.</span>
          <button type="button" class="rm-primary" onClick={() => host.send("resume")}>
            Resume
          </button>
          <button type="button" aria-label="Dismiss" onClick={() => setPauseRead(true)}>
            ×
          </button>
        </p>
      )}
      {help && (
        <dl class="rm-help" aria-label="Keys">
          {KEYS.map(([keys, meaning]) => (
            <div key={keys}>
              <dt>{keys}</dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}

/** Shows the list of keys, as if ? had been pressed. */
export function showKeys(host: WidgetHost): void {
  host.root.dispatchEvent(new KeyboardEvent("keydown", { key: "?" }));
}
