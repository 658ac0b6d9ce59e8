import { useLayoutEffect } from "preact/hooks";
import { preventFling } from "../map/gestures";
import type { WidgetHost } from "../shared/WidgetHost";

const PANES = { roster: "the order of play", pane: "the roller" };
const [LEAST, STEP, NARROW] = [200, 20, 780];

type Pane = keyof typeof PANES;

/** The handles between the console's panes. Widths are shares of the console, and the browser remembers them. */
export function Dividers({ host }: { host: WidgetHost }) {
  const { container } = host;
  const widthOf = (pane: Pane) =>
    container.querySelector<HTMLElement>(pane === "roster" ? ".rm-roster" : ".rm-roller")?.offsetWidth ??
    LEAST;
  const apply = (pane: Pane) =>
    container.style.setProperty(`--rm-${pane}`, localStorage.getItem(`rmwidgets ${pane}`));
  const resize = (pane: Pane, width?: number) => {
    const most = container.clientWidth - widthOf(pane === "roster" ? "pane" : "roster") - LEAST;
    const share = (100 * Math.max(LEAST, Math.min(most, width ?? 0))) / container.clientWidth;
    if (width === undefined) localStorage.removeItem(`rmwidgets ${pane}`);
    else localStorage.setItem(`rmwidgets ${pane}`, `${share.toFixed(1)}%`);
    apply(pane);
  };
  useLayoutEffect(() => {
    apply("roster");
    apply("pane");
    // An element cannot ask a container query about its own width.
    const watcher = new ResizeObserver(() =>
      container.classList.toggle("rm-narrow", container.clientWidth < NARROW),
    );
    watcher.observe(container);
    return () => watcher.disconnect();
  }, [container]);
  const drag = (pane: Pane, { currentTarget, clientX, pointerId }: PointerEvent) => {
    const [handle, width] = [currentTarget as HTMLElement, widthOf(pane)];
    handle.setPointerCapture(pointerId);
    handle.onpointermove = (event) => resize(pane, width + clientX - event.clientX);
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
    };
  };
  const nudge = (pane: Pane, event: KeyboardEvent) => {
    const by = { ArrowLeft: STEP, ArrowRight: -STEP }[event.key];
    if (by) resize(pane, widthOf(pane) + by);
  };
  return (
    <>
      {(Object.keys(PANES) as Pane[]).map((pane) => (
        <button
          key={pane}
          type="button"
          class="rm-divider"
          data-repeats
          style={{ gridArea: pane }}
          aria-label={`Resize ${PANES[pane]}`}
          title="Drag to resize. A double click puts it back."
          onPointerDown={(event) => drag(pane, event)}
          onTouchMove={preventFling}
          onKeyDown={(event) => nudge(pane, event)}
          onDblClick={() => resize(pane)}
        />
      ))}
    </>
  );
}
