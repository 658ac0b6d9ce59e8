import { render } from "preact";
import type { PlayersView } from "../wire.generated";
import { Order, Words } from "./Order";
import { PartyMap } from "./PartyMap";

/** The players' big screen: the map or a picture, what is read out, and the order of play. */
export class Display {
  readonly map: PartyMap;
  empty = true;
  private words: HTMLElement;
  private order: HTMLElement;
  private picture: HTMLImageElement;
  private notice: HTMLElement;

  constructor(private body: HTMLElement) {
    const add = <Tag extends keyof HTMLElementTagNameMap>(tag: Tag, more: object = {}) =>
      body.appendChild(Object.assign(document.createElement(tag), more));
    body.classList.add("display");
    this.map = new PartyMap(add("canvas", { role: "img", ariaLabel: "The map" }), 16);
    this.picture = add("img", { alt: "A picture from the GM", hidden: true });
    this.words = add("footer");
    this.order = add("aside");
    this.notice = add("p", { role: "status", textContent: "Waiting for the GM's map…" });
    body.ondblclick = () => void document.documentElement.requestFullscreen();
  }

  show(view: PlayersView): void {
    this.empty = false;
    this.body.classList.toggle("curtain", Boolean(view.curtain));
    this.map.show(view);
    render(view.curtain ? <p>The curtain is drawn.</p> : <Order view={view} />, this.order);
    render(<Words view={view} />, this.words);
  }

  showPicture(bytes: Uint8Array): void {
    URL.revokeObjectURL(this.picture.src);
    this.picture.hidden = !bytes.length;
    if (bytes.length) this.picture.src = URL.createObjectURL(new Blob([bytes as BlobPart]));
  }

  say(notice: string): void {
    this.notice.textContent = notice;
  }
}
