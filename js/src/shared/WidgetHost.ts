import type { AnyModel } from "@anywidget/types";
import { createContext } from "preact";
import type { Reply } from "../wire.generated";
import { type Command, CommandQueue, type KernelLink } from "./CommandQueue";

export type Model = AnyModel<{
  selected: string | null;
  target: string | null;
  _view: string;
  _reply: string;
  _relayed: DataView;
  _faces: string;
  // Only the tracker has these.
  _evening: string;
  _docks: number;
  _dock: string;
  _seats: string;
  // Only the sheet has these.
  _covered: boolean;
  _page: string;
  // Only the map has these.
  _ground: string;
  _picture: DataView;
  _dormant: string;
  _explored: string;
  _watched: boolean;
  _players: string;
  _players_picture: DataView;
  _shown_picture: DataView;
}>;
export type SelectionTrait = "selected" | "target";

/** State that a console's widgets share. Each widget is a separate bundle, so it is kept on a DOM element. */
export interface ConsoleState {
  queue: CommandQueue;
  keys: Set<(event: KeyboardEvent) => boolean>;
  /** The latest view of each widget, and what draws it. */
  views: Map<string, string>;
  drawers: Map<string, () => void>;
  /** Moves the focus to the roller's input box. */
  focusPrompt?: () => void;
  /** Tells the sheet that it has been covered or uncovered. */
  onSheetToggle?: () => void;
}

/** What a form needs of the page that it is on, which may be a widget or a player's seat. */
export type FormHost = Pick<WidgetHost, "send" | "root" | "focusPrompt">;

export const Host = createContext<WidgetHost | undefined>(undefined);

type Container = HTMLElement & { rmwidgets?: ConsoleState };

/** What a widget uses to reach its kernel, its selection and the other widgets of its console. */
export class WidgetHost implements KernelLink {
  private seen = 0;

  constructor(
    readonly model: Model,
    readonly root: HTMLElement,
    private name: string,
  ) {}

  /** The console's element, or the widget's own if it stands alone. It is valid once the widget is in the page. */
  get container(): Container {
    return this.root.closest<HTMLElement>(".rm-console") ?? this.root;
  }

  get inConsole(): boolean {
    return this.container !== this.root;
  }

  get shared(): ConsoleState {
    this.container.rmwidgets ??= {
      queue: new CommandQueue(),
      keys: new Set(),
      views: new Map(),
      drawers: new Map(),
    };
    return this.container.rmwidgets;
  }

  view<View extends { frame: { revision: number } }>(): View {
    const view: View = JSON.parse(this.shared.views.get(this.name) ?? this.model.get("_view"));
    this.seen = view.frame.revision;
    return view;
  }

  send(action: string, args: Command["args"] = {}, rest: Partial<Command> = {}): Promise<Reply> {
    return this.shared.queue.send(this, { do: action, args, ...rest });
  }

  choose(trait: SelectionTrait, name: string | null): void {
    if (this.model.get(trait) === name) return;
    this.model.set(trait, name);
    // The target belongs to the selected combatant, so a new selection clears it.
    if (trait === "selected") this.model.set("target", null);
    this.model.save_changes();
  }

  /** Make a combatant the target of another. */
  setTarget(who: string | undefined, target: string): void {
    this.choose("target", target);
    if (who && who !== target) void this.send("declare", { who, target });
  }

  /** In a console the sheet and the roller share a pane. */
  showSheet(show: boolean): void {
    if (!this.inConsole || this.container.matches(".rm-sheet-up") === show) return;
    this.container.classList.toggle("rm-sheet-up", show);
    this.shared.onSheetToggle?.();
  }

  focusPrompt(): void {
    this.showSheet(false);
    if (this.shared.focusPrompt) this.shared.focusPrompt();
    else this.root.focus({ preventScroll: true });
  }

  post(message: object): void {
    this.model.send(message);
  }

  revision(): number {
    return this.seen;
  }

  kernelBusy(): boolean {
    const manager = this.model.widget_manager as { kernel?: { status?: string } } | undefined;
    return manager?.kernel?.status === "busy";
  }
}
