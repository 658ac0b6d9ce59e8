import type { Desk } from "../shared/desk";
import type { Form, MapView, Piece, Reach } from "../wire.generated";
import { type Box, gap, gapToSegment, type Hex, label, type Point, same } from "./layout";
import type { Sketch, Stage } from "./stage";
import { radiusOf } from "./tokens";

/** A drag in progress. It begins at a point, is told of each move, and ends. */
export interface Drag {
  move(to: Point): Sketch;
  end(to: Point, shift: boolean): void;
}

/** What the pointer, a finger or the space bar does on the map. With no drag to offer, the map pans. */
export interface Tool {
  tap?(at: Point, shift: boolean): void;
  drag?(from: Point, shift: boolean): Drag | undefined;
}

export interface Bench {
  desk: Desk;
  stage: Stage;
  view(): MapView;
  ask(form: Form): void;
  /** Go back to moving tokens. */
  done(): void;
}

export function subject({ desk, stage }: Bench): Piece | undefined {
  const selected = desk.model.get("selected");
  return stage.pieces.find((piece) => (selected ? piece.name === selected : piece.acting));
}

function select({ desk, stage }: Bench, names: string[]): void {
  stage.selected = new Set(names);
  desk.choose("selected", names[0] ?? null);
}

function doorAt({ stage }: Bench, at: Point): string | undefined {
  const doors = Object.entries(stage.ground.view.doors);
  return doors.find(([, door]) => gapToSegment(at, door.start, door.end) * stage.camera.zoom < 8)?.[0];
}

export const move = (bench: Bench): Tool => ({
  tap(at, shift) {
    const { desk, stage } = bench;
    const [piece, door] = [stage.pieceAt(at), doorAt(bench, at)];
    const others = [...stage.selected].filter((name) => name !== piece?.name);
    if (door) void desk.send("swing", { door });
    else if (piece && shift) select(bench, stage.selected.has(piece.name) ? others : [...others, piece.name]);
    else select(bench, piece ? [piece.name] : []);
  },
  drag(from, shift) {
    const piece = bench.stage.pieceAt(from);
    const turning = turn(bench, from);
    return turning ?? (piece ? carry(bench, piece) : shift ? lasso(bench, from) : undefined);
  },
});

/** Dragging a selected token's pointer turns it. */
function turn({ desk, stage }: Bench, from: Point): Drag | undefined {
  const { layout } = stage.ground;
  const piece = stage.pieces.find((each) => each.placed && stage.selected.has(each.name));
  if (!piece) return undefined;
  const center = layout.center(piece.hex);
  const [reach, angle] = [radiusOf(piece, layout.width) + 4 / stage.camera.zoom, layout.angle(piece.facing)];
  const tip: Point = [center[0] + reach * Math.cos(angle), center[1] + reach * Math.sin(angle)];
  if (gap(tip, from) * stage.camera.zoom > 8) return undefined;
  return {
    move: (to) => ({ line: [center, to], ghosts: [{ ...piece, facing: layout.facing(center, to) }] }),
    end: (to) => void desk.send("face", { name: piece.name, towards: layout.facing(center, to) }),
  };
}

function carry(bench: Bench, piece: Piece): Drag {
  const { desk, stage } = bench;
  const { layout } = stage.ground;
  const band = stage.selected.has(piece.name)
    ? stage.pieces.filter((each) => stage.selected.has(each.name))
    : [piece];
  const start = layout.center(piece.hex);
  let [reach, inReach, last]: [Reach | undefined, Hex[], Point] = [undefined, [], start];
  const landing = (each: Piece, to: Point): Hex => {
    const [[x, y], [toX, toY]] = [layout.center(each.hex), layout.center(layout.hexAt(to))];
    return layout.hexAt([x + toX - start[0], y + toY - start[1]]);
  };
  const sketch = (to: Point): Sketch => {
    last = to;
    const hex = layout.hexAt(to);
    const cost = reach?.costs[String(hex)];
    const [text, allowed] = reach?.steps[cost ?? layout.steps(piece.hex, hex)] ?? [label(hex), true];
    const barred =
      reach && cost === undefined && layout.steps(piece.hex, hex) <= reach.limit && reach.obstacles;
    return {
      hexes: inReach,
      line: [start, layout.center(hex)],
      ghosts: band.map((each) => ({ ...each, hex: landing(each, to), acting: false })),
      note: {
        text: barred ? `${text}, no way through` : text,
        at: layout.center(hex),
        warn: Boolean(barred) || !allowed,
      },
    };
  };
  let carrying = true;
  if (piece.placed) {
    void desk.send("reach?", { name: piece.name }).then((reply) => {
      reach = reply.data as Reach | undefined;
      const allowed = Object.entries(reach?.costs ?? {}).filter(([, cost]) => cost <= (reach?.allowed ?? 0));
      inReach = allowed.map(([hex]) => hex.split(",").map(Number) as Hex);
      if (carrying) bench.stage.show(sketch(last));
    });
  }
  return {
    move: sketch,
    end(to, shift) {
      carrying = false;
      const moves = band
        .map((each) => [each.name, landing(each, to)] as const)
        .filter(([, hex]) => layout.has(hex));
      if (moves.length === 0 || (piece.placed && same(layout.hexAt(to), piece.hex))) return;
      const free = shift ? { spend: false } : {};
      if (band.length > 1) void desk.send("march", { moves: Object.fromEntries(moves), ...free });
      else void desk.send("move", { name: piece.name, to: layout.hexAt(to), ...free });
    },
  };
}

function lasso(bench: Bench, from: Point): Drag {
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
      const caught = bench.stage.pieces.filter((piece) => {
        const [x, y] = bench.stage.ground.layout.center(piece.hex);
        return x >= left && x <= right && y >= top && y <= bottom;
      });
      select(
        bench,
        caught.map((piece) => piece.name),
      );
    },
  };
}

/** Several are selected by a drag, for fingers and keys, which have no Shift. */
export const several = (bench: Bench): Tool => ({
  tap: (at) => move(bench).tap?.(at, true),
  drag(from) {
    const loop = lasso(bench, from);
    const end = (to: Point) => {
      loop.end(to, false);
      bench.done();
    };
    return { ...loop, end };
  },
});

export const target = (bench: Bench): Tool => ({
  tap(at) {
    const piece = bench.stage.pieceAt(at);
    if (piece) bench.desk.aim(subject(bench)?.name, piece.name);
    bench.done();
  },
});

export const ruler = ({ stage, view }: Bench): Tool => ({
  drag(from) {
    const { layout } = stage.ground;
    const start = layout.hexAt(from);
    const measure = (to: Point): Sketch => {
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
