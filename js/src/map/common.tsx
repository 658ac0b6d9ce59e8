// What the live map and the replay have in common.
import type { WidgetHost } from "../shared/WidgetHost";
import type { MapView } from "../wire.generated";
import type { Gestures } from "./gestures";
import { Stage } from "./stage";

/** A stage on this canvas, which follows the widget's ground and picture until it is closed. */
export function mountStage(
  { model }: WidgetHost,
  canvas: HTMLCanvasElement,
): { stage: Stage; close(): void } {
  const stage = new Stage(canvas, () => {
    const { color, backgroundColor, borderTopColor } = getComputedStyle(canvas);
    return { ink: color, paper: backgroundColor, surround: borderTopColor };
  });
  const ground = () => stage.setGround(JSON.parse(model.get("_ground")));
  const picture = () => void stage.setPicture(model.get("_picture"));
  model.on("change:_ground", ground);
  model.on("change:_picture", picture);
  ground();
  picture();
  // Tests and the benchmark find hexes on the canvas through this.
  Object.assign(canvas, { stage });
  const close = () => {
    model.off("change:_ground", ground);
    model.off("change:_picture", picture);
    stage.close();
  };
  return { stage, close };
}

export function showPieces(stage: Stage, view: MapView, selected: string | null): void {
  const newcomers = stage.pieces.length !== view.pieces.length;
  stage.pieces = view.pieces;
  stage.area = view.area;
  stage.setFog(view.seen, { " ": "#00000070" });
  if (!selected || !stage.selected.has(selected)) stage.selected = new Set(selected ? [selected] : []);
  if (newcomers && !stage.movedByUser) stage.frameTokens();
  stage.redraw();
}

type Button = [face: string, meaning: string, action: () => void];

export const zoomButtons = (gestures?: Gestures): Button[] => [
  ["−", "Zoom out", () => gestures?.zoom(1 / 1.4)],
  ["+", "Zoom in", () => gestures?.zoom(1.4)],
  ["Fit", "Show the whole map, or the fight", () => gestures?.frame()],
];

/** Buttons on which a double click counts as two presses. */
export function Buttons({ buttons }: { buttons: Button[] }) {
  return (
    <>
      {buttons.map(([face, meaning, action]) => (
        <button
          key={meaning}
          type="button"
          data-repeats
          aria-label={meaning}
          title={meaning}
          onClick={action}
        >
          {face}
        </button>
      ))}
    </>
  );
}
