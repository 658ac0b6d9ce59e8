import look from "../../../tables/art/look.json";
import type { Door, GroundView, TerrainArt } from "../wire.generated";
import type { Camera } from "./camera";
import { type Box, type Hex, HexLayout, label, type Point } from "./layout";
import { drawTerrain } from "./terrain";

export type Context = CanvasRenderingContext2D;
export type Rows = Record<string, string>;

export interface Palette {
  surround: string;
  /** Laid over the ground, so that it does not glare in a dark theme. */
  dimming?: string;
}

/** Below this many pixels to a hex, a layer is drawn from a bitmap with a dot for each hex. */
const OVERVIEW_BELOW = 14;

/** A color for each hex, drawn as hexes close up and as a bitmap from afar. */
export class HexLayer {
  private overview?: HTMLCanvasElement;

  constructor(
    private layout: HexLayout,
    readonly rows: Rows,
    private color: (letter: string) => string | undefined,
  ) {}

  letter([column, row]: Hex): string {
    return this.rows[row]?.[column - 1] ?? " ";
  }

  draw(context: Context, camera: Camera): void {
    const { layout } = this;
    if (!this.color(" ") && Object.keys(this.rows).length === 0) return;
    if (layout.width * camera.zoom < OVERVIEW_BELOW) {
      const { origin, pitch } = layout.grid;
      this.overview ??= this.bitmap();
      const [width, height] = [(this.overview.width * pitch[0]) / 2, (this.overview.height * pitch[1]) / 2];
      context.imageSmoothingEnabled = false;
      context.drawImage(this.overview, origin[0] - pitch[0], origin[1] - pitch[1], width, height);
      context.imageSmoothingEnabled = true;
      return;
    }
    const paths = new Map<string, Path2D>();
    for (const hex of layout.within(camera.box, 1)) {
      const color = this.color(this.letter(hex));
      if (!color) continue;
      const path = paths.get(color) ?? new Path2D();
      paths.set(color, path);
      layout.trace(path, [hex]);
    }
    for (const [color, path] of paths) {
      context.fillStyle = color;
      context.fill(path);
    }
  }

  /** Two pixels to a hex each way, so that the stagger shows. */
  private bitmap(): HTMLCanvasElement {
    const { layout } = this;
    const { columns, rows, origin, pitch } = layout.grid;
    const canvas = Object.assign(document.createElement("canvas"), {
      width: 2 * columns + 2,
      height: 2 * rows + 2,
    });
    const context = canvas.getContext("2d") as Context;
    for (const hex of layout.within(
      layout.around(
        [
          [1, 1],
          [columns, rows],
        ],
        1,
      ),
      1,
    )) {
      const color = this.color(this.letter(hex));
      if (!color) continue;
      const [x, y] = layout.center(hex);
      context.fillStyle = color;
      context.fillRect(
        Math.round((2 * (x - origin[0])) / pitch[0]) + 1,
        Math.round((2 * (y - origin[1])) / pitch[1]) + 1,
        2,
        2,
      );
    }
    return canvas;
  }
}

function colorOf(door: Door): string {
  if (door.open) return look.doors.open;
  if (door.window) return look.doors["a window"];
  return look.doors[(["secret", "locked", "stuck"] as const).find((each) => door[each]) ?? "shut"];
}

/** Everything under the tokens: picture, terrain, grid, walls, doors and labels. */
export class Ground {
  readonly layout: HexLayout;
  readonly bounds: Box;
  private terrain: HexLayer;
  private kinds: Map<string, TerrainArt>;
  private walls = new Path2D();

  constructor(readonly view: GroundView) {
    this.layout = new HexLayout(view.grid);
    this.bounds = [0, 0, ...view.size];
    this.kinds = new Map(view.kinds.flatMap(({ letter, art }) => (art ? [[letter, art]] : [])));
    this.terrain = new HexLayer(this.layout, view.terrain, (letter) => this.kinds.get(letter)?.color);
    for (const wall of Object.values(view.walls)) {
      for (const [n, point] of wall.entries()) this.walls[n ? "lineTo" : "moveTo"](...point);
    }
  }

  terrainAt(hex: Hex): string {
    return this.view.kinds.find((kind) => kind.letter === this.terrain.letter(hex))?.name ?? "";
  }

  /** The context is in the picture's pixels. */
  draw(context: Context, camera: Camera, palette: Palette, picture?: ImageBitmap): void {
    const { view } = this;
    const pixels = this.layout.width * camera.zoom;
    context.fillStyle = look.paper;
    if (picture) context.drawImage(picture, 0, 0, ...view.size);
    else context.fillRect(0, 0, ...view.size);
    context.save();
    context.clip(this.outline);
    context.globalAlpha = picture ? 0.55 : 1;
    if (pixels < OVERVIEW_BELOW) this.terrain.draw(context, camera);
    else drawTerrain(context, camera, this.layout, this.terrain, this.kinds);
    context.globalAlpha = 1;
    if (view.show_grid && pixels >= 12) this.drawGrid(context, camera, look.ink, picture ? 0.35 : 0.2);
    if (view.show_labels && pixels >= 32) this.drawNumbers(context, camera);
    context.fillStyle = palette.dimming ?? "transparent";
    if (!picture) context.fillRect(0, 0, ...view.size);
    context.restore();
  }

  get outline(): Path2D {
    return new Path2D(`M0 0 H${this.view.size[0]} V${this.view.size[1]} H0`);
  }

  /** Each hex draws three of its sides, as hairlines, which cost a fraction of wider strokes. */
  private drawGrid(context: Context, camera: Camera, ink: string, strength: number): void {
    const { layout } = this;
    const { columns, rows } = layout.grid;
    context.beginPath();
    for (const hex of layout.within(camera.box)) {
      const [x, y] = layout.center(hex);
      const onEdge = hex[0] === 1 || hex[1] === 1 || hex[0] === columns || hex[1] === rows;
      let [lastX, lastY] = layout.corners[0] as Point;
      context.moveTo(x + lastX, y + lastY);
      for (let n = 1; n <= (onEdge ? 6 : 3); n++) {
        const [dx, dy] = layout.corners[n % 6] as Point;
        const leftToNeighbour = n > 3 && layout.has(layout.hexAt([x + dx + lastX, y + dy + lastY]));
        context[leftToNeighbour ? "moveTo" : "lineTo"](x + dx, y + dy);
        [lastX, lastY] = [dx, dy];
      }
    }
    context.globalAlpha = strength * Math.min(1, (layout.width * camera.zoom) / 24);
    context.strokeStyle = ink;
    context.lineWidth = 0.99 / camera.zoom / devicePixelRatio;
    context.stroke();
    context.globalAlpha = 1;
  }

  private drawNumbers(context: Context, camera: Camera): void {
    const pixels = this.layout.width * camera.zoom;
    context.fillStyle = `${look.ink}99`;
    onScreen(context, () => {
      context.font = `${Math.min(14, Math.round(pixels * 0.22))}px system-ui, sans-serif`;
      for (const hex of this.layout.within(camera.box)) {
        const [x, y] = camera.toScreen(this.layout.center(hex));
        context.fillText(label(hex), x, y - pixels * 0.32);
      }
    });
  }

  drawWalls(context: Context, camera: Camera, overPicture: boolean): void {
    const thickness = Math.max(1.5 / camera.zoom, this.layout.width * (overPicture ? 0.04 : 0.13));
    context.lineCap = "round";
    context.lineJoin = "round";
    context.lineWidth = thickness;
    context.strokeStyle = overPicture ? "#ffb020" : look.ink;
    context.stroke(this.walls);
    context.lineCap = "butt";
    for (const door of Object.values(this.view.doors)) {
      const leaf = new Path2D(`M${door.start} L${door.end}`);
      const width = Math.max(4 / camera.zoom, this.layout.width * 0.18);
      context.setLineDash(door.open || door.secret ? [width * 0.6, width] : []);
      for (const [color, share] of [["#20150a", 1] as const, [colorOf(door), 0.6] as const]) {
        context.strokeStyle = color;
        context.lineWidth = width * share;
        context.stroke(leaf);
      }
      if (door.open || !(door.locked || door.stuck)) continue;
      // A knob tells a door that will not open, without color.
      context.beginPath();
      context.arc((door.start[0] + door.end[0]) / 2, (door.start[1] + door.end[1]) / 2, width * 0.9, 0, 7);
      context.fillStyle = "#20150a";
      context.fill();
      context.lineWidth = width / 3;
      context.setLineDash([]);
      context.stroke();
    }
    context.setLineDash([]);
  }

  drawLabels(context: Context, camera: Camera, size: number): void {
    for (const { text, at, secret } of Object.values(this.view.labels)) {
      drawCaption(
        context,
        secret ? `(${text})` : text,
        camera.toScreen(at),
        secret ? "#5b3a86e0" : "#2a2118d8",
        { size },
      );
    }
  }
}

/** Draw in the screen's pixels, whatever the camera is doing. */
export function onScreen(context: Context, draw: () => void): void {
  context.save();
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  draw();
  context.restore();
}

/** White text on a dark plate, kept on screen if `within` gives the screen's size. */
export function drawCaption(
  context: Context,
  text: string,
  [x, y]: Point,
  plate: string,
  { within, size = 12 }: { within?: Point; size?: number } = {},
): void {
  context.font = `600 ${size}px system-ui, sans-serif`;
  const [half, high] = [context.measureText(text).width / 2 + 0.35 * size, 0.72 * size];
  const [left, top] = within ? [Math.max(half, Math.min(x, within[0] - half)), Math.max(y, size)] : [x, y];
  context.fillStyle = plate;
  context.beginPath();
  context.roundRect(left - half, top - high, 2 * half, 2 * high, 0.5 * size);
  context.fill();
  context.fillStyle = "#fff";
  context.fillText(text, left, top + 0.5);
}
