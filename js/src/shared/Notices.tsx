import { useLayoutEffect, useReducer, useState } from "preact/hooks";
import type { Frame } from "../wire.generated";
import type { Desk } from "./desk";
import type { Line } from "./line";
import { press, useKeys } from "./widget";

const SILENCE = {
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
  ["b", "amend the last entry"],
  ["↑ ↓", "select a combatant"],
  ["t p", "its target, its parry"],
  ["right-click", "make this its target"],
  ["a", "attack now, out of turn"],
  [".", "all actions, with their keys"],
  ["s", "sheet or roller"],
  ["v", "the evening: start, show, rest"],
  ["!", "make the next roll secret"],
  ["< > /", "on a sheet: turn the page, search"],
  ["[ ]", "turn its token"],
  ["g", "go to the map"],
  ["arrows, space", "on the map: a cursor; pick up, put down"],
  ["PgUp PgDn Home", "on the map: zoom, see all"],
  ["f", "full screen"],
  ["Esc", "close, deselect"],
];

export function useLine(desk: Desk): Line {
  const [, redraw] = useReducer<number, void>((n) => n + 1, 0);
  const { line } = desk.shared;
  useLayoutEffect(() => {
    line.listeners.add(redraw);
    return () => void line.listeners.delete(redraw);
  }, [line]);
  return line;
}

export function toggleFullScreen(desk: Desk): void {
  void (document.fullscreenElement ? document.exitFullscreen() : desk.host.requestFullscreen());
}

/** Errors, the pause, the list of keys, and the keys that every widget has. A console shows these once. */
export function Notices({ desk, frame }: { desk: Desk; frame: Frame }) {
  const line = useLine(desk);
  const [help, setHelp] = useState(false);
  const [dismissed, setDismissed] = useState("");
  const undo = () => desk.send("undo");
  const redo = () => desk.send("redo");
  const dismiss = () => {
    setHelp(false);
    line.complain("");
    desk.choose("selected", desk.root.matches(".rm-sheet") ? desk.model.get("selected") : null);
  };
  useKeys(desk, (event) =>
    press(event, {
      ...{ u: undo, "^z": undo, y: redo, "^y": redo, "^Z": redo },
      "?": () => setHelp(!help),
      f: () => toggleFullScreen(desk),
      Escape: dismiss,
    }),
  );
  return (
    <div class="rm-notices">
      {line.silence && (
        <p class="rm-notice rm-alarm" role="alert">
          {SILENCE[line.silence]}
        </p>
      )}
      {line.error && (
        <p class="rm-notice rm-alarm" role="alert">
          <span>{line.error}</span>
          {line.confirm && (
            <button type="button" onClick={line.confirm}>
              Do it anyway
            </button>
          )}
          <button type="button" aria-label="Dismiss" onClick={() => line.complain("")}>
            ×
          </button>
        </p>
      )}
      {line.notice && (
        <p class="rm-notice" role="status">
          <span>{line.notice}</span>
          <button type="button" aria-label="Dismiss" onClick={() => line.complain("")}>
            ×
          </button>
        </p>
      )}
      {frame.curtain && (
        <p class="rm-notice" role="status">
          <span>The curtain is drawn over the players' screen.</span>
          <button type="button" onClick={() => desk.send("curtain", { drawn: false })}>
            Lift
          </button>
        </p>
      )}
      {frame.notice && frame.notice !== dismissed && (
        <p class="rm-notice" role="status">
          <span>{frame.notice}</span>
          {frame.offer && (
            <button type="button" onClick={() => desk.send("accept")}>
              Use them
            </button>
          )}
          <button type="button" aria-label="Dismiss" onClick={() => setDismissed(frame.notice)}>
            ×
          </button>
        </p>
      )}
      {frame.paused && (
        <p class="rm-notice" role="status">
          <span>Cells are paused, so Run All cannot change this game. Clicks work.</span>
          <button type="button" class="rm-primary" onClick={() => desk.send("resume")}>
            Resume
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
export function askForHelp(desk: Desk): void {
  desk.root.dispatchEvent(new KeyboardEvent("keydown", { key: "?" }));
}
