// Darkness, and the rooms, lights, traps and stairs that are keyed on the map.
import type { GroundView, Mark } from "../wire.generated";
import type { Camera } from "./camera";
import { pathOf } from "./fog";
import { type Context, drawCaption } from "./ground";
import type { HexLayout } from "./layout";

const SIGNS: Record<string, [sign: string, color: string]> = {
  trap: ["!", "#c2361f"],
  stairs: ["≡", "#2a2118"],
  light: ["✦", "#b97a00"],
};
/** Below this many pixels to a hex, words would cover the map. */
const WORDS_FROM = 14;

export class Marks {
  private dark?: Path2D;
  private rooms: Path2D;
  private all: Mark[];

  constructor(
    view: GroundView,
    private layout: HexLayout,
  ) {
    this.all = view.marks ?? [];
    this.dark = view.dark?.length ? pathOf(view.dark) : undefined;
    this.rooms = pathOf(this.all.flatMap((mark) => mark.shape ?? []));
  }

  /** The context is in the picture's pixels. */
  drawGround(context: Context, camera: Camera): void {
    context.fillStyle = "#101a4a48";
    if (this.dark) context.fill(this.dark, "evenodd");
    for (const { at, reach } of this.all) {
      if (!reach || !this.dark) continue;
      const radius = reach * this.layout.width;
      const glow = context.createRadialGradient(...at, 0, ...at, radius);
      glow.addColorStop(0, "#ffd66b70");
      glow.addColorStop(1, "#ffd66b10");
      context.fillStyle = glow;
      context.fill(
        new Path2D(`M${at[0] - radius} ${at[1]} a1 1 0 0 0 ${2 * radius} 0 a1 1 0 0 0 ${-2 * radius} 0`),
      );
    }
    context.strokeStyle = "#8a5fd0a0";
    context.lineWidth = 1.5 / camera.zoom;
    context.stroke(this.rooms);
  }

  /** The context is in the screen's pixels. */
  drawSigns(context: Context, camera: Camera, size: number): void {
    const pixels = this.layout.width * camera.zoom;
    for (const { kind, text, at, spent } of this.all) {
      const [x, y] = camera.toScreen(at);
      if (Math.min(x, y, camera.size[0] - x, camera.size[1] - y) < -80) continue;
      const [sign, color] = SIGNS[kind] ?? [];
      const radius = Math.min(1.2 * size, Math.max(4, pixels * 0.27));
      if (sign && color) {
        context.beginPath();
        context.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, kind === "stairs" ? 2 : radius);
        context.fillStyle = spent ? "#77777c" : color;
        context.fill();
        context.strokeStyle = "#fff";
        context.lineWidth = 1;
        context.stroke();
        context.fillStyle = "#fff";
        context.font = `bold ${Math.round(1.5 * radius)}px system-ui, sans-serif`;
        context.fillText(sign, x, y + 0.5);
      }
      if (text && pixels >= WORDS_FROM * (sign ? 2 : 1)) {
        drawCaption(context, text, [x, sign ? y + radius + size : y - pixels / 2], "#4a3568c8", {
          size: size - 1,
        });
      }
    }
  }
}
