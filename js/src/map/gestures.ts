import { gap, type Hex, label, type Point } from "./layout";
import { type Bench, type Drag, subject, type Tool, target } from "./tools";

const SLOP = 5;
const LONG_PRESS_MS = 550;
const ARROWS: Record<string, Hex> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

/** Turns the mouse, fingers and keys into taps and drags for the tool in hand, and into pans and zooms. */
export class Gestures {
  tool: Tool = {};
  private pointers = new Map<number, Point>();
  private pressed?: Point;
  private moved = false;
  private drag?: Drag;
  private longPress = 0;

  constructor(private bench: Bench) {
    const { canvas } = bench.stage;
    canvas.addEventListener("pointerdown", (event) => this.down(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.up(event));
    canvas.addEventListener("pointercancel", () => this.abandon());
    canvas.addEventListener("pointerleave", () => this.hover());
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.key(event) && event.preventDefault());
    canvas.addEventListener("blur", () => this.point(undefined));
    canvas.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
  }

  private at(event: MouseEvent): Point {
    const { left, top } = this.bench.stage.canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  private down(event: PointerEvent): void {
    const { stage } = this.bench;
    const at = this.at(event);
    stage.canvas.setPointerCapture(event.pointerId);
    stage.canvas.focus({ preventScroll: true });
    const others = new Map(this.pointers);
    this.abandon();
    this.pointers = others.set(event.pointerId, at);
    // A second finger, or the middle button, only steers.
    this.moved = this.pointers.size > 1 || event.button === 1;
    this.pressed = at;
    const aim = () => {
      this.moved = true;
      target(this.bench).tap?.(stage.camera.toSheet(at), false);
    };
    if (event.button === 2) aim();
    else if (event.pointerType === "touch" && !this.moved)
      this.longPress = window.setTimeout(aim, LONG_PRESS_MS);
  }

  private move(event: PointerEvent): void {
    const { stage } = this.bench;
    const [at, before] = [this.at(event), this.pointers.get(event.pointerId)];
    if (!before || !this.pressed) {
      this.hover(stage.camera.toSheet(at));
      return;
    }
    if (!this.moved) {
      if (gap(at, this.pressed) < SLOP) return;
      clearTimeout(this.longPress);
      this.moved = true;
      this.drag = this.tool.drag?.(stage.camera.toSheet(this.pressed), event.shiftKey);
    }
    this.pointers.set(event.pointerId, at);
    if (this.drag) {
      stage.show(this.drag.move(stage.camera.toSheet(at)));
      return;
    }
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) this.zoom(gap(at, other) / (gap(before, other) || 1), other);
    const share = this.pointers.size;
    stage.camera.pan([(at[0] - before[0]) / share, (at[1] - before[1]) / share]);
    this.steer();
  }

  private up(event: PointerEvent): void {
    const { drag, moved } = this;
    const at = this.bench.stage.camera.toSheet(this.at(event));
    if (!this.pointers.delete(event.pointerId) || this.pointers.size) return;
    this.abandon();
    if (drag) drag.end(at, event.shiftKey);
    else if (!moved) this.tool.tap?.(at, event.shiftKey);
  }

  private abandon(): void {
    clearTimeout(this.longPress);
    this.pointers = new Map();
    this.drag = undefined;
    this.bench.stage.show({});
  }

  private hover(at?: Point): void {
    const { stage } = this.bench;
    const piece = at && stage.pieceAt(at);
    if (this.drag || stage.sketch.line || piece?.name === stage.sketch.hovered) return;
    const note = piece && {
      text: `${piece.name}: ${piece.conditions}`,
      at: stage.ground.layout.center(piece.hex),
    };
    stage.show({ note, hovered: piece?.name });
  }

  /** The wheel scrolls the notebook until the GM has clicked in the widget. */
  private wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !this.bench.desk.host.matches(":focus-within")) return;
    event.preventDefault();
    this.zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), this.at(event));
  }

  zoom(factor: number, at?: Point): void {
    this.bench.stage.camera.zoomBy(factor, at);
    this.steer();
  }

  /** The whole map, or the tokens if that is what is showing already. */
  frame(): void {
    const { stage } = this.bench;
    const { zoom } = stage.camera;
    stage.camera.frame(stage.ground.bounds);
    if (stage.camera.zoom === zoom) stage.frameAction();
    this.steer();
  }

  private steer(): void {
    this.bench.stage.steered = true;
    this.bench.stage.redraw();
  }

  /** The arrows move a cursor. Space picks up and puts down, as a drag would; Shift+Space taps. */
  private key(event: KeyboardEvent): boolean {
    const { stage } = this.bench;
    const { layout } = stage.ground;
    const here = stage.cursor ?? subject(this.bench)?.hex ?? layout.hexAt(stage.camera.focus);
    const arrow = ARROWS[event.key];
    if (arrow) {
      const next: Hex = [here[0] + arrow[0], here[1] + arrow[1]];
      this.point(layout.has(next) ? next : here);
    } else if (event.key === " ") {
      this.space(layout.center(here), event.shiftKey);
      this.point(here);
    } else if (event.key === "PageUp" || event.key === "PageDown")
      this.zoom(event.key === "PageUp" ? 1.4 : 1 / 1.4);
    else if (event.key === "Home") this.frame();
    else if (event.key === "Escape" && this.drag) this.abandon();
    else return false;
    return true;
  }

  private space(at: Point, tap: boolean): void {
    const { drag } = this;
    this.abandon();
    if (drag) drag.end(at, tap);
    else this.drag = tap ? undefined : this.tool.drag?.(at, false);
    if (!drag && !this.drag) this.tool.tap?.(at, false);
  }

  private point(hex: Hex | undefined): void {
    const { stage } = this.bench;
    stage.cursor = hex;
    stage.redraw();
    if (!hex) return;
    const at = stage.ground.layout.center(hex);
    stage.camera.reveal(at);
    const text = [label(hex), stage.ground.terrainAt(hex), stage.pieceAt(at)?.name]
      .filter(Boolean)
      .join(", ");
    if (this.drag) stage.show(this.drag.move(at));
    else if (!stage.sketch.line) stage.show({ note: { text, at } });
  }
}
