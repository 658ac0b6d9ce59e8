import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ActionForm } from "../shared/Forms";
import { Notices } from "../shared/Notices";
import { type Props, runBinding, useKeys, widget } from "../shared/widget";
import type { Form, MapView } from "../wire.generated";
import { Buttons, mountStage, showPieces, zoomButtons } from "./common";
import { Gestures } from "./gestures";
import { PlayersScreen } from "./PlayersScreen";
import { Replay, type ReplayView } from "./Replay";
import { makeTool, Toolbar, type ToolChoice } from "./Toolbar";
import { currentPiece, type ToolContext } from "./tools";

interface MapParts {
  context: ToolContext;
  gestures: Gestures;
  screen: PlayersScreen;
}

function HexMap({ host, view, selected }: Props<MapView>) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const latest = useRef(view);
  latest.current = view;
  const [parts, setParts] = useState<MapParts>();
  const [tool, setTool] = useState<ToolChoice>({ name: "Move" });
  const [form, setForm] = useState<Form>();
  const [apart, setApart] = useState(false);
  const together = useRef(true);
  together.current = !apart;
  const [peeking, setPeeking] = useState(false);

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const { stage, close } = mountStage(host, element);
    const context = {
      host,
      stage,
      view: () => latest.current,
      together: () => together.current,
      ask: setForm,
      done: () => setTool({ name: "Move" }),
    };
    const screen = new PlayersScreen(host, latest.current.game);
    setParts({ context, gestures: new Gestures(context), screen });
    return () => {
      close();
      screen.close();
    };
  }, [host]);

  useLayoutEffect(() => {
    if (parts) showPieces(host, parts.context.stage, view, selected);
  });
  useLayoutEffect(() => {
    if (parts) parts.gestures.tool = makeTool(tool, parts.context);
  }, [parts, tool]);

  const turn = (by: number) => {
    const piece = parts && currentPiece(parts.context);
    if (piece) void host.send("face", { name: piece.name, by });
  };
  useKeys(host, (event) => {
    if (event.key === "Escape") setTool({ name: "Move" });
    return runBinding(event, { "[": () => turn(-1), "]": () => turn(1), g: () => canvas.current?.focus() });
  });
  const anyUnplaced = view.pieces.some((piece) => !piece.placed);
  return (
    <>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label="Map. Arrow keys move a cursor; space picks up and puts down."
        data-tool={tool.name}
      />
      {parts && peeking && <iframe title="What the players see" src={parts.screen.address} tabIndex={-1} />}
      {parts && (
        <div class="rm-map-top">
          <Toolbar
            tool={tool}
            onTool={setTool}
            context={parts.context}
            view={view}
            apart={apart}
            onApart={setApart}
            players={
              view.playing
                ? {
                    open: () => parts.screen.open(),
                    peeking,
                    setPeeking,
                    curtain: Boolean(view.frame.curtain),
                  }
                : undefined
            }
          />
          {form && (
            <ActionForm
              key={form.title + JSON.stringify(form.args)}
              host={host}
              form={form}
              cast={NOBODY}
              onClose={() => setForm(undefined)}
            />
          )}
          {!host.inConsole && <Notices host={host} frame={view.frame} />}
        </div>
      )}
      <div class="rm-map-bottom">
        <small>
          {anyUnplaced
            ? "Dashed tokens are off the map until dragged"
            : `1 hex = ${view.hex_size} ${view.unit}`}
        </small>
        <Buttons
          buttons={[
            ["↶", "Turn left ([)", () => turn(-1)],
            ["↷", "Turn right (])", () => turn(1)],
            ...zoomButtons(parts?.gestures),
          ]}
        />
      </div>
    </>
  );
}

const NOBODY = { names: [], bands: [] };

/** A replay draws the same map, so the two widgets share a bundle. */
function MapOrReplay({ view, ...rest }: Props<MapView | ReplayView>) {
  return "steps" in view ? <Replay view={view} {...rest} /> : <HexMap view={view} {...rest} />;
}

export default widget("map", MapOrReplay);
