import type { GridView } from "../wire.generated";

export type Hex = [column: number, row: number];
export type Point = [x: number, y: number];
export type Box = [left: number, top: number, right: number, bottom: number];

const CORNERS: Point[] = [
  [2 / 3, 0],
  [1 / 3, 1 / 2],
  [-1 / 3, 1 / 2],
  [-2 / 3, 0],
  [-1 / 3, -1 / 2],
  [1 / 3, -1 / 2],
];

export const sameHex = (a?: Hex, b?: Hex) => a?.[0] === b?.[0] && a?.[1] === b?.[1];
export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function label([column, row]: Hex): string {
  const digits = Math.max(column, row) < 100 ? 2 : 3;
  return String(column).padStart(digits, "0") + String(row).padStart(digits, "0");
}

export function nearestOnSegment(point: Point, a: Point, b: Point): Point {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy || 1);
  return between(a, b, Math.min(1, Math.max(0, along)));
}

export const between = (a: Point, b: Point, share: number): Point => [
  a[0] + share * (b[0] - a[0]),
  a[1] + share * (b[1] - a[1]),
];

/** Where hexes lie, in the pixels of the map's picture. */
export class HexLayout {
  /** The distance between the centers of neighbours. */
  readonly width: number;
  /** A hex's corners, from its center. */
  readonly corners: Point[];

  constructor(readonly grid: GridView) {
    const [dx, dy] = grid.pitch;
    this.width = grid.pointy ? dx : dy;
    this.corners = CORNERS.map(([u, v]) => (grid.pointy ? [v * dx, u * dy] : [u * dx, v * dy]));
  }

  /** Pointy hexes are flat ones with the axes swapped. */
  private swap<T>([a, b]: [T, T]): [T, T] {
    return this.grid.pointy ? [b, a] : [a, b];
  }

  private shift(line: number): number {
    return line % 2 ? 0 : this.grid.odd ? -0.5 : 0.5;
  }

  center(hex: Hex): Point {
    const { origin, pitch } = this.grid;
    const [line, along] = this.swap(hex);
    const [x, y] = this.swap([line - 1, along - 1 + this.shift(line)]);
    return [origin[0] + x * pitch[0], origin[1] + y * pitch[1]];
  }

  hexAt(point: Point): Hex {
    const { origin, pitch } = this.grid;
    const [u, v] = this.swap([(point[0] - origin[0]) / pitch[0] + 1, (point[1] - origin[1]) / pitch[1] + 1]);
    const onLine = (line: number): Hex => this.swap([line, Math.round(v - this.shift(line))]);
    const [a, b] = [onLine(Math.floor(u)), onLine(Math.floor(u) + 1)];
    return distance(this.center(a), point) <= distance(this.center(b), point) ? a : b;
  }

  /** Three of a hex's neighbours, so that going through all hexes meets each pair once. */
  onward(hex: Hex): Hex[] {
    const [line, along] = this.swap(hex);
    const lower = this.shift(line) > this.shift(line + 1) ? 1 : 0;
    const steps: Hex[] = [
      [line, along + 1],
      [line + 1, along + lower - 1],
      [line + 1, along + lower],
    ];
    return steps.map((each) => this.swap(each));
  }

  nearestCorner(point: Point): Point {
    const [x, y] = this.center(this.hexAt(point));
    const corners = this.corners.map(([dx, dy]): Point => [x + dx, y + dy]);
    return corners.reduce((a, b) => (distance(a, point) <= distance(b, point) ? a : b));
  }

  has([column, row]: Hex): boolean {
    return column >= 1 && row >= 1 && column <= this.grid.columns && row <= this.grid.rows;
  }

  /** The grid's hexes that touch a box, and up to `beyond` more past the grid's edge. */
  *within([left, top, right, bottom]: Box, beyond = 0): Generator<Hex> {
    const [first, last] = [this.hexAt([left, top]), this.hexAt([right, bottom])];
    const [columns, rows] = [
      Math.min(this.grid.columns + beyond, last[0] + 1),
      Math.min(this.grid.rows + beyond, last[1] + 1),
    ];
    for (let row = Math.max(1 - beyond, first[1] - 1); row <= rows; row++) {
      for (let column = Math.max(1 - beyond, first[0] - 1); column <= columns; column++) yield [column, row];
    }
  }

  around(hexes: Hex[], margin: number): Box {
    const centers = hexes.map((hex) => this.center(hex));
    const [xs, ys] = [centers.map(([x]) => x), centers.map(([, y]) => y)];
    const edge = margin * this.width;
    return [Math.min(...xs) - edge, Math.min(...ys) - edge, Math.max(...xs) + edge, Math.max(...ys) + edge];
  }

  /** Hexes from one to the other, for the ruler. What a move costs comes from Python. */
  steps(a: Hex, b: Hex): number {
    const axial = (hex: Hex): Point => {
      const [line, along] = this.swap(hex);
      return [line, along - ((line + Number(!this.grid.odd)) >> 1)];
    };
    const [[aq, ar], [bq, br]] = [axial(a), axial(b)];
    return Math.max(Math.abs(aq - bq), Math.abs(ar - br), Math.abs(aq + ar - bq - br));
  }

  angle(facing: number): number {
    return ((facing + (this.grid.pointy ? 0.5 : 0)) * Math.PI) / 3 - Math.PI / 2;
  }

  facing(from: Point, to: Point): number {
    const turn = Math.atan2(to[1] - from[1], to[0] - from[0]) - this.angle(0);
    return (Math.round((turn * 3) / Math.PI) + 12) % 6;
  }

  /** Add hexes to a path. */
  trace(path: CanvasPath, hexes: Iterable<Hex>): void {
    for (const hex of hexes) {
      const [x, y] = this.center(hex);
      const [lastX, lastY] = this.corners[5] as Point;
      path.moveTo(x + lastX, y + lastY);
      for (const [dx, dy] of this.corners) path.lineTo(x + dx, y + dy);
    }
  }
}
