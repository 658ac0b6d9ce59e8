export type Hex = [column: number, row: number];
export type Point = [x: number, y: number];
export type Box = [left: number, top: number, right: number, bottom: number];

export interface Sheet {
  columns: number;
  rows: number;
}

const WIDTH = 100;
const PITCH: Point = [(WIDTH * Math.sqrt(3)) / 2, WIDTH];

/** Where hexes lie on the sheet, in the sheet's own pixels. */
export class Layout {
  /** The distance between the centers of neighbours. */
  readonly width = WIDTH;
  readonly corners: Point[] = [0, 1, 2, 3, 4, 5].map((n) => [
    (Math.cos((n * Math.PI) / 3) * WIDTH) / Math.sqrt(3),
    (Math.sin((n * Math.PI) / 3) * WIDTH) / Math.sqrt(3),
  ]);

  constructor(readonly sheet: Sheet) {}

  center([column, row]: Hex): Point {
    return [column * PITCH[0], (row + (column % 2 ? 0 : 0.5)) * PITCH[1]];
  }

  hexAt([x, y]: Point): Hex {
    const near = Math.floor(x / PITCH[0]);
    const candidates = [near, near + 1].map((c): Hex => [c, Math.round(y / PITCH[1] - (c % 2 ? 0 : 0.5))]);
    const gap = (hex: Hex) => Math.hypot(this.center(hex)[0] - x, this.center(hex)[1] - y);
    return candidates.reduce((a, b) => (gap(a) <= gap(b) ? a : b));
  }

  has([column, row]: Hex): boolean {
    return column >= 1 && row >= 1 && column <= this.sheet.columns && row <= this.sheet.rows;
  }

  /** The first and last column and row that touch a box. */
  span([left, top, right, bottom]: Box): Box {
    const [first, last] = [this.hexAt([left, top]), this.hexAt([right, bottom])];
    const { columns, rows } = this.sheet;
    return [
      Math.max(1, first[0] - 1),
      Math.max(1, first[1] - 1),
      Math.min(columns, last[0] + 1),
      Math.min(rows, last[1] + 1),
    ];
  }

  around(hexes: Hex[], margin: number): Box {
    const [xs, ys] = [0, 1].map((axis) => hexes.map((hex) => this.center(hex)[axis] ?? 0)) as [
      number[],
      number[],
    ];
    const gap = margin * this.width;
    return [Math.min(...xs) - gap, Math.min(...ys) - gap, Math.max(...xs) + gap, Math.max(...ys) + gap];
  }

  steps(a: Hex, b: Hex): number {
    const dq = a[0] - b[0];
    const dr = a[1] - ((a[0] + 1) >> 1) - (b[1] - ((b[0] + 1) >> 1));
    return Math.max(Math.abs(dq), Math.abs(dr), Math.abs(dq + dr));
  }

  angle(facing: number): number {
    return (facing * Math.PI) / 3 - Math.PI / 2;
  }
}

export const same = (a: Hex | undefined, b: Hex | undefined) => a?.[0] === b?.[0] && a?.[1] === b?.[1];
