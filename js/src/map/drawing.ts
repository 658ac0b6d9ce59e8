// The tools that change the map itself.
import { gap, type Hex, type Point } from "./layout";
import type { Bench, Tool } from "./tools";

/** Sweeps over hexes, and sends them all as one command, so that one undo takes back the stroke. */
export function brush(
  { desk, stage }: Bench,
  action: string,
  args: Record<string, unknown>,
  radius = 0,
): Tool {
  const drag = (from: Point) => {
    const { layout } = stage.ground;
    const swept = new Map<string, Hex>();
    let last = from;
    const sweep = (to: Point) => {
      const stops = Math.ceil((3 * gap(last, to)) / layout.width) + 1;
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
        if (hexes.length) void desk.send(action, { ...args, hexes });
      },
    };
  };
  return { drag, tap: (at) => drag(at).end(at) };
}

/** A wall or a door. Its ends snap to other walls' ends and, on a blank sheet, to the corners of hexes. */
export function straight({ desk, stage }: Bench, action: "wall" | "door"): Tool {
  const snap = (point: Point): Point => {
    const { view, layout } = stage.ground;
    const ends = [
      ...Object.values(view.walls).flat(),
      ...Object.values(view.doors).flatMap((d) => [d.start, d.end]),
    ];
    const near = ends.find((end) => gap(end, point) * stage.camera.zoom < 8);
    return near ?? (view.pictured ? point : layout.nearestCorner(point));
  };
  return {
    drag(from) {
      const start = snap(from);
      return {
        move: (to) => ({ line: [start, snap(to)] }),
        end: (to) => void (gap(start, snap(to)) > 0 && desk.send(action, { points: [start, snap(to)] })),
      };
    },
  };
}

export const writing = (bench: Bench): Tool => ({
  tap(at) {
    bench.ask({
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

export const eraser = ({ desk }: Bench): Tool => ({ tap: (at) => void desk.send("erase", { at }) });

/** Two clicks on the centers of printed hexes. Python works out the grid. */
export function fitting({ desk, stage, done }: Bench): Tool {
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
      const { error, data } = await desk.send("fit?", { points });
      if (error) return;
      void desk.send("regrid", { grid: data });
      done();
    },
  };
}
