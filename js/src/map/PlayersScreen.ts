import type { Broadcast } from "../players/broadcast";
import type { WidgetHost } from "../shared/WidgetHost";
import type { Box, Point } from "./layout";

/** The script of the players' window, put here by the build. */
declare const PLAYERS_SCRIPT: string;

/** The key under which this tab remembers that it has opened a window. */
const OPENED = "rmwidgets players";
const PATIENCE_MS = 4000;

/**
 * Feeds the players' window, which needs no server: it is a Blob page that listens on a BroadcastChannel.
 * The window says hello at intervals, so that it is found again after a page reload or a kernel restart.
 */
export class PlayersScreen {
  private channel: BroadcastChannel;
  private name: string;
  private page = "";
  private box?: Box;
  private timer = 0;
  private feeds = {
    _players: () => this.post({ kind: "view", json: this.host.model.get("_players") }),
    _players_picture: () => this.post({ kind: "picture", bytes: this.bytes("_players_picture") }),
    _shown_picture: () => this.post({ kind: "shown", bytes: this.bytes("_shown_picture") }),
  };

  constructor(
    private host: WidgetHost,
    game: string,
    playing: boolean,
  ) {
    this.name = `rmwidgets-${game}`;
    this.channel = new BroadcastChannel(this.name);
    this.channel.onmessage = ({ data }: MessageEvent<Broadcast>) => {
      if (data.kind !== "hello") return;
      clearTimeout(this.timer);
      this.post({ kind: "here" });
      if (!host.model.get("_watched")) this.watch();
      else if (data.empty) for (const feed of Object.values(this.feeds)) feed();
      if (data.empty) this.post({ kind: "look", box: this.box });
    };
    for (const [trait, feed] of Object.entries(this.feeds)) host.model.on(`change:${trait}`, feed);
    if (playing && sessionStorage.getItem(OPENED))
      this.timer = window.setTimeout(() => this.sayItIsLost(), PATIENCE_MS);
  }

  private sayItIsLost(): void {
    sessionStorage.removeItem(OPENED);
    this.host.shared.queue.showNotice("No players' window is showing this game. Press Players to open one.");
  }

  private watch(): void {
    this.host.model.set("_watched", true);
    this.host.model.save_changes();
  }

  private post(message: Broadcast): void {
    this.channel.postMessage(message);
  }

  /** A copy, since a DataView would take the whole kernel message along with it. */
  private bytes(trait: "_players_picture" | "_shown_picture"): Uint8Array {
    const data = this.host.model.get(trait);
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
  }

  point(at: Point): void {
    this.post({ kind: "point", at });
  }

  /** Show this part of the map, or with none, go back to following the action. */
  lookAt(box?: Box): void {
    if (String(box) !== String(this.box)) this.post({ kind: "look", box });
    this.box = box;
  }

  /** The page itself, which the GM can also look at in place of the map. */
  get address(): string {
    const page = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Players</title>
      <body data-channel="${this.name}"><script>${PLAYERS_SCRIPT}</script>`;
    this.page ||= URL.createObjectURL(new Blob([page], { type: "text/html" }));
    return this.page;
  }

  open(): void {
    // Every game's window has one name, so that a new game takes over the window of the last.
    const opened = window.open(this.address, "rmwidgets-players", "popup,width=1280,height=720");
    const blocked = "The browser blocked the players' window. Allow pop-ups for this page.";
    this.host.shared.queue.showError(opened ? "" : blocked);
    if (!opened) return;
    sessionStorage.setItem(OPENED, "yes");
    this.watch();
  }

  close(): void {
    clearTimeout(this.timer);
    for (const [trait, feed] of Object.entries(this.feeds)) this.host.model.off(`change:${trait}`, feed);
    this.channel.close();
  }
}
