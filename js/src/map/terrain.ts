// Terrain as a drawn map has it: rounded patches, with a stamp on each hex. pictures/ground.py does the same.
import type { TerrainArt } from "../wire.generated";
import type { Camera } from "./camera";
import type { Context, HexLayer } from "./ground";
import type { Hex, HexLayout, Point } from "./layout";

export function drawTerrain(
  context: Context,
  camera: Camera,
  layout: HexLayout,
  layer: HexLayer,
  kinds: Map<string, TerrainArt>,
): void {
  const { columns, rows } = layout.grid;
  const clamp = (n: number, most: number) => Math.min(Math.max(n, 1), most);
  // What lies at the edge runs on off the map.
  const letterAt = ([column, row]: Hex) => layer.letter([clamp(column, columns), clamp(row, rows)]);
  const spot = (hex: Hex): Point => {
    const [[x, y], [column, row]] = [layout.center(hex), hex];
    const wobble = (n: number) => ((Math.abs(n) % 17) / 120 - 0.067) * layout.width;
    return [x + wobble(column * 37 + row * row * 11), y + wobble(row * 41 + column * column * 7)];
  };
  const hexes = [...layout.within(camera.box, 1)].filter((hex) => letterAt(hex) !== " ");
  context.lineCap = "round";
  // The narrow lie over the wide, as a road does over a wood.
  for (const kind of [...kinds.values()].sort((a, b) => b.spread - a.spread)) {
    const patch = new Path2D();
    for (const hex of hexes.filter((each) => kind.letters.includes(letterAt(each)))) {
      const [x, y] = spot(hex);
      const joined = layout.onward(hex).filter((each) => kind.letters.includes(letterAt(each)));
      for (const end of [[x + 0.1, y] as Point, ...joined.map(spot)]) {
        patch.moveTo(x, y);
        patch.lineTo(...end);
      }
    }
    for (const [color, spread] of [
      [kind.edge, kind.spread + 0.12] as const,
      [kind.color, kind.spread] as const,
    ]) {
      context.strokeStyle = color;
      context.lineWidth = spread * layout.width;
      if (color) context.stroke(patch);
    }
  }
  const pixels = layout.width * camera.zoom * devicePixelRatio;
  const sprites = new Map([...kinds].map(([letter, kind]) => [letter, spriteOf(kind, pixels)]));
  const reach = SPRITE_HEXES * layout.width;
  for (const hex of hexes.filter((each) => layout.has(each))) {
    const [sprite, [x, y]] = [sprites.get(letterAt(hex)), spot(hex)];
    if (sprite) context.drawImage(sprite, x - reach / 2, y - reach / 2, reach, reach);
  }
}

const SPRITE_HEXES = 1.4;

function spriteOf({ stamps }: TerrainArt, hexPixels: number): HTMLCanvasElement | undefined {
  if (!stamps.length) return undefined;
  const side = Math.min(1024, Math.ceil(SPRITE_HEXES * hexPixels));
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = canvas.getContext("2d") as Context;
  for (const { path, fill, size } of stamps) {
    const scale = (side * size) / SPRITE_HEXES / 512;
    context.setTransform(scale, 0, 0, scale, side / 2 - 256 * scale, side / 2 - 256 * scale);
    context.fillStyle = fill;
    context.fill(new Path2D(path));
  }
  return canvas;
}
