import { distance, type Hex, label, type Point } from "./layout";
import type { Stage } from "./stage";
import type { Drag, Tool } from "./tools";

const DRAG_THRESHOLD = 5;
const LONG_PRESS_MS = 550;
const ARROWS: Record<string, Hex> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

export interface GestureContext {
  stage: Stage;
  /** The element within which the focus must be, for the wheel to zoom. */
  within?: Element;
  /** Where the cursor starts. */
  home?(): Hex | undefined;
  /** A right click, or a long press. */
  aim?(at: Point, event: MouseEvent): void;
  doubleClick?(at: Point, event: MouseEvent): void;
}

/** Even with `touch-action: none`, Chromium takes a quick drag for a fling, and spends the next tap on stopping it. */
export function preventFling(event: TouchEvent): void {
  event.preventDefault();
}

/** Turns the mouse, fingers and keys into taps and drags for the current tool, and into pans and zooms. */
export class Gestures {
  tool: Tool = {};
  private pointers = new Map<number, Point>();
  private pressed?: Point;
  private moved = false;
  private drag?: Drag;
  private longPress = 0;

  constructor(private context: GestureContext) {
    const { canvas } = context.stage;
    canvas.addEventListener("pointerdown", (event) => this.down(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.up(event));
    canvas.addEventListener("pointercancel", () => this.cancel());
    canvas.addEventListener("pointerleave", () => this.hover());
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    canvas.addEventListener("touchmove", preventFling, { passive: false });
    canvas.addEventListener("keydown", (event) => this.key(event) && event.preventDefault());
    canvas.addEventListener("dblclick", (event) =>
      context.doubleClick?.(context.stage.camera.toMap(this.at(event)), event),
    );
    canvas.addEventListener("blur", () => this.moveCursor(undefined));
    canvas.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
  }

  private at(event: MouseEvent): Point {
    const { left, top } = this.context.stage.canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  private down(event: PointerEvent): void {
    const { stage } = this.context;
    const at = this.at(event);
    stage.hold();
    stage.canvas.setPointerCapture(event.pointerId);
    stage.canvas.focus({ preventScroll: true });
    const others = new Map(this.pointers);
    this.cancel();
    this.pointers = others.set(event.pointerId, at);
    // A second finger, or the middle button, only pans and zooms.
    this.moved = this.pointers.size > 1 || event.button === 1;
    this.pressed = at;
    const aim = () => {
      this.moved = true;
      this.context.aim?.(stage.camera.toMap(at), event);
    };
    // On a Mac, Ctrl with a click stands for the right button.
    if (event.button === 2 || event.ctrlKey) aim();
    else if (event.pointerType === "touch" && !this.moved && this.context.aim)
      this.longPress = window.setTimeout(aim, LONG_PRESS_MS);
  }

  private move(event: PointerEvent): void {
    const { stage } = this.context;
    const [at, before] = [this.at(event), this.pointers.get(event.pointerId)];
    if (!before || !this.pressed) {
      this.hover(stage.camera.toMap(at));
      return;
    }
    if (!this.moved) {
      if (distance(at, this.pressed) < DRAG_THRESHOLD) return;
      clearTimeout(this.longPress);
      this.moved = true;
      this.drag = this.tool.drag?.(stage.camera.toMap(this.pressed), event.shiftKey);
    }
    this.pointers.set(event.pointerId, at);
    if (this.drag) {
      stage.show(this.drag.move(stage.camera.toMap(at)));
      return;
    }
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) this.zoom(distance(at, other) / (distance(before, other) || 1), other);
    const share = this.pointers.size;
    stage.camera.pan([(at[0] - before[0]) / share, (at[1] - before[1]) / share]);
    this.cameraMoved();
  }

  private up(event: PointerEvent): void {
    const { drag, moved } = this;
    const at = this.context.stage.camera.toMap(this.at(event));
    if (!this.pointers.delete(event.pointerId) || this.pointers.size) return;
    this.cancel();
    if (drag) drag.end(at, event.shiftKey);
    else if (!moved) this.tool.tap?.(at, event.shiftKey);
  }

  private cancel(): void {
    clearTimeout(this.longPress);
    this.pointers = new Map();
    this.drag = undefined;
    this.context.stage.show({});
  }

  private hover(at?: Point): void {
    const { stage } = this.context;
    const piece = at && stage.pieceAt(at);
    if (this.drag || stage.overlay.line || piece?.name === stage.overlay.hovered) return;
    const note = piece && {
      text: [piece.name, piece.conditions].filter(Boolean).join(": "),
      at: stage.ground.layout.center(piece.hex),
    };
    stage.show({ note, hovered: piece?.name });
  }

  /** The wheel scrolls the notebook until the GM has clicked in the widget. */
  private wheel(event: WheelEvent): void {
    if (!event.ctrlKey && this.context.within?.matches(":focus-within") === false) return;
    event.preventDefault();
    this.zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), this.at(event));
  }

  zoom(factor: number, at?: Point): void {
    this.context.stage.camera.zoomBy(factor, at);
    this.cameraMoved();
  }

  /** Zoom to the whole map or, if that is showing already, to the tokens. */
  frame(): void {
    const { stage } = this.context;
    const { zoom } = stage.camera;
    stage.camera.frame(stage.ground.bounds);
    if (stage.camera.zoom === zoom) stage.frameTokens();
    this.cameraMoved();
  }

  private cameraMoved(): void {
    this.context.stage.hold();
    this.context.stage.movedByUser = true;
    this.context.stage.redraw();
  }

  /** The arrows move a cursor. Space picks up and puts down, as a drag would; Shift+Space taps. */
  private key(event: KeyboardEvent): boolean {
    const { stage } = this.context;
    const { layout } = stage.ground;
    const here = stage.cursor ?? this.context.home?.() ?? layout.hexAt(stage.camera.focus);
    const arrow = ARROWS[event.key];
    if (arrow) {
      const next: Hex = [here[0] + arrow[0], here[1] + arrow[1]];
      this.moveCursor(layout.has(next) ? next : here);
    } else if (event.key === " ") {
      this.space(layout.center(here), event.shiftKey);
      this.moveCursor(here);
    } else if (event.key === "PageUp" || event.key === "PageDown")
      this.zoom(event.key === "PageUp" ? 1.4 : 1 / 1.4);
    else if (event.key === "Home") this.frame();
    else if (event.key === "Escape" && this.drag) this.cancel();
    else return false;
    return true;
  }

  private space(at: Point, tap: boolean): void {
    const { drag } = this;
    this.cancel();
    if (drag) drag.end(at, tap);
    else this.drag = tap ? undefined : this.tool.drag?.(at, false);
    if (!drag && !this.drag) this.tool.tap?.(at, false);
  }

  private moveCursor(hex: Hex | undefined): void {
    const { stage } = this.context;
    stage.cursor = hex;
    stage.redraw();
    if (!hex) return;
    const at = stage.ground.layout.center(hex);
    stage.camera.reveal(at);
    const text = [label(hex), stage.ground.terrainAt(hex), stage.pieceAt(at)?.name]
      .filter(Boolean)
      .join(", ");
    if (this.drag) stage.show(this.drag.move(at));
    else if (!stage.overlay.line) stage.show({ note: { text, at } });
  }
}
