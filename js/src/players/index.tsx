// The players' window. It only draws: all that it is sent has had the secrets taken out in Python.
import { render } from "preact";
import type { Veil } from "../map/fog";
import { Stage } from "../map/stage";
import { SIDE_COLORS } from "../map/tokens";
import type { PlayersView } from "../wire.generated";
import type { Broadcast } from "./broadcast";
import style from "./players.css";

const PALETTE = { paper: "#e9dfc8", ink: "#2a2118", surround: "#000" };
const DIM = "#00000080";

/** What is out of sight is dimmed, and what is unexplored is black. */
function veils({ fog: rows, explored = [], in_sight: inSight }: PlayersView): Veil[] {
  if (!rows) return [];
  const dimmed: Record<string, string> = inSight ? { " ": DIM, ".": DIM } : { ".": DIM };
  return [
    { rows, shades: dimmed, clear: inSight ?? [] },
    { rows, shades: { " ": "#000" }, clear: explored },
  ];
}

function Panel({ view }: { view: PlayersView }) {
  return (
    <>
      <h1>
        {view.time || `Round ${view.round}`} <small>{view.phase}</small>
      </h1>
      <ol>
        {view.order.map((each) => (
          <li key={each.name} aria-current={each.acting} style={{ borderColor: SIDE_COLORS[each.side % 4] }}>
            <b>{each.name}</b> <span>{each.health}</span>
          </li>
        ))}
      </ol>
      {view.note && <blockquote class="note">{view.note}</blockquote>}
      {view.critical && (
        <blockquote>
          <small>{view.critical[0]}</small>
          {view.critical[1]}
        </blockquote>
      )}
    </>
  );
}

const add = <Tag extends keyof HTMLElementTagNameMap>(tag: Tag) =>
  document.body.appendChild(document.createElement(tag));
add("style").textContent = style;
const stage = new Stage(add("canvas"), () => PALETTE);
const panel = add("aside");
panel.textContent = "Waiting for the GM's map…";
stage.movedByUser = true;
document.body.ondblclick = () => void document.documentElement.requestFullscreen();

let shown: PlayersView | undefined;
function frame(): void {
  if (!shown) return;
  const { ground, camera } = stage;
  camera.frame(
    shown.focus.length ? ground.layout.around(shown.focus, 1.5) : ground.bounds,
    90 / ground.layout.width,
  );
  stage.movedByUser = true;
  stage.redraw();
}
new ResizeObserver(frame).observe(stage.canvas);

const channel = new BroadcastChannel(document.body.dataset.channel ?? "");
channel.onmessage = ({ data }: MessageEvent<Broadcast>) => {
  if (data.kind === "picture") void stage.setPicture(data.bytes);
  if (data.kind !== "view" || !data.json) return;
  const view: PlayersView = JSON.parse(data.json);
  if (!shown) panel.textContent = "";
  shown = view;
  document.body.classList.toggle("curtain", Boolean(view.curtain));
  stage.pieces = view.pieces;
  stage.setGround(view.ground);
  stage.setFog(veils(view));
  frame();
  render(view.curtain ? <p>The curtain is drawn.</p> : <Panel view={view} />, panel);
};
const hello = () => channel.postMessage({ kind: "hello", empty: !shown } satisfies Broadcast);
hello();
setInterval(hello, 1500);
