// The tools that change the map itself.
import { distance, type Hex, nearestOnSegment, type Point } from "./layout";
import { askFor, doorAt, type Tool, type ToolContext } from "./tools";

/** Sweeps over hexes, and sends them all as one command, so that one undo takes back the stroke. */
export function brush(
  { host, stage }: ToolContext,
  action: string,
  args: Record<string, unknown>,
  radius = 0,
): Tool {
  const drag = (from: Point) => {
    const { layout } = stage.ground;
    const swept = new Map<string, Hex>();
    let last = from;
    const sweep = (to: Point) => {
      const stops = Math.ceil((3 * distance(last, to)) / layout.width) + 1;
      for (let n = 1; n <= stops; n++) {
        const center = layout.hexAt([
          last[0] + ((to[0] - last[0]) * n) / stops,
          last[1] + ((to[1] - last[1]) * n) / stops,
        ]);
        for (const hex of layout.within(layout.around([center], radius))) {
          if (layout.steps(center, hex) <= radius) swept.set(String(hex), hex);
        }
      }
      last = to;
      return [...swept.values()];
    };
    return {
      move: (to: Point) => ({ hexes: sweep(to) }),
      end(to: Point) {
        const hexes = sweep(to);
        if (hexes.length) void host.send(action, { ...args, hexes });
      },
    };
  };
  return { drag, tap: (at) => drag(at).end(at) };
}

/** A wall or a door. Its ends snap to other walls' ends and, on a map without a picture, to the corners of hexes. */
export function segment({ host, stage }: ToolContext, action: "wall" | "door"): Tool {
  const snap = (point: Point): Point => {
    const { view, layout } = stage.ground;
    const ends = [
      ...Object.values(view.walls).flat(),
      ...Object.values(view.doors).flatMap((d) => [d.start, d.end]),
    ];
    // A door that is dragged along a wall must lie on it exactly, to be cut in.
    const onWalls = Object.values(action === "door" ? view.walls : {}).flatMap((wall) =>
      wall.slice(1).map((end, n) => nearestOnSegment(point, wall[n] as Point, end)),
    );
    const nearest = (spots: Point[], pixels: number) =>
      spots
        .filter((each) => distance(each, point) * stage.camera.zoom < pixels)
        .sort((a, b) => distance(a, point) - distance(b, point))[0];
    return nearest(ends, 8) ?? nearest(onWalls, 12) ?? (view.pictured ? point : layout.nearestCorner(point));
  };
  return {
    drag(from) {
      const start = snap(from);
      return {
        move: (to) => ({ line: [start, snap(to)] }),
        end: (to) => void (distance(start, snap(to)) > 0 && host.send(action, { points: [start, snap(to)] })),
      };
    },
  };
}

export const labeler = (context: ToolContext): Tool => ({
  tap(at) {
    context.ask({
      title: "Label",
      do: "label",
      args: { at },
      fields: [
        { name: "text", label: "text", kind: "text" },
        { name: "secret", label: "secret", kind: "toggle" },
      ],
    });
  },
});

export const marker = (context: ToolContext, kind: string): Tool => ({
  tap: (at) => void askFor(context, kind, at),
});

export const doors = (context: ToolContext): Tool => ({
  ...segment(context, "door"),
  tap(at) {
    const door = doorAt(context, at);
    if (door) void askFor(context, "door", at, door);
  },
});

/** In prep it also takes away a token. */
export const eraser = ({ host, stage, view }: ToolContext): Tool => ({
  tap(at) {
    const piece = view().playing ? undefined : stage.pieceAt(at);
    void (piece ? host.send("remove", { who: piece.name }) : host.send("erase", { at }));
  },
});

/** Two clicks on the centers of printed hexes. Python works out the grid. */
export function gridFitter({ host, stage, done }: ToolContext): Tool {
  let first: Point | undefined;
  return {
    async tap(at) {
      if (!first) {
        first = at;
        stage.show({ note: { text: "Now the center of a hex beside it", at } });
        return;
      }
      const points = [first, at];
      first = undefined;
      const { error, data } = await host.send("fit?", { points });
      if (error) return;
      void host.send("regrid", { grid: data });
      done();
    },
  };
}
