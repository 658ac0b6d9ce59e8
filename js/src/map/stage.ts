import look from "../../../tables/art/look.json";
import { sideLook } from "../shared/Face";
import type { Blow, Faces, GroundView, Piece } from "../wire.generated";
import { Backdrop } from "./backdrop";
import { Camera } from "./camera";
import { blowFlash, drawFlash, type Flash, pointFlash } from "./flashes";
import { Fog, type Veil } from "./fog";
import { type Context, drawCaption, Ground, type Palette } from "./ground";
import { type Box, distance, type Hex, type Point } from "./layout";
import { Marks } from "./marks";
import { Glide, prefersStillness } from "./motion";
import { drawAim, drawDetails, drawToken, middleOf, radiusOf, Sprites } from "./tokens";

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
  /** Those outside the fight who are framed all the same, since the party has them in sight. */
  noticed = new Set<string>();
  /** While the party explores, more of the ground about it is framed. */
  roomToRoam = false;
  /** Whether it is read from across a room. */
  large = false;
  afterDraw?: () => void;
  /** While this says so, motion drops its frames, and leaves the processor to the command. */
  busy = () => false;
  private fog?: Fog;
  private marks!: Marks;
  private picture?: { full: ImageBitmap; small: ImageBitmap };
  private pictureBytes?: Uint8Array | DataView;
  private sprites = new Sprites({ figures: {}, paths: {}, portraits: {} }, () => {});
  private backdrop = new Backdrop(
    (...args) => this.paintGround(...args),
    () => this.redraw(),
  );
  private glides = new Map<string, Glide>();
  private pan?: Glide;
  private flashes: Flash[] = [];
  private lastBlow?: number;
  private colors?: Palette;
  private frame = 0;
  private nextMotion = 0;
  private observers: Array<{ disconnect(): void }>;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private palette: () => Palette,
  ) {
    // Tests and the benchmarks find hexes on the canvas through this.
    Object.assign(canvas, { stage: this });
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
      this.backdrop.discard();
      this.redraw();
    });
    theme.observe(document.body, { attributeFilter: ["data-jp-theme-name", "data-jp-theme-light"] });
    this.observers = [resize, theme];
  }

  close(): void {
    for (const observer of this.observers) observer.disconnect();
    cancelAnimationFrame(this.frame);
    cancelAnimationFrame(this.nextMotion);
    this.backdrop.discard();
  }

  setGround(view: GroundView): void {
    const moved = String(this.ground?.view.size) !== String(view.size);
    this.ground = new Ground(view);
    this.marks = new Marks(view, this.ground.layout);
    this.fog &&= new Fog(this.ground.layout, this.fog.veils);
    this.backdrop.discard();
    if (moved) {
      this.glides.clear();
      this.movedByUser = false;
      this.frameTokens();
    }
    this.redraw();
  }

  setFaces(faces: Faces): void {
    if (faces !== this.sprites.faces) this.sprites = new Sprites(faces, () => this.redraw());
  }

  /** Act out a blow, if it is newer than the last. Returns whether it was. */
  showBlow(blow: Blow | null | undefined): boolean {
    const isNew = blow && this.lastBlow !== undefined && blow.entry > this.lastBlow;
    this.lastBlow = blow?.entry ?? this.lastBlow ?? 0;
    if (!isNew) return false;
    const find = (name: string) => {
      const piece = this.pieces.find((each) => each.name === name);
      return piece && ([this.placeOf(piece), radiusOf(piece, this.hexPixels)] as [Point, number]);
    };
    this.flashes = [blowFlash(blow, find)];
    return true;
  }

  pointAt(at: Point): void {
    this.flashes.push(pointFlash(() => this.camera.toScreen(at)));
    this.redraw();
  }

  /** Pan gently until these are on screen. The last counts most. */
  follow(points: Point[], margin: number): void {
    const goal = Object.assign(new Camera(), this.camera);
    for (const point of this.camera.size[0] ? points : []) goal.reveal(point, margin);
    this.panTo(goal.focus);
  }

  panTo(focus: Point): void {
    if (distance(focus, this.camera.focus) > 0.01) this.pan = new Glide(this.camera.focus).to(focus);
    this.redraw();
  }

  /** The view stops where it is, as it must when a hand is laid on it. */
  hold(): void {
    this.pan = undefined;
  }

  get panning(): boolean {
    return Boolean(this.pan);
  }

  private get hexPixels(): number {
    return this.ground.layout.width * this.camera.zoom;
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
    this.backdrop.discard();
    this.redraw();
  }

  /** Frame the tokens, or the whole map if there are none. */
  frameTokens(): void {
    this.hold();
    const active = this.pieces.filter((piece) => !piece.aside || this.noticed.has(piece.name));
    const hexes = (active.length ? active : this.pieces).map((piece) => piece.hex);
    if (!this.ground || !this.camera.size[0]) return;
    const { layout } = this.ground;
    if (hexes.length) this.camera.frame(layout.around(hexes, this.roomToRoam ? 5 : 2.2), 52 / layout.width);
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
    const panning = this.pan?.moving;
    if (this.pan) camera.focus = this.pan.now;
    if (!panning) this.hold();
    this.colors ??= this.palette();
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.fillStyle = this.colors.surround;
    context.fillRect(0, 0, ...camera.size);
    this.backdrop.draw(context, camera);

    context.save();
    context.translate(...camera.toScreen([0, 0]));
    context.scale(camera.zoom, camera.zoom);
    context.save();
    context.clip(ground.outline);
    this.fog?.draw(context, camera);
    context.restore();
    ground.drawWalls(context, camera, Boolean(picture));
    this.shade(context, this.area, "#ff7a1a55");
    this.shade(context, this.overlay.hexes ?? [], "#ffc93355");
    this.shade(context, this.cursor ? [this.cursor] : [], "#3d9bff30", look.ink);
    context.restore();

    const lettering = this.large ? Math.max(12, camera.size[1] / 44) : 12;
    this.marks.drawSigns(context, camera, lettering);
    ground.drawLabels(context, camera, lettering);
    this.drawPieces(context);
    this.flashes = this.flashes.filter((each) => performance.now() - each.startedAt < each.lasts);
    for (const flash of this.flashes) drawFlash(context, flash);
    this.drawOverlay(context);
    this.afterDraw?.();
    if (this.flashes.length && prefersStillness()) setTimeout(() => this.redraw(), 300);
    else if (panning || this.flashes.length || [...this.glides.values()].some((each) => each.moving))
      this.animate();
  }

  private animate(): void {
    this.nextMotion ||= requestAnimationFrame(() => {
      this.nextMotion = 0;
      if (this.busy()) this.animate();
      else if (!this.frame) this.draw();
    });
  }

  private paintGround(context: Context, camera: Camera): void {
    const { ground, picture } = this;
    const far = picture && ground.view.size[0] * camera.zoom * devicePixelRatio <= picture.small.width;
    ground.draw(context, camera, this.colors as Palette, far ? picture.small : picture?.full);
    this.marks.drawGround(context, camera);
  }

  /** Where a token is on the screen, which trails a little behind where it stands. */
  private placeOf(piece: Piece): Point {
    const middle = middleOf(piece, this.ground.layout);
    const glide = this.glides.get(piece.name)?.to(middle) ?? new Glide(middle);
    this.glides.set(piece.name, glide);
    return this.camera.toScreen(glide.now);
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

  private drawPieces(context: Context): void {
    const { camera, ground, pieces, hexPixels } = this;
    const inView = ([x, y]: Point) =>
      Math.min(x, y, camera.size[0] - x, camera.size[1] - y) > -1.5 * hexPixels;
    const named = new Map(pieces.map((piece) => [piece.name, piece]));
    // One who comes into view again must not glide in from where it was last seen.
    for (const name of this.glides.keys()) if (!named.has(name)) this.glides.delete(name);
    for (const piece of pieces) {
      const target = named.get(piece.target ?? "");
      const bold = Boolean(piece.acting || this.selected.has(piece.name));
      if (!target || (hexPixels < 12 && !bold)) continue;
      const short = radiusOf(target, hexPixels) + 1;
      drawAim(context, this.placeOf(piece), this.placeOf(target), short, sideLook(piece.side).color, bold);
    }
    const height = (piece: Piece) => (piece.down ? 0 : 10) - piece.size + (piece.riding ? 0.5 : 0);
    const ghosts = this.overlay.ghosts ?? [];
    const sorted = pieces.toSorted((a, b) => height(a) - height(b));
    const uppermost = new Map(sorted.map((piece) => [String(piece.hex), piece]));
    const shown = [...sorted, ...ghosts]
      .map((piece) => ({
        piece,
        at: ghosts.includes(piece) ? camera.toScreen(middleOf(piece, ground.layout)) : this.placeOf(piece),
        radius: radiusOf(piece, hexPixels),
        angle: ground.layout.angle(piece.facing),
        selected: this.selected.has(piece.name),
        large: this.large,
      }))
      .filter(({ at }) => inView(at));
    // One who lies under another is drawn small at the edge of the hex, where it can still be found.
    const covered = shown.filter(({ piece }) => piece.down && uppermost.get(String(piece.hex)) !== piece);
    for (const each of covered) {
      each.at = [each.at[0] - 0.36 * hexPixels, each.at[1] + 0.3 * hexPixels];
      each.radius = 0.2 * hexPixels;
    }
    for (const each of [...shown.filter((one) => !covered.includes(one)), ...covered])
      drawToken(context, each.piece, each, this.sprites);
    for (const each of shown) if (!covered.includes(each)) drawDetails(context, each.piece, each);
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
    drawCaption(context, (note.warn ? "⚠ " : "") + note.text, above, note.warn ? "#9a5b00" : "#1b1b1be6", {
      within: camera.size,
    });
  }
}
