import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CardView } from "../shared/CardView";
import { runBinding } from "../shared/keys";
import { Notices } from "../shared/Notices";
import type { WidgetHost } from "../shared/WidgetHost";
import type { Props } from "../shared/widget";
import { Roster } from "../tracker/Roster";
import type { Card, Frame, MapView, TrackerView } from "../wire.generated";
import { Buttons, mountStage, showPieces, zoomButtons } from "./common";
import { Gestures } from "./gestures";
import type { Stage } from "./stage";
import "./replay.css";

export interface ReplayView {
  frame: Frame;
  map: MapView;
  tracker: TrackerView;
  card: Card;
  entry: number;
  round: number;
  step: number;
  steps: number;
  rounds: number[];
}

const PACE_MS = 1300;

/** The current step and its setter. While the slider is dragged, only one request is in flight at a time. */
function useStep(host: WidgetHost, view: ReplayView): [number, (to: (from: number) => number) => void] {
  const wanted = useRef<number | undefined>(undefined);
  const [, redraw] = useState<number>();
  const go = async (to: (from: number) => number) => {
    const asking = wanted.current !== undefined;
    const from = wanted.current ?? host.view<ReplayView>().step;
    wanted.current = Math.max(0, Math.min(view.steps - 1, to(from)));
    redraw(wanted.current);
    if (asking) return;
    for (let asked: number | undefined; asked !== wanted.current; ) {
      asked = wanted.current;
      await host.send("step?", { step: asked });
    }
    wanted.current = undefined;
  };
  return [wanted.current ?? view.step, go];
}

function ReplayMap({ host, view, selected }: Props<MapView>) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [parts, setParts] = useState<{ stage: Stage; gestures: Gestures }>();
  useLayoutEffect(() => {
    const { stage, close } = mountStage(host, canvas.current as HTMLCanvasElement);
    const gestures = new Gestures({ stage, within: host.container });
    gestures.tool = { tap: (at) => host.choose("selected", stage.pieceAt(at)?.name ?? null) };
    setParts({ stage, gestures });
    return close;
  }, [host]);
  useLayoutEffect(() => {
    if (!parts) return;
    const { stage } = parts;
    showPieces(host, stage, view, selected);
    stage.showBlow(view.blow);
  });
  return (
    <div class="rm-replay-map">
      <canvas ref={canvas} tabIndex={0} aria-label="The map as it was" data-tool="Move" />
      <div class="rm-map-top">
        <Notices host={host} frame={view.frame} />
      </div>
      <div class="rm-map-bottom">
        <small>← → an entry, PgUp PgDn a round, Home, End, space to play</small>
        <Buttons buttons={zoomButtons(parts?.gestures)} />
      </div>
    </div>
  );
}

/** Replays an earlier fight. It only asks the kernel for views, and never changes the game. */
export function Replay({ host, view, selected }: Props<ReplayView>) {
  const [step, go] = useStep(host, view);
  const [playing, setPlaying] = useState(false);
  const last = view.steps - 1;
  const moves = {
    ArrowLeft: () => go((from) => from - 1),
    ArrowRight: () => go((from) => from + 1),
    PageUp: () => go((from) => view.rounds.findLast((start) => start < from) ?? 0),
    PageDown: () => go((from) => view.rounds.find((start) => start > from) ?? last),
    Home: () => go(() => 0),
    End: () => go(() => last),
    " ": () => {
      if (!playing) go((from) => (from === last ? 0 : from + 1));
      setPlaying(!playing);
    },
  };
  useLayoutEffect(() => {
    // Keys are caught in the capture phase, before the map or the slider can take these keys for itself.
    const onKey = (event: KeyboardEvent) => {
      if (event.key === " " && (event.target as Element).matches("button")) return;
      if (!runBinding(event, moves)) return;
      event.preventDefault();
      event.stopPropagation();
    };
    host.root.addEventListener("keydown", onKey, true);
    return () => host.root.removeEventListener("keydown", onKey, true);
  });
  useLayoutEffect(() => {
    if (step === last) setPlaying(false);
    const timer = playing ? setTimeout(moves.ArrowRight, PACE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [playing, step]);

  return (
    <div class="rm-replay">
      <div class="rm-bar">
        <b class="rm-round">{[view.tracker.scene, `round ${view.round}`].filter(Boolean).join(", ")}</b>
        <span class="rm-buttons">
          <Buttons
            buttons={[
              ["«", "Back a round", moves.PageUp],
              ["‹", "Back an entry", moves.ArrowLeft],
              [playing ? "Pause" : "Play", "Play or pause", moves[" "]],
              ["›", "On an entry", moves.ArrowRight],
              ["»", "On a round", moves.PageDown],
            ]}
          />
        </span>
        <span class="rm-scrub">
          {view.rounds.slice(1).map((start) => (
            <i key={start} style={{ left: `calc(8px + (100% - 16px) * ${start / last})` }} />
          ))}
          <input
            type="range"
            aria-label="entry"
            max={last}
            value={step}
            onInput={(event) => go(() => event.currentTarget.valueAsNumber)}
          />
        </span>
        <small class="rm-entry">entry {view.entry}</small>
      </div>
      <ReplayMap host={host} view={view.map} selected={selected} />
      <Roster host={host} view={view.tracker} selected={selected} />
      <div class="rm-replay-card" aria-live="polite">
        <CardView host={host} card={view.card} />
      </div>
    </div>
  );
}
