import type { GroundView, Piece } from "../wire.generated";
import { Camera } from "./camera";
import { Fog, type Veil } from "./fog";
import { type Context, drawCaption, Ground, type Palette } from "./ground";
import { type Box, distance, type Hex, type Point } from "./layout";
import { Marks } from "./marks";
import { drawAim, drawToken, middleOf, radiusOf, SIDE_COLORS } from "./tokens";

/** What a gesture draws over the map while it lasts. */
export interface Overlay {
  line?: [Point, Point];
  box?: Box;
  hexes?: Hex[];
  ghosts?: Piece[];
  note?: { text: string; at: Point; warn?: boolean };
  hovered?: string;
}

/** A canvas that shows a map and its tokens. The GM's map and the players' screen each have one. */
export class Stage {
  readonly camera = new Camera();
  ground!: Ground;
  pieces: Piece[] = [];
  area: Hex[] = [];
  selected = new Set<string>();
  overlay: Overlay = {};
  cursor?: Hex;
  /** Once the GM has panned or zoomed, the view stays where it was put. */
  movedByUser = false;
  /** While the party explores, more of the ground about it is framed. */
  roomToRoam = false;
  private fog?: Fog;
  private marks!: Marks;
  private picture?: { full: ImageBitmap; small: ImageBitmap };
  private pictureBytes?: Uint8Array | DataView;
  private portraits = new Map<string, HTMLImageElement>();
  private colors?: Palette;
  private frame = 0;
  private observers: Array<{ disconnect(): void }>;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private palette: () => Palette,
  ) {
    // A widget scrolled out of view has no width, so the size is followed rather than read once.
    const resize = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      if (!width || !height) return;
      this.camera.size = [width, height];
      canvas.width = width * devicePixelRatio;
      canvas.height = height * devicePixelRatio;
      if (!this.movedByUser) this.frameTokens();
      this.draw();
    });
    resize.observe(canvas);
    const theme = new MutationObserver(() => {
      this.colors = undefined;
      this.redraw();
    });
    theme.observe(document.body, { attributeFilter: ["data-jp-theme-name", "data-jp-theme-light"] });
    this.observers = [resize, theme];
  }

  close(): void {
    for (const observer of this.observers) observer.disconnect();
    cancelAnimationFrame(this.frame);
  }

  setGround(view: GroundView): void {
    const moved = String(this.ground?.view.size) !== String(view.size);
    this.ground = new Ground(view);
    this.marks = new Marks(view, this.ground.layout);
    this.fog &&= new Fog(this.ground.layout, this.fog.veils);
    this.portraits = new Map(
      Object.entries(view.portraits).map(([name, src]) => [
        name,
        Object.assign(new Image(), { src, onload: () => this.redraw() }),
      ]),
    );
    this.movedByUser &&= !moved;
    if (!this.movedByUser) this.frameTokens();
    this.redraw();
  }

  setFog(veils: Veil[]): void {
    if (!this.fog?.shows(veils)) this.fog = new Fog(this.ground.layout, veils);
  }

  async setPicture(bytes: Uint8Array | DataView | undefined): Promise<void> {
    this.pictureBytes = bytes;
    const full = bytes?.byteLength ? await createImageBitmap(new Blob([bytes as BlobPart])) : undefined;
    // Shrinking a large picture on every frame would be slow, and grainy.
    const resizeWidth = Math.min(full?.width ?? 0, 1536);
    const small = full && (await createImageBitmap(full, { resizeWidth, resizeQuality: "high" }));
    if (this.pictureBytes !== bytes) return;
    this.picture = full && small && { full, small };
    this.redraw();
  }

  /** Frame the tokens, or the whole map if there are none. */
  frameTokens(): void {
    const active = this.pieces.filter((piece) => !piece.aside);
    const hexes = (active.length ? active : this.pieces).map((piece) => piece.hex);
    if (!this.ground || !this.camera.size[0]) return;
    const { layout } = this.ground;
    if (hexes.length) this.camera.frame(layout.around(hexes, this.roomToRoam ? 6 : 2), 48 / layout.width);
    else this.camera.frame(this.ground.bounds);
  }

  pieceAt(point: Point): Piece | undefined {
    const { layout } = this.ground;
    const away = (piece: Piece) => distance(middleOf(piece, layout), point);
    const under = this.pieces.filter(
      (piece) => away(piece) <= Math.max(radiusOf(piece, layout.width), layout.width / 2),
    );
    return under.toSorted(
      (a, b) => Number(a.down ?? 0) - Number(b.down ?? 0) || a.size - b.size || away(a) - away(b),
    )[0];
  }

  show(overlay: Overlay): void {
    this.overlay = overlay;
    this.canvas.ariaDescription = overlay.note?.text ?? "";
    this.redraw();
  }

  redraw(): void {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    const { camera, ground, picture } = this;
    const context = this.canvas.getContext("2d", { alpha: false });
    if (!context || !ground || !camera.size[0]) return;
    this.colors ??= this.palette();
    const palette = this.colors;
    const ratio = devicePixelRatio;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.fillStyle = palette.surround;
    context.fillRect(0, 0, ...camera.size);

    context.save();
    context.translate(...camera.toScreen([0, 0]));
    context.scale(camera.zoom, camera.zoom);
    const far = picture && ground.view.size[0] * camera.zoom * ratio <= picture.small.width;
    ground.draw(context, camera, palette, far ? picture.small : picture?.full);
    this.marks.drawGround(context, camera);
    this.fog?.draw(context, camera);
    ground.drawWalls(context, camera, palette, Boolean(picture));
    this.shade(context, this.area, "#ff7a1a55");
    this.shade(context, this.overlay.hexes ?? [], "#ffd23d38");
    this.shade(context, this.cursor ? [this.cursor] : [], "#3d9bff30", palette.ink);
    context.restore();

    this.marks.drawSigns(context, camera);
    ground.drawLabels(context, camera);
    this.drawPieces(context, picture ? "#fff" : palette.ink);
    this.drawOverlay(context);
  }

  private shade(context: Context, hexes: Hex[], fill: string, edge?: string): void {
    if (!hexes.length) return;
    context.beginPath();
    this.ground.layout.trace(context, hexes);
    context.fillStyle = fill;
    context.fill();
    if (!edge) return;
    context.strokeStyle = edge;
    context.lineWidth = 2 / this.camera.zoom;
    context.stroke();
  }

  private drawPieces(context: Context, ink: string): void {
    const { camera, ground, pieces } = this;
    const pixels = ground.layout.width * camera.zoom;
    const at = (piece: Piece) => camera.toScreen(middleOf(piece, ground.layout));
    const inView = ([x, y]: Point) => Math.min(x, y, camera.size[0] - x, camera.size[1] - y) > -1.5 * pixels;
    const named = new Map(pieces.map((piece) => [piece.name, piece]));
    const layered = pieces.toSorted(
      (a, b) =>
        Number(b.down ?? 0) - Number(a.down ?? 0) ||
        b.size - a.size ||
        Number(a.riding ?? 0) - Number(b.riding ?? 0),
    );
    for (const piece of pieces) {
      const target = named.get(piece.target ?? "");
      const bold = Boolean(piece.acting || this.selected.has(piece.name));
      if (!target || (pixels < 12 && !bold)) continue;
      drawAim(
        context,
        at(piece),
        at(target),
        radiusOf(target, pixels) + 1,
        SIDE_COLORS[piece.side % 4] as string,
        bold,
      );
    }
    for (const piece of [...layered, ...(this.overlay.ghosts ?? [])]) {
      if (!inView(at(piece))) continue;
      const image = this.portraits.get(piece.name);
      drawToken(context, piece, {
        at: at(piece),
        radius: radiusOf(piece, pixels),
        angle: ground.layout.angle(piece.facing),
        ink,
        selected: this.selected.has(piece.name),
        portrait: image?.naturalWidth ? image : undefined,
      });
    }
  }

  private drawOverlay(context: Context): void {
    const { camera } = this;
    const { line, box, note } = this.overlay;
    context.strokeStyle = "#3d9bff";
    context.lineWidth = 2;
    context.setLineDash([6, 4]);
    if (line) context.stroke(new Path2D(`M${camera.toScreen(line[0])} L${camera.toScreen(line[1])}`));
    if (box)
      context.strokeRect(
        ...camera.toScreen([box[0], box[1]]),
        (box[2] - box[0]) * camera.zoom,
        (box[3] - box[1]) * camera.zoom,
      );
    context.setLineDash([]);
    if (!note) return;
    const [x, y] = camera.toScreen(note.at);
    const above: Point = [x, y - Math.min(40, (this.ground.layout.width * camera.zoom) / 2) - 16];
    drawCaption(
      context,
      (note.warn ? "⚠ " : "") + note.text,
      above,
      note.warn ? "#9a5b00" : "#1b1b1be6",
      camera.size,
    );
  }
}
