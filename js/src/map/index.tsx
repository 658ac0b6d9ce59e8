import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ActionForm } from "../shared/Forms";
import { Icon } from "../shared/Icon";
import { runBinding } from "../shared/keys";
import { Notices } from "../shared/Notices";
import { sendPicture } from "../shared/upload";
import { type Props, useKeys, widget } from "../shared/widget";
import type { Blow, Choices, Form, MapView, TokenMenu as Offers } from "../wire.generated";
import { Buttons, mountStage, showPieces, zoomButtons } from "./common";
import { Gestures } from "./gestures";
import { PlayersScreen } from "./PlayersScreen";
import { PlayersTools } from "./PlayersTools";
import { Replay, type ReplayView } from "./Replay";
import { type OpenMenu, TokenMenu } from "./TokenMenu";
import { makeTool, Toolbar, type ToolChoice } from "./Toolbar";
import { currentPiece, gestureContext, type ToolContext } from "./tools";

const MOMENT_MS = 7000;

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
  const [asked, setAsked] = useState<{ form: Form; cast: Choices }>();
  const [menu, setMenu] = useState<OpenMenu>();
  const [moment, setMoment] = useState<Blow>();
  const ask = (form: Form, cast: Choices = NOBODY) => setAsked({ form, cast });
  const openMenu = async (name: string, beside: OpenMenu["beside"]) => {
    if (!latest.current.playing) return;
    host.choose("selected", name);
    const { data } = await host.send("menu?", { name });
    if (data) setMenu({ ...(data as Offers), name, beside });
  };
  const [apart, setApart] = useState(false);
  const together = useRef(true);
  together.current = !apart;
  const [peeking, setPeeking] = useState(false);

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const { stage, close } = mountStage(host, element);
    const screen = new PlayersScreen(host, latest.current.game, latest.current.playing);
    const context: ToolContext = {
      host,
      stage,
      view: () => latest.current,
      together: () => together.current,
      ask,
      menu: (name, { clientX, clientY }) =>
        void openMenu(name, { left: clientX, top: clientY, bottom: clientY }),
      point(at) {
        stage.pointAt(at);
        screen.point(at);
      },
      done: () => setTool({ name: "Move" }),
    };
    setParts({ context, gestures: new Gestures(gestureContext(context)), screen });
    return () => {
      close();
      screen.close();
    };
  }, [host]);

  useLayoutEffect(() => {
    if (!parts) return;
    showPieces(host, parts.context.stage, view, selected);
    if (parts.context.stage.showBlow(view.blow)) setMoment(view.blow ?? undefined);
  });
  useLayoutEffect(() => {
    const timer = setTimeout(() => setMoment(undefined), MOMENT_MS);
    return () => clearTimeout(timer);
  }, [moment]);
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
  /** A picture that is dropped on a token is its portrait. */
  const onDrop = (event: DragEvent) => {
    event.preventDefault();
    event.stopPropagation();
    const [file, stage] = [event.dataTransfer?.files[0], parts?.context.stage];
    if (!file || !stage) return;
    const { left, top } = stage.canvas.getBoundingClientRect();
    const piece = stage.pieceAt(stage.camera.toMap([event.clientX - left, event.clientY - top]));
    if (piece && view.playing) void sendPicture(host, file, piece.name);
    else host.shared.queue.showError("Drop a picture on a token in a game, to make it that one's portrait.");
  };
  const subject = view.playing && (selected ?? view.pieces.find((piece) => piece.acting)?.name);
  const anyUnplaced = view.pieces.some((piece) => !piece.placed);
  return (
    <>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label="Map. Arrow keys move a cursor; space picks up and puts down."
        data-tool={tool.name}
        onDragOver={(event) => {
          event.preventDefault();
          event.stopPropagation();
        }}
        onDrop={onDrop}
      />
      {moment?.critical && moment.entry === view.blow?.entry && (
        <p key={moment.entry} class="rm-moment" aria-hidden="true">
          <b>{moment.critical[0]}</b> {moment.critical[1]}
        </p>
      )}
      {menu && <TokenMenu host={host} menu={menu} ask={ask} onClose={() => setMenu(undefined)} />}
      {parts && peeking && <iframe title="What the players see" src={parts.screen.address} tabIndex={-1} />}
      {parts && (
        <div class="rm-map-top">
          {view.playing && <PlayersTools {...parts} view={view} peeking={peeking} setPeeking={setPeeking} />}
          <Toolbar
            tool={tool}
            onTool={setTool}
            context={parts.context}
            view={view}
            apart={apart}
            onApart={setApart}
          />
          {asked && (
            <ActionForm
              key={asked.form.title + JSON.stringify(asked.form.args)}
              host={host}
              {...asked}
              onClose={() => setAsked(undefined)}
            />
          )}
          {!host.inConsole && <Notices host={host} frame={view.frame} />}
        </div>
      )}
      <div class="rm-map-bottom">
        {subject && (
          <button
            type="button"
            class="rm-subject"
            aria-label={`Menu of ${subject}`}
            title="All that it can do. A double click on any token opens its menu too."
            onClick={(event) => openMenu(subject, event.currentTarget.getBoundingClientRect())}
          >
            <span>{subject}</span> <Icon name="menu" />
          </button>
        )}
        <small>{anyUnplaced ? "Dashed: not yet placed" : `1 hex = ${view.hex_size} ${view.unit}`}</small>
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
