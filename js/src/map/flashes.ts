// What shows on the map for a moment: a blow with its dice, and the GM's pointing finger.
import look from "../../../tables/art/look.json";
import type { Blow } from "../wire.generated";
import { type Context, drawCaption } from "./ground";
import { between, type Point } from "./layout";
import { prefersStillness } from "./motion";

export interface Flash {
  startedAt: number;
  lasts: number;
  /** `share` runs from 0 to 1. With reduced motion it stands still. */
  draw(context: Context, share: number): void;
}

export function drawFlash(context: Context, { startedAt, lasts, draw }: Flash): void {
  context.save();
  draw(context, prefersStillness() ? 0.4 : Math.min(1, (performance.now() - startedAt) / lasts));
  context.restore();
}

function ring(context: Context, at: Point, radius: number, color: string, width: number): void {
  context.beginPath();
  context.arc(...at, radius, 0, 2 * Math.PI);
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

/** `find` gives a token's place on the screen and its radius. */
export function blowFlash(blow: Blow, find: (name: string) => [Point, number] | undefined): Flash {
  const draw = (context: Context, share: number) => {
    const [actor, color] = [find(blow.actor), blow.magic ? "#b48cff" : "#fff3d0"];
    const fade = Math.min(1, 4 * (1 - share));
    for (const { name, text, hurt } of blow.landed) {
      const [at, radius] = find(name) ?? [];
      if (!at || !radius) continue;
      context.globalAlpha = Math.max(0, 1 - 3.5 * share);
      if (actor) {
        const [tail, head] = [Math.max(0, 8 * share - 0.6), 8 * share].map((n) =>
          between(actor[0], at, Math.min(1, n)),
        );
        context.lineCap = "round";
        context.strokeStyle = color;
        context.lineWidth = 0.3 * radius;
        context.stroke(new Path2D(`M${tail} L${head}`));
      }
      context.globalAlpha = Math.max(0, 1 - 2 * share);
      if (hurt || blow.magic)
        ring(context, at, radius * (1 + 2 * share), hurt ? "#e5372e" : color, 0.25 * radius);
      context.globalAlpha = fade;
      const size = Math.max(13, Math.min(40, radius * (hurt ? 0.9 : 0.62)));
      const above: Point = [at[0], at[1] - 0.8 * radius * Math.sqrt(share)];
      if (text) drawCaption(context, text, above, hurt ? "#b3261e" : `${look.ink}e0`, { size });
    }
    context.globalAlpha = fade;
    if (actor && blow.dice) drawDie(context, blow.dice, [actor[0][0], actor[0][1] - 0.8 * actor[1]]);
  };
  return { startedAt: performance.now(), lasts: 1800, draw };
}

function drawDie(context: Context, text: string, [x, y]: Point): void {
  context.font = "bold 12px system-ui, sans-serif";
  const half = context.measureText(text).width / 2 + 2;
  const face = new Path2D(`M${x - half - 7} ${y} l7 -10 h${2 * half} l7 10 l-7 10 h${-2 * half} z`);
  context.fillStyle = look.rim;
  context.fill(face);
  context.strokeStyle = look.ink;
  context.lineWidth = 1.5;
  context.stroke(face);
  context.fillStyle = look.ink;
  context.fillText(text, x, y + 0.5);
}

export function pointFlash(where: () => Point): Flash {
  const draw = (context: Context, share: number) => {
    for (const phase of [(3 * share) % 1, (3 * share + 0.5) % 1]) {
      context.globalAlpha = Math.min(1 - phase, 5 * (1 - share));
      ring(context, where(), 10 + 50 * phase, look.ink, 9);
      ring(context, where(), 10 + 50 * phase, "#ffc933", 5);
    }
  };
  return { startedAt: performance.now(), lasts: 2700, draw };
}
