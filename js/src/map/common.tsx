// What the live map and the replay have in common.
import type { WidgetHost } from "../shared/WidgetHost";
import type { Faces, MapView, Piece } from "../wire.generated";
import type { Gestures } from "./gestures";
import type { Hex } from "./layout";
import { Stage } from "./stage";

/** A stage on this canvas, which follows the widget's ground and picture until it is closed. */
export function mountStage(
  { model, shared }: WidgetHost,
  canvas: HTMLCanvasElement,
): { stage: Stage; close(): void } {
  const stage = new Stage(canvas, () => {
    const dark = document.body.dataset.jpThemeLight === "false";
    return { surround: getComputedStyle(canvas).backgroundColor, dimming: dark ? "#1c160e50" : undefined };
  });
  stage.busy = () => shared.queue.waiting;
  const ground = () => stage.setGround(JSON.parse(model.get("_ground")));
  const picture = () => void stage.setPicture(model.get("_picture"));
  model.on("change:_ground", ground);
  model.on("change:_picture", picture);
  ground();
  picture();
  const close = () => {
    model.off("change:_ground", ground);
    model.off("change:_picture", picture);
    stage.close();
  };
  return { stage, close };
}

const parsed = new Map<string, unknown>();

/** A large trait that seldom changes. It is read again only when it has, and is otherwise the same object. */
function seldom<T>(json: string): T {
  if (parsed.size > 8) parsed.clear();
  if (!parsed.has(json)) parsed.set(json, JSON.parse(json));
  return parsed.get(json) as T;
}

const UNEXPLORED = { " ": "#141a2e52" };

/** The hexes of whoever acts and its target, or outside a fight, of the party's leader. */
function inFocus(pieces: Piece[], view: MapView): Hex[] {
  const actor = pieces.find((piece) => piece.placed && (view.calm ? piece.side === 0 : piece.acting));
  const target = pieces.find((piece) => piece.name === actor?.target);
  return [target, actor].flatMap((piece) => (piece ? [piece.hex] : []));
}

export function showPieces(
  { model }: WidgetHost,
  stage: Stage,
  view: MapView,
  selected: string | null,
): void {
  const pieces = [...view.pieces, ...seldom<Piece[]>(model.get("_dormant"))];
  const newcomers = stage.pieces.length !== pieces.length;
  const [was, now] = [stage.pieces, pieces].map((all) => inFocus(all, view));
  stage.pieces = pieces;
  stage.noticed = new Set(view.noticed);
  stage.setFaces(seldom<Faces>(model.get("_faces")));
  stage.area = view.area;
  stage.roomToRoam = Boolean(view.calm);
  stage.setFog(
    view.seen ? [{ rows: view.seen, shades: UNEXPLORED, clear: seldom(model.get("_explored")) }] : [],
  );
  if (!selected || !stage.selected.has(selected)) stage.selected = new Set(selected ? [selected] : []);
  if (newcomers && !stage.movedByUser) stage.frameTokens();
  else if (now && String(now) !== String(was)) {
    // The view keeps well ahead of a party that is walking.
    stage.follow(
      now.map((hex) => stage.ground.layout.center(hex)),
      view.calm ? 110 : 56,
    );
  }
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
