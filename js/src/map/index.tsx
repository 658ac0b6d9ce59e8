import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ActionForm } from "../shared/Forms";
import { Notices } from "../shared/Notices";
import { type Props, press, useKeys, widget } from "../shared/widget";
import type { Form, MapView } from "../wire.generated";
import { Gestures } from "./gestures";
import { Buttons, mountStage, showPieces, zooming } from "./mounting";
import { Replay, type ReplayView } from "./Replay";
import { PlayersScreen } from "./screen";
import { type Choice, pickUp, Toolbar } from "./Toolbar";
import { type Bench, subject } from "./tools";

interface Rig {
  bench: Bench;
  gestures: Gestures;
  screen: PlayersScreen;
}

function HexMap({ desk, view, selected }: Props<MapView>) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const latest = useRef(view);
  latest.current = view;
  const [rig, setRig] = useState<Rig>();
  const [tool, setTool] = useState<Choice>({ name: "Move" });
  const [form, setForm] = useState<Form>();
  const [peeking, setPeeking] = useState(false);

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const { stage, close } = mountStage(desk, element);
    const bench = {
      desk,
      stage,
      view: () => latest.current,
      ask: setForm,
      done: () => setTool({ name: "Move" }),
    };
    const screen = new PlayersScreen(desk, latest.current.game);
    setRig({ bench, gestures: new Gestures(bench), screen });
    return () => {
      close();
      screen.close();
    };
  }, [desk]);

  useLayoutEffect(() => {
    if (rig) showPieces(rig.bench.stage, view, selected);
  });
  useLayoutEffect(() => {
    if (rig) rig.gestures.tool = pickUp(tool, rig.bench);
  }, [rig, tool]);

  const turn = (by: number) => {
    const piece = rig && subject(rig.bench);
    if (piece) void desk.send("face", { name: piece.name, by });
  };
  useKeys(desk, (event) => {
    if (event.key === "Escape") setTool({ name: "Move" });
    return press(event, { "[": () => turn(-1), "]": () => turn(1), g: () => canvas.current?.focus() });
  });
  const benched = view.pieces.some((piece) => !piece.placed);
  return (
    <>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label="Map. Arrow keys move a cursor; space picks up and puts down."
        data-tool={tool.name}
      />
      {rig && peeking && <iframe title="What the players see" src={rig.screen.address} tabIndex={-1} />}
      {rig && (
        <div class="rm-map-top">
          <Toolbar
            tool={tool}
            onTool={setTool}
            bench={rig.bench}
            fogged={view.seen !== null}
            players={
              view.playing
                ? { open: () => rig.screen.open(), peeking, setPeeking, curtain: Boolean(view.frame.curtain) }
                : undefined
            }
          />
          {form && (
            <ActionForm
              key={form.title}
              desk={desk}
              form={form}
              cast={NOBODY}
              onClose={() => setForm(undefined)}
            />
          )}
          {!desk.docked && <Notices desk={desk} frame={view.frame} />}
        </div>
      )}
      <div class="rm-map-bottom">
        <small>
          {benched ? "Dashed tokens are off the map until dragged" : `1 hex = ${view.hex_size} ${view.unit}`}
        </small>
        <Buttons
          buttons={[
            ["↶", "Turn left ([)", () => turn(-1)],
            ["↷", "Turn right (])", () => turn(1)],
            ...zooming(rig?.gestures),
          ]}
        />
      </div>
    </>
  );
}

const NOBODY = { names: [], bands: [] };

/** Looking back draws the same map, so it shares the bundle. */
function Either({ view, ...rest }: Props<MapView | ReplayView>) {
  return "steps" in view ? <Replay view={view} {...rest} /> : <HexMap view={view} {...rest} />;
}

export default widget("map", Either);
