import type { Piece } from "../wire.generated";
import type { Context } from "./ground";
import type { HexLayout, Point } from "./layout";

export const SIDE_COLORS = ["#2b6fc4", "#bf3f2f", "#2b8049", "#8450b8"];
const HEXES_ACROSS = [0.78, 1.6, 2.5];

export const radiusOf = (piece: Piece, hexWidth: number) =>
  (hexWidth * (piece.riding && !piece.body ? 0.6 : (HEXES_ACROSS[piece.size - 1] ?? 1))) / 2;

/** The middle of the hexes that it fills. */
export function middleOf({ hex, body = [hex] }: Piece, layout: HexLayout): Point {
  const centers = body.map((each) => layout.center(each));
  const mean = (axis: 0 | 1) => centers.reduce((sum, each) => sum + each[axis], 0) / centers.length;
  return [mean(0), mean(1)];
}

/** A side has a shape as well as a color: circle, square, diamond, pentagon. */
function traceOutline(context: Context, side: number, r: number): void {
  context.beginPath();
  if (side % 4 === 0) context.arc(0, 0, r, 0, 2 * Math.PI);
  else if (side % 4 === 1) context.roundRect(-0.9 * r, -0.9 * r, 1.8 * r, 1.8 * r, 0.35 * r);
  else {
    const corners = (side % 4) + 2;
    for (let n = 0; n < corners; n++) {
      const angle = (2 * Math.PI * n) / corners;
      context.lineTo(1.15 * r * Math.sin(angle), -1.15 * r * Math.cos(angle));
    }
    context.closePath();
  }
}

export interface TokenStyle {
  at: Point;
  radius: number;
  angle: number;
  ink: string;
  selected?: boolean;
  portrait?: CanvasImageSource;
}

/** The context is in the screen's pixels. */
export function drawToken(context: Context, piece: Piece, style: TokenStyle): void {
  const { at, radius: r, ink } = style;
  const color = piece.down ? "#77777c" : (SIDE_COLORS[piece.side % 4] as string);
  if (r < 6) {
    const half = Math.max(1.5, r);
    context.fillStyle = color;
    context.fillRect(at[0] - half, at[1] - half, 2 * half, 2 * half);
    return;
  }
  context.save();
  context.translate(...at);
  if (piece.acting || style.selected) {
    traceOutline(context, piece.side, r + 4);
    context.strokeStyle = piece.acting ? "#f5b400" : ink;
    context.lineWidth = piece.acting ? 5 : 2;
    context.stroke();
  }
  if (piece.hidden || piece.aside || !piece.placed) context.globalAlpha = 0.6;
  if (piece.placed && !(piece.down || piece.aside)) drawPointer(context, style);
  traceOutline(context, piece.side, r);
  context.fillStyle = color;
  context.fill();
  if (style.portrait) drawPortrait(context, piece, style.portrait, r);
  context.globalAlpha = 1;
  context.setLineDash(piece.hidden || !piece.placed ? [3, 3] : []);
  context.strokeStyle = piece.hidden || !piece.placed ? ink : "#fff";
  context.lineWidth = 1.25;
  context.stroke();
  context.setLineDash([]);
  if (r >= 8) drawDetails(context, piece, style);
  context.restore();
}

function drawPointer(context: Context, { radius: r, angle, ink }: TokenStyle): void {
  const tip = r + Math.min(9, 0.55 * r);
  context.beginPath();
  for (const [turn, reach] of [
    [-7 / r, 0.8 * r],
    [0, tip],
    [7 / r, 0.8 * r],
  ] as Point[]) {
    context.lineTo(reach * Math.cos(angle + turn), reach * Math.sin(angle + turn));
  }
  context.fillStyle = ink;
  context.fill();
}

function drawPortrait(context: Context, piece: Piece, image: CanvasImageSource, r: number): void {
  context.save();
  traceOutline(context, piece.side, r - 2.5);
  context.clip();
  context.drawImage(image, -r, -r, 2 * r, 2 * r);
  context.restore();
  traceOutline(context, piece.side, r);
}

function drawDetails(context: Context, piece: Piece, { radius: r, portrait }: TokenStyle): void {
  // With a portrait, only a number is needed to tell look-alikes apart.
  const text = portrait ? piece.short.replace(/^\D+/, "") : piece.short;
  context.fillStyle = "#fff";
  context.font = `bold ${Math.round(Math.min(22, r * 0.85))}px system-ui, sans-serif`;
  context.fillText(text, 0, 0.5, 1.6 * r);
  if (piece.down) {
    context.stroke(new Path2D(`M${-0.6 * r} ${0.6 * r} L${0.6 * r} ${-0.6 * r}`));
  } else if (piece.health < 1) {
    context.fillStyle = "#1b1b1b";
    context.fillRect(-0.8 * r, 0.62 * r, 1.6 * r, 5);
    context.fillStyle = piece.health < 0.5 ? "#ff8a70" : "#7fe0a0";
    context.fillRect(-0.8 * r + 1, 0.62 * r + 1, (1.6 * r - 2) * piece.health, 3);
  }
  for (const [n, mark] of [...(piece.marks ?? "")].slice(0, 3).entries()) {
    const [x, y] = [0.85 * r - 11 * n, -0.9 * r];
    context.beginPath();
    context.arc(x, y, 6, 0, 2 * Math.PI);
    context.fillStyle = "#ffd75e";
    context.fill();
    context.fillStyle = "#1b1b1b";
    context.font = "bold 10px sans-serif";
    context.fillText(mark, x, y + 0.5);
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
  context.beginPath();
  context.moveTo(...from);
  for (const point of [back(0), back(8, 0.45), back(0), back(8, -0.45)]) context.lineTo(...point);
  context.stroke();
}
