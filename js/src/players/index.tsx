// The players' window. It only draws: all that it is sent has had the secrets taken out in Python.
import type { Broadcast } from "./broadcast";
import { Display } from "./Display";
import style from "./players.css";

const HELLO_MS = 1500;
const LOST = "This window has lost its game. In the console, press Players.";

document.head.appendChild(document.createElement("style")).textContent = style;
const display = new Display(document.body);
const channel = new BroadcastChannel(document.body.dataset.channel ?? "");
let unanswered = 0;

channel.onmessage = ({ data }: MessageEvent<Broadcast>) => {
  if (data.kind === "hello") return;
  unanswered = 0;
  display.say("");
  if (data.kind === "view" && data.json) display.show(JSON.parse(data.json));
  if (data.kind === "picture") void display.map.stage.setPicture(data.bytes);
  if (data.kind === "shown") display.showPicture(data.bytes);
  if (data.kind === "point") display.map.stage.pointAt(data.at);
  if (data.kind === "look") display.map.lookAt(data.box);
};

function hello(): void {
  if (++unanswered > 3) display.say(LOST);
  channel.postMessage({ kind: "hello", empty: display.empty || unanswered > 1 } satisfies Broadcast);
}
hello();
setInterval(hello, HELLO_MS);
