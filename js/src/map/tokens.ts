// Tokens. pictures/tokens.py draws the same for static pictures.
import look from "../../../tables/art/look.json";
import { sideLook } from "../shared/Face";
import type { Faces, Piece } from "../wire.generated";
import { type Context, drawCaption } from "./ground";
import type { HexLayout, Point } from "./layout";

const POINTER = new Path2D(look.pointer);
const MARK_COLORS: Record<string, string> = look.marks;
/** A sprite's half width, in radii of its token. */
const SPRITE = 1.35;
const MOST_SPRITES = 400;

export const radiusOf = (piece: Piece, hexWidth: number) =>
  hexWidth * (piece.riding && !piece.body ? 0.3 : (look.radii[piece.size - 1] ?? 0.5));

/** The middle of the hexes that it fills. */
export function middleOf({ hex, body = [hex] }: Piece, layout: HexLayout): Point {
  const centers = body.map((each) => layout.center(each));
  const mean = (axis: 0 | 1) => centers.reduce((sum, each) => sum + each[axis], 0) / centers.length;
  return [mean(0), mean(1)];
}

/** Each token's shape and face as a bitmap, since a figure has hundreds of curves. */
export class Sprites {
  private made = new Map<string, HTMLCanvasElement>();
  private portraits: Map<string, HTMLImageElement>;

  constructor(
    readonly faces: Faces,
    onLoad: () => void,
  ) {
    const image = (src: string) => Object.assign(new Image(), { src, onload: onLoad });
    this.portraits = new Map(Object.entries(faces.portraits).map(([name, src]) => [name, image(src)]));
  }

  of(piece: Piece, radius: number): HTMLCanvasElement {
    const image = piece.band ? undefined : this.portraits.get(piece.name);
    const portrait = image?.naturalWidth ? image : undefined;
    const figure = piece.band ? "party" : (this.faces.figures[piece.name] ?? "");
    // Sizes go in steps, so that zooming makes few new ones.
    const side = Math.min(512, 8 * Math.ceil((2 * SPRITE * radius * devicePixelRatio) / 8));
    const key = [side, piece.side, piece.down, figure, portrait && piece.name].join();
    if (this.made.size > MOST_SPRITES) this.made.clear();
    if (!this.made.has(key))
      this.made.set(key, sprite(piece, side, portrait ?? new Path2D(this.faces.paths[figure])));
    return this.made.get(key) as HTMLCanvasElement;
  }
}

function sprite(piece: Piece, side: number, face: HTMLImageElement | Path2D): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = canvas.getContext("2d") as Context;
  const shape = new Path2D(sideLook(piece.side).shape);
  const unit = side / 2 / SPRITE;
  context.setTransform(unit, 0, 0, unit, side / 2, side / 2);
  Object.assign(context, { lineJoin: "round", lineWidth: 0.18, strokeStyle: look.ink });
  Object.assign(context, { shadowColor: "#0008", shadowBlur: 0.12 * unit, shadowOffsetY: 0.06 * unit });
  context.stroke(shape);
  Object.assign(context, { shadowColor: "transparent", lineWidth: 0.09, strokeStyle: look.rim });
  context.fillStyle = piece.down ? look.fallen : sideLook(piece.side).color;
  context.fill(shape);
  context.stroke(shape);
  if (face instanceof Path2D) {
    context.rotate(piece.down ? Math.PI / 2 : 0);
    context.scale(0.0028, 0.0028);
    context.translate(-256, -262);
    context.fillStyle = look.rim;
    context.fill(face);
  } else {
    context.scale(0.84, 0.84);
    context.clip(shape);
    context.rotate(piece.down ? Math.PI / 2 : 0);
    context.drawImage(face, -1.19, -1.19, 2.38, 2.38);
  }
  return canvas;
}

export interface TokenStyle {
  at: Point;
  radius: number;
  angle: number;
  selected?: boolean;
  /** For a screen that is read from across a room. */
  large?: boolean;
}

/** The context is in the screen's pixels. */
export function drawToken(context: Context, piece: Piece, style: TokenStyle, sprites: Sprites): void {
  const { at, radius } = style;
  if (radius < 5) {
    const half = Math.max(1.5, radius);
    context.fillStyle = piece.down ? look.fallen : sideLook(piece.side).color;
    context.fillRect(at[0] - half, at[1] - half, 2 * half, 2 * half);
    return;
  }
  const outline = (color: string, width: number, grown: number) => {
    context.save();
    context.scale(1 + grown / radius, 1 + grown / radius);
    Object.assign(context, { strokeStyle: color, lineWidth: width / (radius + grown), lineJoin: "round" });
    context.stroke(new Path2D(sideLook(piece.side).shape));
    context.restore();
  };
  const veiled = piece.hidden || !piece.placed;
  context.save();
  context.translate(...at);
  context.scale(radius, radius);
  if (piece.acting) outline("#ffc933", 3 + radius / 5, 1 + radius / 10);
  else if (style.selected) outline("#19b8d8", 6, 2.5);
  if (veiled || piece.aside) context.globalAlpha = 0.7;
  context.drawImage(sprites.of(piece, radius), -SPRITE, -SPRITE, 2 * SPRITE, 2 * SPRITE);
  context.globalAlpha = 1;
  context.setLineDash([0.25, 0.2]);
  if (veiled) outline(look.ink, 2, 0);
  context.restore();
}

function drawPointer(context: Context, { at, radius, angle }: TokenStyle): void {
  context.save();
  context.translate(...at);
  context.scale(radius, radius);
  context.rotate(angle);
  Object.assign(context, { fillStyle: look.rim, strokeStyle: look.ink, lineWidth: 0.07, lineJoin: "round" });
  context.fill(POINTER);
  context.stroke(POINTER);
  context.restore();
}

/** Its facing, health, number and conditions. They are drawn after all tokens, so that none covers them. */
export function drawDetails(context: Context, piece: Piece, style: TokenStyle): void {
  const [[x, y], { radius, large }] = [style.at, style];
  if (radius < 8) return;
  if (piece.placed && !(piece.down || piece.aside || piece.band)) drawPointer(context, style);
  const size = large ? Math.min(26, Math.max(12, 0.6 * radius)) : Math.min(13, Math.max(8, 0.5 * radius));
  if (!piece.down && piece.health < 1) {
    const [left, top, length, thick] = [x - 0.8 * radius, y + 0.72 * radius, 1.6 * radius, large ? 8 : 5];
    context.fillStyle = look.ink;
    context.fillRect(left, top, length, thick);
    context.fillStyle = piece.health < 0.5 ? look.health.low : look.health.sound;
    context.fillRect(left + 1, top + 1, (length - 2) * piece.health, thick - 2);
  }
  if (piece.short)
    drawCaption(context, piece.short, [x + 0.8 * radius, y + 0.55 * radius], look.ink, { size });
  context.font = `bold ${0.9 * size}px system-ui, sans-serif`;
  Object.assign(context, { strokeStyle: look.rim, lineWidth: 1 });
  for (const [n, mark] of [...(piece.marks ?? "")].entries()) {
    const angle = -0.8 - (n * 1.3 * size) / radius;
    const spot: Point = [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    context.beginPath();
    context.arc(...spot, 0.62 * size, 0, 2 * Math.PI);
    context.fillStyle = MARK_COLORS[mark] ?? look.mark;
    context.fill();
    context.stroke();
    context.fillStyle = "#fff";
    context.fillText(mark, spot[0], spot[1] + 0.5);
  }
}

/** An arrow from one token to the edge of another. */
export function drawAim(
  context: Context,
  from: Point,
  to: Point,
  shortBy: number,
  color: string,
  bold: boolean,
): void {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const back = (length: number, turn = 0): Point => [
    to[0] - shortBy * Math.cos(angle) - length * Math.cos(angle + turn),
    to[1] - shortBy * Math.sin(angle) - length * Math.sin(angle + turn),
  ];
  context.strokeStyle = color;
  context.lineWidth = bold ? 2.5 : 1;
  context.globalAlpha = bold ? 1 : 0.45;
  context.beginPath();
  context.moveTo(...from);
  for (const point of [back(0), back(8, 0.45), back(0), back(8, -0.45)]) context.lineTo(...point);
  context.stroke();
  context.globalAlpha = 1;
}
