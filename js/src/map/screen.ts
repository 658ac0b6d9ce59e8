import type { Broadcast } from "../players/broadcast";
import type { Desk } from "../shared/desk";

/** The script of the players' window, put here by the build. */
declare const PLAYERS_SCRIPT: string;

/**
 * Feeds the players' window, which needs no server: it is a Blob page that listens on a BroadcastChannel.
 * It calls out every so often, so that it is found again after a page reload or a kernel restart.
 */
export class PlayersScreen {
  private channel: BroadcastChannel;
  private name: string;
  private page = "";

  constructor(
    private desk: Desk,
    game: string,
  ) {
    this.name = `rmwidgets-${game}`;
    this.channel = new BroadcastChannel(this.name);
    this.channel.onmessage = ({ data }: MessageEvent<Broadcast>) => {
      if (data.kind !== "hello") return;
      if (!desk.model.get("_watched")) this.watch();
      else if (data.empty) this.everything();
    };
    desk.model.on("change:_players", this.view);
    desk.model.on("change:_players_picture", this.picture);
  }

  private watch(): void {
    this.desk.model.set("_watched", true);
    this.desk.model.save_changes();
  }

  private post(message: Broadcast): void {
    this.channel.postMessage(message);
  }

  private view = () => this.post({ kind: "view", json: this.desk.model.get("_players") });

  private picture = () => {
    const data = this.desk.model.get("_players_picture");
    // A DataView would take the whole kernel message along with it.
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
    this.post({ kind: "picture", bytes });
  };

  private everything(): void {
    this.view();
    this.picture();
  }

  /** The page itself, which the GM can also look at in place of the map. */
  get address(): string {
    const page = `<!doctype html><meta charset="utf-8"><title>Players</title><body data-channel="${this.name}">
      <script>${PLAYERS_SCRIPT}</script>`;
    this.page ||= URL.createObjectURL(new Blob([page], { type: "text/html" }));
    return this.page;
  }

  open(): void {
    const opened = window.open(this.address, this.name, "popup,width=1280,height=720");
    if (opened) this.watch();
    else
      this.desk.shared.line.complain("The browser blocked the players' window. Allow pop-ups for this page.");
  }

  close(): void {
    this.desk.model.off("change:_players", this.view);
    this.desk.model.off("change:_players_picture", this.picture);
    this.channel.close();
  }
}
