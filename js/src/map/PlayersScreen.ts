import type { Broadcast } from "../players/broadcast";
import type { WidgetHost } from "../shared/WidgetHost";

/** The script of the players' window, put here by the build. */
declare const PLAYERS_SCRIPT: string;

/**
 * Feeds the players' window, which needs no server: it is a Blob page that listens on a BroadcastChannel.
 * The window says hello at intervals, so that it is found again after a page reload or a kernel restart.
 */
export class PlayersScreen {
  private channel: BroadcastChannel;
  private name: string;
  private page = "";

  constructor(
    private host: WidgetHost,
    game: string,
  ) {
    this.name = `rmwidgets-${game}`;
    this.channel = new BroadcastChannel(this.name);
    this.channel.onmessage = ({ data }: MessageEvent<Broadcast>) => {
      if (data.kind !== "hello") return;
      if (!host.model.get("_watched")) this.watch();
      else if (data.empty) this.sendAll();
    };
    host.model.on("change:_players", this.sendView);
    host.model.on("change:_players_picture", this.sendPicture);
  }

  private watch(): void {
    this.host.model.set("_watched", true);
    this.host.model.save_changes();
  }

  private post(message: Broadcast): void {
    this.channel.postMessage(message);
  }

  private sendView = () => this.post({ kind: "view", json: this.host.model.get("_players") });

  private sendPicture = () => {
    const data = this.host.model.get("_players_picture");
    // A DataView would take the whole kernel message along with it.
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
    this.post({ kind: "picture", bytes });
  };

  private sendAll(): void {
    this.sendView();
    this.sendPicture();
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
      this.host.shared.queue.showError(
        "The browser blocked the players' window. Allow pop-ups for this page.",
      );
  }

  close(): void {
    this.host.model.off("change:_players", this.sendView);
    this.host.model.off("change:_players_picture", this.sendPicture);
    this.channel.close();
  }
}
