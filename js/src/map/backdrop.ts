import { Camera } from "./camera";
import type { Context } from "./ground";

const MARGIN = 1.3;
const SETTLE_MS = 120;

/** A bitmap of what seldom changes. While the view moves it is only stretched, and painted again afterwards. */
export class Backdrop {
  private canvas = document.createElement("canvas");
  private camera?: Camera;
  private paintedAt = 0;
  private timer = 0;

  constructor(
    private paint: (context: Context, camera: Camera) => void,
    private redraw: () => void,
  ) {}

  discard(): void {
    clearTimeout(this.timer);
    this.camera = undefined;
  }

  /** The context is in the screen's pixels. */
  draw(context: Context, view: Camera): void {
    const [seen, held] = [view.box, this.camera?.box];
    const covered = held?.every((edge, n) =>
      n < 2 ? edge <= (seen[n] as number) : edge >= (seen[n] as number),
    );
    clearTimeout(this.timer);
    if (!held || (!covered && performance.now() - this.paintedAt > SETTLE_MS)) this.repaint(view);
    else if (!covered || this.camera?.zoom !== view.zoom) {
      this.timer = window.setTimeout(() => {
        this.discard();
        this.redraw();
      }, SETTLE_MS);
    }
    const camera = this.camera as Camera;
    const [x, y] = view.toScreen(camera.toMap([0, 0]));
    const scale = view.zoom / camera.zoom / devicePixelRatio;
    context.drawImage(
      this.canvas,
      Math.round(x),
      Math.round(y),
      this.canvas.width * scale,
      this.canvas.height * scale,
    );
  }

  private repaint({ focus, zoom, size }: Camera): void {
    const camera = Object.assign(new Camera(), {
      focus,
      zoom,
      size: size.map((each) => Math.round(each * MARGIN)),
    });
    this.canvas.width = camera.size[0] * devicePixelRatio;
    this.canvas.height = camera.size[1] * devicePixelRatio;
    const context = this.canvas.getContext("2d") as Context;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.scale(devicePixelRatio, devicePixelRatio);
    context.translate(...camera.toScreen([0, 0]));
    context.scale(zoom, zoom);
    this.paint(context, camera);
    this.camera = camera;
    this.paintedAt = performance.now();
  }
}
