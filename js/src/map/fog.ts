import type { Camera } from "./camera";
import { type Context, HexLayer, type Rows } from "./ground";
import type { HexLayout, Point } from "./layout";

export type Outline = Point[][];

export function pathOf(outline: Outline): Path2D {
  const path = new Path2D();
  for (const ring of outline) {
    for (const [n, point] of ring.entries()) path[n ? "lineTo" : "moveTo"](...point);
    path.closePath();
  }
  return path;
}

/** A shade over each hex by its letter, which leaves an exact shape `clear`. */
export interface Veil {
  rows: Rows;
  shades: Record<string, string>;
  clear: Outline;
}

export class Fog {
  private layers: Array<{ hexes: HexLayer; outside?: Path2D }>;

  constructor(
    layout: HexLayout,
    readonly veils: Veil[],
  ) {
    this.layers = veils.map(({ rows, shades, clear }) => {
      const outside = clear.length ? pathOf(clear) : undefined;
      outside?.rect(-1e6, -1e6, 2e6, 2e6);
      return { hexes: new HexLayer(layout, rows, (letter) => shades[letter]), outside };
    });
  }

  /** Whether these would draw the same. A shape is replaced, never changed, so it is compared by identity. */
  shows(veils: Veil[]): boolean {
    const same = (veil: Veil, n: number) =>
      veil.clear === this.veils[n]?.clear &&
      JSON.stringify(veil.rows) === JSON.stringify(this.veils[n]?.rows);
    return veils.length === this.veils.length && veils.every(same);
  }

  draw(context: Context, camera: Camera): void {
    for (const { hexes, outside } of this.layers) {
      context.save();
      if (outside) context.clip(outside, "evenodd");
      hexes.draw(context, camera);
      context.restore();
    }
  }
}
