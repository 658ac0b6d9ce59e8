import type { Box, Point } from "./layout";

/** Which part of the map is on screen. */
export class Camera {
  /** The point of the map at the middle of the screen. */
  focus: Point = [0, 0];
  zoom = 0.4;
  size: Point = [0, 0];

  toMap([x, y]: Point): Point {
    return [
      this.focus[0] + (x - this.size[0] / 2) / this.zoom,
      this.focus[1] + (y - this.size[1] / 2) / this.zoom,
    ];
  }

  toScreen([x, y]: Point): Point {
    return [
      (x - this.focus[0]) * this.zoom + this.size[0] / 2,
      (y - this.focus[1]) * this.zoom + this.size[1] / 2,
    ];
  }

  get box(): Box {
    return [...this.toMap([0, 0]), ...this.toMap(this.size)];
  }

  pan([dx, dy]: Point): void {
    this.focus = [this.focus[0] - dx / this.zoom, this.focus[1] - dy / this.zoom];
  }

  /** Zoom, keeping what is under a point of the screen in its place. */
  zoomBy(factor: number, at: Point = [this.size[0] / 2, this.size[1] / 2]): void {
    const anchor = this.toMap(at);
    this.zoom = Math.min(20, Math.max(0.002, this.zoom * factor));
    const moved = this.toScreen(anchor);
    this.pan([at[0] - moved[0], at[1] - moved[1]]);
  }

  frame([left, top, right, bottom]: Box, closest = Number.POSITIVE_INFINITY): void {
    this.focus = [(left + right) / 2, (top + bottom) / 2];
    this.zoom = Math.min(closest, this.size[0] / (right - left), this.size[1] / (bottom - top));
  }

  /** Pan just enough to bring a point on screen. */
  reveal(point: Point, margin = 30): void {
    const [x, y] = this.toScreen(point);
    const into = (at: number, size: number) => Math.min(Math.max(at, margin), size - margin) - at;
    this.pan([into(x, this.size[0]), into(y, this.size[1])]);
  }
}
