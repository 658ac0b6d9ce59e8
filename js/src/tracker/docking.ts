import { useLayoutEffect } from "preact/hooks";
import type { WidgetHost } from "../shared/WidgetHost";

interface Manager {
  get_model(id: string): Promise<{ close(commClosed: boolean): unknown }>;
}
type Docked = HTMLElement & { dockOf?: { manager: unknown; id(): string } };

/** Returns what Dock does. A dock that a restarted kernel has left behind is replaced by a live one. */
export function useDock({ model, container, inConsole }: WidgetHost): () => void {
  const dock = () => {
    model.set("_docks", model.get("_docks") + 1);
    model.save_changes();
  };
  useLayoutEffect(() => {
    const manager = model.widget_manager as unknown as Manager;
    (container as Docked).dockOf = { manager, id: () => model.get("_dock") };
    if (!inConsole || model.get("_docks")) return;
    for (const { dockOf } of document.querySelectorAll<Docked>(
      ".rm-console.jupyter-widgets-disconnected:not(.jp-Notebook *)",
    )) {
      if (dockOf?.manager !== manager) continue;
      void manager.get_model(dockOf.id()).then((stale) => stale.close(true));
      dock();
    }
  }, [container]);
  return dock;
}
