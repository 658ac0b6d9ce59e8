import type { Veil } from "../map/fog";
import type { Box } from "../map/layout";
import { Stage } from "../map/stage";
import type { PlayersView } from "../wire.generated";

const DIM = "#00000080";

/** What is out of sight is dimmed, and what is unexplored is black. */
function veils({ fog: rows, explored = [], in_sight: inSight }: PlayersView): Veil[] {
  if (!rows) return [];
  const dimmed: Record<string, string> = inSight ? { " ": DIM, ".": DIM } : { ".": DIM };
  return [
    { rows, shades: dimmed, clear: inSight ?? [] },
    { rows, shades: { " ": "#000" }, clear: explored },
  ];
}

/** The map as the party knows it. It frames the action, unless it is told where to look. */
export class PartyMap {
  readonly stage: Stage;
  private view?: PlayersView;
  private box?: Box;
  private sent = { ground: "", faces: "" };
  /** Set once someone has panned it by hand. */
  steered = false;
  /** Whom to keep in view, in place of whoever acts. */
  follows?: string;

  /** However much there is to see, the shorter side of the canvas shows no more than `mostHexes`. */
  constructor(
    canvas: HTMLCanvasElement,
    private mostHexes: number,
  ) {
    this.stage = new Stage(canvas, () => ({ surround: "#000" }));
    this.stage.large = true;
    new ResizeObserver(() => this.frame(false)).observe(canvas);
  }

  show(view: PlayersView): void {
    const { stage, sent } = this;
    const sameMap = String(this.view?.ground.size) === String(view.ground.size);
    const [ground, faces] = [JSON.stringify(view.ground), JSON.stringify(view.faces)];
    this.view = view;
    this.sent = { ground, faces };
    this.steered &&= sameMap;
    stage.pieces = view.pieces;
    if (ground !== sent.ground) stage.setGround(view.ground);
    if (faces !== sent.faces && view.faces) stage.setFaces(view.faces);
    stage.setFog(veils(view));
    stage.showBlow(view.blow);
    this.frame(sameMap);
  }

  lookAt(box?: Box): void {
    this.box = box;
    this.frame(false);
  }

  frame(gently: boolean): void {
    const { view, stage } = this;
    stage.movedByUser = true;
    stage.redraw();
    // The ground must not shift under a finger that is dragging a token.
    if (!view || this.steered || stage.overlay.line || !stage.camera.size[0]) return;
    const { camera, ground } = stage;
    const { layout } = ground;
    const [before, zoom] = [camera.focus, camera.zoom];
    const least = Math.min(...camera.size) / this.mostHexes / layout.width;
    const standing = view.pieces.filter((piece) => !piece.down);
    const framed = view.time || !standing.length ? view.focus : standing.map((piece) => piece.hex);
    const action = framed.length ? layout.around(framed, view.time ? 1.5 : 2.5) : ground.bounds;
    stage.hold();
    camera.frame(this.box ?? action, this.box ? undefined : 1.7 * least);
    if (this.box) return;
    // Small changes of scale would only make the picture swim.
    if (gently && camera.zoom >= zoom && camera.zoom < 1.3 * zoom) camera.zoom = zoom;
    const own = view.pieces.find((piece) => piece.name === this.follows);
    const actor = own ?? standing.find((piece) => piece.acting) ?? standing.find((piece) => piece.side === 0);
    if (camera.zoom < least && actor) {
      camera.zoom = least;
      const near = [actor, ...standing].filter(
        (piece) => layout.steps(piece.hex, actor.hex) < this.mostHexes * 0.6,
      );
      const [left, top, right, bottom] = layout.around(
        near.map((piece) => piece.hex),
        0,
      );
      camera.focus = [(left + right) / 2, (top + bottom) / 2];
      const target = standing.find((piece) => piece.name === actor.target);
      for (const each of [target, actor])
        if (each) camera.reveal(layout.center(each.hex), 3 * least * layout.width);
    }
    if (!gently) return;
    const goal = camera.focus;
    camera.focus = before;
    stage.panTo(goal);
  }
}
