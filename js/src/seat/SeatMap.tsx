import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Gestures } from "../map/gestures";
import { label, type Point, sameHex } from "../map/layout";
import type { Stage } from "../map/stage";
import { doorAt, type Tool } from "../map/tools";
import { PartyMap } from "../players/PartyMap";
import type { FormHost } from "../shared/WidgetHost";
import type { OwnView, PlayersView } from "../wire.generated";

interface Props {
  host: FormHost;
  view: PlayersView;
  me: OwnView;
  picture?: Uint8Array;
  shown: string;
}

/** A drag of one's own token moves it. A tap on a foe makes it the target, and one on a door tries it. */
function playersTool(stage: Stage, now: () => Props, onPan: () => void): Tool {
  return {
    tap(at) {
      const [{ host, me }, piece] = [now(), stage.pieceAt(at)];
      const door = doorAt({ stage }, at);
      if (piece?.side) void host.send("declare", { who: me.name, target: piece.name });
      else if (door && !piece) void host.send("swing", { door, by: me.name });
    },
    drag(from) {
      const [{ host, me }, { layout }] = [now(), stage.ground];
      const piece = stage.pieceAt(from);
      if (piece?.name !== me.name) return void onPan();
      let strides: Array<[string, boolean]> = [];
      void host.send("strides?").then(({ data }) => {
        strides = (data as typeof strides) ?? [];
      });
      return {
        move(to: Point) {
          const hex = layout.hexAt(to);
          const [text, allowed] = strides[layout.steps(piece.hex, hex)] ?? [label(hex), true];
          return {
            line: [layout.center(piece.hex), layout.center(hex)],
            ghosts: [{ ...piece, hex, body: undefined, acting: false }],
            note: { text, at: layout.center(hex), warn: !allowed },
          };
        },
        end(to: Point) {
          const hex = layout.hexAt(to);
          if (layout.has(hex) && !sameHex(hex, piece.hex)) void host.send("move", { name: me.name, to: hex });
        },
      };
    },
  };
}

export function SeatMap(props: Props) {
  const { host, view, me, picture } = props;
  const [putAway, setPutAway] = useState<string>();
  const shown = props.shown === putAway ? undefined : props.shown;
  const canvas = useRef<HTMLCanvasElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const [parts, setParts] = useState<{ map: PartyMap; gestures: Gestures }>();
  useLayoutEffect(() => {
    const map = new PartyMap(canvas.current as HTMLCanvasElement, 8);
    const gestures = new Gestures({ stage: map.stage, home: () => mine()?.hex });
    const mine = () => map.stage.pieces.find((piece) => piece.name === latest.current.me.name);
    map.stage.large = false;
    gestures.tool = playersTool(
      map.stage,
      () => latest.current,
      () => Object.assign(map, { steered: true }),
    );
    setParts({ map, gestures });
    return () => map.stage.close();
  }, []);
  useLayoutEffect(() => {
    if (!parts) return;
    parts.map.follows = me.name;
    parts.map.stage.selected = new Set([me.name]);
    parts.map.show(view);
  }, [parts, me.name, JSON.stringify(view.pieces), view.fog, view.ground, view.blow, view.faces]);
  const pictured = view.ground.pictured ? picture : undefined;
  useLayoutEffect(() => void parts?.map.stage.setPicture(pictured), [parts, pictured]);

  const zoom = (factor: number) => () => {
    if (parts) parts.map.steered = true;
    parts?.gestures.zoom(factor);
  };
  const findMe = () => {
    if (parts) parts.map.steered = false;
    parts?.map.frame(false);
  };
  const turn = (by: number) => () => host.send("face", { name: me.name, by });
  const buttons: Array<[string, string, () => unknown]> = [
    ["↶ face", "Turn left", turn(-1)],
    ["face ↷", "Turn right", turn(1)],
    ["−", "Zoom out", zoom(1 / 1.4)],
    ["+", "Zoom in", zoom(1.4)],
    ["◎", "Find me", findMe],
  ];
  return (
    <div class="rm-seat-map" hidden={!shown && !view.pieces.length}>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label="Map. Drag your token to move, and tap a foe to target it."
      />
      <p hidden={Boolean(shown)}>
        {buttons.map(([face, meaning, action]) => (
          <button key={meaning} type="button" aria-label={meaning} onClick={action}>
            {face}
          </button>
        ))}
      </p>
      {shown && <img alt="Shown by the GM" src={shown} />}
      {shown && view.pieces.length > 0 && (
        <p>
          <button type="button" onClick={() => setPutAway(shown)}>
            Back to the map
          </button>
        </p>
      )}
    </div>
  );
}
