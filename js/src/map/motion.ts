import { between, type Point } from "./layout";

const GLIDE_MS = 280;

const STILL = matchMedia("(prefers-reduced-motion: reduce)");

export const prefersStillness = () => STILL.matches;

/** A point that eases to wherever it is sent. Only drawing looks at it, so no input waits for it. */
export class Glide {
  private from: Point;
  private startedAt = Number.NEGATIVE_INFINITY;

  constructor(private goal: Point) {
    this.from = goal;
  }

  get moving(): boolean {
    return performance.now() - this.startedAt < GLIDE_MS;
  }

  get now(): Point {
    const share = Math.min(1, (performance.now() - this.startedAt) / GLIDE_MS);
    return between(this.from, this.goal, 1 - (1 - share) ** 3);
  }

  to(goal: Point): this {
    if (String(goal) === String(this.goal)) return this;
    [this.from, this.goal] = [this.now, goal];
    this.startedAt = prefersStillness() ? Number.NEGATIVE_INFINITY : performance.now();
    return this;
  }
}
