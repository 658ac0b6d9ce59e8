import { useLayoutEffect, useState } from "preact/hooks";
import { Icon, IconButton } from "../shared/Icon";
import { choosePicture } from "../shared/upload";
import type { MapView } from "../wire.generated";
import type { PlayersScreen } from "./PlayersScreen";
import type { ToolContext } from "./tools";

interface Props {
  context: ToolContext;
  screen: PlayersScreen;
  view: MapView;
  peeking: boolean;
  setPeeking(on: boolean): void;
}

/** The GM's buttons for the players' screen. */
export function PlayersTools({ context: { host, stage }, screen, view, peeking, setPeeking }: Props) {
  const [leading, setLeading] = useState(false);
  useLayoutEffect(() => {
    stage.afterDraw = () => screen.lookAt(leading ? stage.camera.box : undefined);
    stage.redraw();
  }, [stage, screen, leading]);
  const curtain = Boolean(view.frame.curtain);
  return (
    <div class="rm-tools rm-players-tools">
      <button type="button" title="Open a window for the players' display" onClick={() => screen.open()}>
        <Icon name="screen" />
        Players
      </button>
      <IconButton
        icon="eye"
        label="Their view"
        hint="See what the players see."
        pressed={peeking}
        onClick={() => setPeeking(!peeking)}
      />
      <IconButton
        icon="lead"
        label="Lead"
        hint="Their screen pans and zooms with yours."
        pressed={leading}
        onClick={() => setLeading(!leading)}
      />
      <IconButton
        icon="picture"
        label="Picture"
        hint={view.showing ? "Put it away." : "Show the players a picture."}
        pressed={Boolean(view.showing)}
        onClick={() => (view.showing ? host.send("show_picture") : choosePicture(host))}
      />
      <IconButton
        icon="curtain"
        label="Curtain"
        hint="Cover the players' screen."
        pressed={curtain}
        onClick={() => host.send("curtain", { drawn: !curtain })}
      />
    </div>
  );
}
