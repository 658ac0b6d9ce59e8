import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ActionForm } from "../shared/Forms";
import { Notices } from "../shared/Notices";
import { type Props, press, useKeys, widget } from "../shared/widget";
import type { Form, MapView } from "../wire.generated";
import { Gestures } from "./gestures";
import { PlayersScreen } from "./screen";
import { Stage } from "./stage";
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

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const stage = new Stage(element, () => {
      const { color, backgroundColor, borderTopColor } = getComputedStyle(element);
      return { ink: color, paper: backgroundColor, surround: borderTopColor };
    });
    const { model } = desk;
    const ground = () => stage.setGround(JSON.parse(model.get("_ground")));
    const picture = () => void stage.setPicture(model.get("_picture"));
    model.on("change:_ground", ground);
    model.on("change:_picture", picture);
    ground();
    picture();
    const bench = {
      desk,
      stage,
      view: () => latest.current,
      ask: setForm,
      done: () => setTool({ name: "Move" }),
    };
    const screen = new PlayersScreen(desk, latest.current.game);
    // Tests and the benchmark find hexes on the canvas through this.
    Object.assign(element, { stage });
    setRig({ bench, gestures: new Gestures(bench), screen });
    return () => {
      model.off("change:_ground", ground);
      model.off("change:_picture", picture);
      stage.close();
      screen.close();
    };
  }, [desk]);

  useLayoutEffect(() => {
    if (!rig) return;
    const { stage } = rig.bench;
    const newcomers = stage.pieces.length !== view.pieces.length;
    stage.pieces = view.pieces;
    stage.area = view.area;
    stage.setFog(view.seen, { " ": "#00000070" });
    if (!selected || !stage.selected.has(selected)) stage.selected = new Set(selected ? [selected] : []);
    if (newcomers && !stage.steered) stage.frameAction();
    stage.redraw();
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
      {rig && (
        <div class="rm-map-top">
          <Toolbar
            tool={tool}
            onTool={setTool}
            bench={rig.bench}
            fogged={view.seen !== null}
            onPlayers={view.playing ? () => rig.screen.open() : undefined}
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
        {(
          [
            ["↶", "Turn left ([)", () => turn(-1)],
            ["↷", "Turn right (])", () => turn(1)],
            ["−", "Zoom out", () => rig?.gestures.zoom(1 / 1.4)],
            ["+", "Zoom in", () => rig?.gestures.zoom(1.4)],
            ["Fit", "Show the whole map, or the fight", () => rig?.gestures.frame()],
          ] as const
        ).map(([face, meaning, action]) => (
          <button key={face} type="button" data-repeats aria-label={meaning} title={meaning} onClick={action}>
            {face}
          </button>
        ))}
      </div>
    </>
  );
}

const NOBODY = { names: [], bands: [] };

export default widget("map", HexMap);
