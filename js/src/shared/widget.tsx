import type { AnyWidget } from "@anywidget/types";
import { type ComponentType, render } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Frame } from "../wire.generated";
import { chordOf, isForBrowser } from "./keys";
import { Host, type Model, WidgetHost } from "./WidgetHost";

export interface Props<View> {
  host: WidgetHost;
  view: View;
  selected: string | null;
}

/** An anywidget that draws `App` whenever its view or its selection changes. */
export function widget<View extends { frame: Frame }>(
  name: string,
  App: ComponentType<Props<View>>,
): AnyWidget {
  return {
    render({ model, el }) {
      const root = el.appendChild(document.createElement("div"));
      // The classes keep MathJax away from dollar signs in the GM's text.
      root.className = `rm-widget rm-${name} tex2jax_ignore mathjax_ignore`;
      root.tabIndex = 0;
      root.role = "group";
      root.ariaLabel = name;
      el.classList.add("rm-mount");
      const host = new WidgetHost(model as Model, root, name);
      guardKeys(host);
      guardClicks(host);

      let view: View;
      const draw = () => {
        const focused = document.activeElement;
        const app = <App host={host} view={view} selected={host.model.get("selected")} />;
        render(<Host.Provider value={host}>{app}</Host.Provider>, root);
        // If the control that had the focus is gone, the next key would go to the notebook.
        if (focused && !focused.isConnected && document.activeElement === document.body)
          root.focus({ preventScroll: true });
      };
      const update = () => {
        view = host.view<View>();
        draw();
      };
      // A reply is handled after the change of view that arrived in the same message.
      const receive = (json: string) => queueMicrotask(() => host.shared.queue.receive(JSON.parse(json)));
      const relay = () => {
        const { views, drawers } = host.shared;
        for (const line of new TextDecoder().decode(host.model.get("_relayed")).split("\n")) {
          const [whose, json] = [line.slice(0, line.indexOf(" ")), line.slice(line.indexOf(" ") + 1)];
          if (!whose || views.get(whose) === json) continue;
          views.set(whose, json);
          if (whose === "reply") receive(json);
          else drawers.get(whose)?.();
        }
      };
      const listeners = Object.entries({
        _view: update,
        _reply: () => receive(host.model.get("_reply")),
        _relayed: relay,
        selected: () => view && draw(),
      });
      // A widget cannot tell whether it is in a console until it is in the page.
      const arrival = new ResizeObserver(() => {
        if (!root.isConnected) return;
        arrival.disconnect();
        host.shared.drawers.set(name, update);
        if (!host.inConsole || host.shared.views.has(name)) update();
        relay();
        for (const [trait, listener] of listeners) model.on(`change:${trait}`, listener);
      });
      arrival.observe(root);
      return () => {
        arrival.disconnect();
        for (const [trait, listener] of listeners) model.off(`change:${trait}`, listener);
        render(null, root);
      };
    },
  };
}

/** No key reaches the notebook, where `d d` would delete the cell. Ctrl+S still saves. */
function guardKeys(host: WidgetHost): void {
  const once = (event: KeyboardEvent) => {
    if (!event.repeat || event.key !== "Enter" || (event.target as Element).matches("textarea")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  host.root.addEventListener("keydown", once, true);
  host.root.addEventListener("keydown", (event) => {
    if (chordOf(event) === "^s") return;
    event.stopPropagation();
    if (event.defaultPrevented || isForBrowser(event) || ownsKey(event)) return;
    const [handlers, claims] = [
      [...host.shared.keys],
      (handler: (event: KeyboardEvent) => boolean) => handler(event),
    ];
    // Escape closes whatever is open, in every widget.
    if (event.key === "Escape" ? handlers.filter(claims).length : handlers.some(claims))
      event.preventDefault();
  });
}

/** Whether the focused control needs this key for itself. */
function ownsKey(event: KeyboardEvent): boolean {
  const [control, key] = [event.target as HTMLElement, chordOf(event)];
  if (control.matches("button, summary")) return key === "Enter" || key === " ";
  if (!control.matches("input:not([type=range]), select, textarea")) return false;
  const idle = control.matches("[data-shortcuts]") && (control as HTMLInputElement).value === "";
  if (!idle) return true;
  const takesWords = control.dataset.shortcuts === "few";
  // A mistyped critical is noticed at Apply, where u is far likelier to mean undo than to begin a word.
  const undoes = key === "u" && control.closest('[data-kind="review"]');
  return key.length === 1 && takesWords && key !== "?" && !undoes;
}

function guardClicks({ root }: WidgetHost): void {
  const onButton = (event: Event) => (event.target as HTMLElement).closest("button");
  // A clicked button does not take the focus, or the next Enter would press it again.
  root.addEventListener("mousedown", (event) => {
    if (!onButton(event)) return;
    event.preventDefault();
    // Leaving a box that saves as it changes sends what was typed, ahead of whatever the button does.
    const focused = document.activeElement;
    if (!root.contains(focused) || focused?.matches("[data-live]")) root.focus({ preventScroll: true });
  });
  // A double click acts once.
  const once = (event: MouseEvent) => {
    if (event.detail < 2 || !onButton(event)?.matches(":not([data-repeats])")) return;
    event.stopPropagation();
    event.preventDefault();
  };
  root.addEventListener("click", once, true);
  root.addEventListener("dblclick", (event) => event.stopPropagation());
}

/** Shortcuts that work wherever the focus is in the widget or its console. Return true to claim the key. */
export function useKeys(host: WidgetHost, handler: (event: KeyboardEvent) => boolean): void {
  const latest = useRef(handler);
  latest.current = handler;
  useLayoutEffect(() => {
    const { keys } = host.shared;
    const listener = (event: KeyboardEvent) => latest.current(event);
    keys.add(listener);
    return () => void keys.delete(listener);
  }, [host]);
}

/** The value of a trait that holds JSON and seldom changes. It is read again only when it has. */
export function useTrait<T>({ model }: WidgetHost, trait: "_faces" | "_evening" | "_seats"): T {
  const [, redraw] = useState("");
  const json = model.get(trait);
  useLayoutEffect(() => {
    const changed = () => redraw(model.get(trait));
    model.on(`change:${trait}`, changed);
    return () => model.off(`change:${trait}`, changed);
  }, [model, trait]);
  return useMemo(() => JSON.parse(json), [json]);
}
