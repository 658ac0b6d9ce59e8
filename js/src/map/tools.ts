import type { WidgetHost } from "../shared/WidgetHost";
import type { Form, MapView, Piece, Reach, Way } from "../wire.generated";
import type { GestureContext } from "./gestures";
import { type Box, distance, type Hex, label, nearestOnSegment, type Point, sameHex } from "./layout";
import type { Overlay, Stage } from "./stage";
import { middleOf, radiusOf } from "./tokens";

/** A drag in progress. It begins at a point, is told of each move, and ends. */
export interface Drag {
  move(to: Point): Overlay;
  end(to: Point, shift: boolean): void;
}

/** What the pointer, a finger or the space bar does on the map. If `drag` returns nothing, the map pans. */
export interface Tool {
  tap?(at: Point, shift: boolean): void;
  drag?(from: Point, shift: boolean): Drag | undefined;
}

export interface ToolContext {
  host: WidgetHost;
  stage: Stage;
  view(): MapView;
  /** Whether a drag moves the whole party, while it explores. */
  together(): boolean;
  ask(form: Form): void;
  /** Open a token's menu at the pointer. */
  menu(name: string, at: MouseEvent): void;
  /** Show the players a spot. */
  point(at: Point): void;
  /** Go back to moving tokens. */
  done(): void;
}

export function currentPiece({ host, stage }: ToolContext): Piece | undefined {
  const selected = host.model.get("selected");
  return stage.pieces.find((piece) => (selected ? piece.name === selected : piece.acting));
}

/** What the GM's map makes of the gestures that are the same for every tool. */
export const gestureContext = (context: ToolContext): GestureContext => ({
  stage: context.stage,
  within: context.host.container,
  home: () => currentPiece(context)?.hex,
  aim(at, event) {
    const piece = context.stage.pieceAt(at);
    // Nobody targets itself, so there the click opens the menu.
    if (piece && [piece, undefined].includes(currentPiece(context))) context.menu(piece.name, event);
    else target(context).tap?.(at, false);
  },
  doubleClick(at, event) {
    const piece = context.stage.pieceAt(at);
    if (piece && context.stage.canvas.dataset.tool === "Move") context.menu(piece.name, event);
  },
});

function select({ host, stage }: ToolContext, names: string[]): void {
  stage.selected = new Set(names);
  host.choose("selected", names[0] ?? null);
}

/** Open the form for what is at a point. Python fills it in. */
export async function askFor({ host, ask }: ToolContext, kind: string, at: Point, door = ""): Promise<void> {
  const { data } = await host.send("form?", { kind, at, door });
  if (data) ask(data as Form);
}

export function doorAt({ stage }: { stage: Stage }, at: Point): string | undefined {
  const doors = Object.entries(stage.ground.view.doors);
  return doors.find(
    ([, door]) => distance(at, nearestOnSegment(at, door.start, door.end)) * stage.camera.zoom < 8,
  )?.[0];
}

export const move = (context: ToolContext): Tool => ({
  tap(at, shift) {
    const { host, stage } = context;
    const piece = stage.pieceAt(at);
    const { layout } = stage.ground;
    const onToken = piece && distance(at, middleOf(piece, layout)) <= radiusOf(piece, layout.width);
    const door = onToken ? undefined : doorAt(context, at);
    const others = [...stage.selected].filter((name) => name !== piece?.name);
    const { open, locked, stuck, secret, window } = stage.ground.view.doors[door ?? ""] ?? {};
    // A door that would not open at a push is not opened by a stray click either.
    if (door && !open && (locked || stuck || secret || window)) void askFor(context, "door", at, door);
    else if (door) void host.send("swing", { door });
    else if (piece && shift)
      select(context, stage.selected.has(piece.name) ? others : [...others, piece.name]);
    else select(context, piece ? [piece.name] : []);
  },
  drag(from, shift) {
    const piece = context.stage.pieceAt(from);
    const turning = dragFacing(context, from);
    const walks = piece?.placed && piece.side === 0 && !shift && context.view().calm;
    const several = piece && context.stage.selected.size > 1 && context.stage.selected.has(piece.name);
    if (walks && !turning && !several) return dragParty(context, piece);
    return turning ?? (piece ? dragTokens(context, piece, from) : shift ? lasso(context, from) : undefined);
  },
});

/** Dragging a selected token's pointer turns it. */
function dragFacing({ host, stage }: ToolContext, from: Point): Drag | undefined {
  const { layout } = stage.ground;
  const piece = stage.pieces.find((each) => each.placed && stage.selected.has(each.name));
  if (!piece) return undefined;
  const center = middleOf(piece, layout);
  const [reach, angle] = [radiusOf(piece, layout.width) + 4 / stage.camera.zoom, layout.angle(piece.facing)];
  const tip: Point = [center[0] + reach * Math.cos(angle), center[1] + reach * Math.sin(angle)];
  if (distance(tip, from) * stage.camera.zoom > 8) return undefined;
  return {
    move: (to) => ({ line: [center, to], ghosts: [{ ...piece, facing: layout.facing(center, to) }] }),
    end: (to) => void host.send("face", { name: piece.name, towards: layout.facing(center, to) }),
  };
}

/** Outside a fight, Python finds the way and what it takes. It is asked about one hex at a time. */
function dragParty({ host, stage, view, together }: ToolContext, piece: Piece): Drag {
  const { layout } = stage.ground;
  const name = together() || view().calm === "travelling" ? "party" : piece.name;
  let [goal, asked, way, asking, carrying]: [Hex, Hex?, Way?, boolean?, boolean?] = [
    piece.hex,
    undefined,
    undefined,
    false,
    true,
  ];
  const overlay = (): Overlay => ({
    hexes: way?.hexes,
    ghosts: [{ ...piece, hex: goal, body: undefined }],
    note: { text: way?.text ?? label(goal), at: layout.center(goal), warn: way && !way.fine },
  });
  const ask = async () => {
    if (asking || !carrying || sameHex(asked, goal)) return;
    [asking, asked] = [true, goal];
    way = (await host.send("way?", { name, to: goal })).data as Way | undefined;
    asking = false;
    if (carrying) stage.show(overlay());
    void ask();
  };
  return {
    move(to) {
      goal = layout.hexAt(to);
      void ask();
      return overlay();
    },
    end(to, shift) {
      carrying = false;
      const hex = layout.hexAt(to);
      if (layout.has(hex) && !sameHex(hex, piece.hex))
        void host.send("move", { name, to: hex, ...(shift && { spend: false }) });
    },
  };
}

function dragTokens(context: ToolContext, piece: Piece, from: Point): Drag {
  const { host, stage } = context;
  const { layout } = stage.ground;
  const group = stage.selected.has(piece.name)
    ? stage.pieces.filter((each) => stage.selected.has(each.name))
    : [piece];
  // A large token is held by whichever of its hexes was pressed.
  const start = layout.center(piece.body ? layout.hexAt(from) : piece.hex);
  let [reach, inReach, last]: [Reach | undefined, Hex[], Point] = [undefined, [], start];
  const landing = (each: Piece, to: Point): Hex => {
    const [[x, y], [toX, toY]] = [layout.center(each.hex), layout.center(layout.hexAt(to))];
    return layout.hexAt([x + toX - start[0], y + toY - start[1]]);
  };
  const overlay = (to: Point): Overlay => {
    last = to;
    const hex = landing(piece, to);
    const cost = reach?.costs[String(hex)];
    const [text, allowed] = reach?.steps[cost ?? layout.steps(piece.hex, hex)] ?? [label(hex), true];
    const barred =
      reach && cost === undefined && layout.steps(piece.hex, hex) <= reach.limit && reach.obstacles;
    return {
      hexes: inReach,
      line: [start, layout.center(layout.hexAt(to))],
      ghosts: group.map((each) => ({
        ...each,
        hex: landing(each, to),
        body: each.body?.map((hex) => landing({ ...each, hex }, to)),
        acting: false,
      })),
      note: {
        text: barred ? `${text}, no way through` : text,
        at: layout.center(hex),
        warn: Boolean(barred) || !allowed,
      },
    };
  };
  let carrying = true;
  if (piece.placed) {
    void host.send("reach?", { name: piece.name }).then((reply) => {
      reach = reply.data as Reach | undefined;
      const allowed = Object.entries(reach?.costs ?? {}).filter(([, cost]) => cost <= (reach?.allowed ?? 0));
      inReach = allowed.map(([hex]) => hex.split(",").map(Number) as Hex);
      if (carrying) context.stage.show(overlay(last));
    });
  }
  return {
    move: overlay,
    end(to, shift) {
      carrying = false;
      const moves = group
        .map((each) => [each.name, landing(each, to)] as const)
        .filter(([, hex]) => layout.has(hex));
      if (moves.length === 0 || (piece.placed && sameHex(landing(piece, to), piece.hex))) return;
      const free = shift ? { spend: false } : {};
      if (group.length > 1) void host.send("march", { moves: Object.fromEntries(moves), ...free });
      else void host.send("move", { name: piece.name, to: landing(piece, to), ...free });
    },
  };
}

function lasso(context: ToolContext, from: Point): Drag {
  const box = (to: Point): Box => [
    Math.min(from[0], to[0]),
    Math.min(from[1], to[1]),
    Math.max(from[0], to[0]),
    Math.max(from[1], to[1]),
  ];
  return {
    move: (to) => ({ box: box(to) }),
    end(to) {
      const [left, top, right, bottom] = box(to);
      const caught = context.stage.pieces.filter((piece) => {
        const [x, y] = context.stage.ground.layout.center(piece.hex);
        return x >= left && x <= right && y >= top && y <= bottom;
      });
      select(
        context,
        caught.map((piece) => piece.name),
      );
    },
  };
}

/** Selects several tokens without Shift, for touch screens and the keyboard. */
export const selectSeveral = (context: ToolContext): Tool => ({
  tap: (at) => move(context).tap?.(at, true),
  drag(from) {
    const loop = lasso(context, from);
    const end = (to: Point) => {
      loop.end(to, false);
      context.done();
    };
    return { ...loop, end };
  },
});

export const target = (context: ToolContext): Tool => ({
  tap(at) {
    const piece = context.stage.pieceAt(at);
    if (piece) context.host.setTarget(currentPiece(context)?.name, piece.name);
    context.done();
  },
});

export const ruler = ({ stage, view }: ToolContext): Tool => ({
  drag(from) {
    const { layout } = stage.ground;
    const start = layout.hexAt(from);
    const measure = (to: Point): Overlay => {
      const [steps, end] = [layout.steps(start, layout.hexAt(to)), layout.center(layout.hexAt(to))];
      const length = `${Number((steps * view().hex_size).toFixed(1))} ${view().unit}`;
      return {
        line: [layout.center(start), end],
        note: { text: `${length}, ${steps} ${steps === 1 ? "hex" : "hexes"}`, at: end },
      };
    };
    return { move: measure, end: (to) => stage.show(measure(to)) };
  },
});
