import type { AnyModel } from "@anywidget/types";
import type { Reply } from "../wire.generated";
import { type Command, Line, type Wire } from "./line";

export type Model = AnyModel<{
  selected: string | null;
  target: string | null;
  _view: string;
  _reply: string;
  // The tracker's alone.
  _evening: string;
  // The sheet's alone.
  _covered: boolean;
  _page: string;
  // The map's alone.
  _ground: string;
  _picture: DataView;
  _watched: boolean;
  _players: string;
  _players_picture: DataView;
}>;
export type Choice = "selected" | "target";

/** What the widgets of one console have in common. Each is its own bundle, so it lives in the page. */
export interface Shared {
  line: Line;
  keys: Set<(event: KeyboardEvent) => boolean>;
  /** Asks the roller to take the keyboard. */
  home?: () => void;
  /** Tells the sheet that it has been covered or uncovered. */
  onFlip?: () => void;
}

type Host = HTMLElement & { rmwidgets?: Shared };

/** One widget's place in the page: its kernel, its selection, and its neighbours in a console. */
export class Desk implements Wire {
  private seen = 0;

  constructor(
    readonly model: Model,
    readonly root: HTMLElement,
  ) {}

  /** The console, or the widget itself if it stands alone. Not known until it is in the page. */
  get host(): Host {
    return this.root.closest<HTMLElement>(".rm-console") ?? this.root;
  }

  get docked(): boolean {
    return this.host !== this.root;
  }

  get shared(): Shared {
    this.host.rmwidgets ??= { line: new Line(), keys: new Set() };
    return this.host.rmwidgets;
  }

  view<View extends { frame: { revision: number } }>(): View {
    const view: View = JSON.parse(this.model.get("_view"));
    this.seen = view.frame.revision;
    return view;
  }

  send(action: string, args: Command["args"] = {}, rest: Partial<Command> = {}): Promise<Reply> {
    return this.shared.line.send(this, { do: action, args, ...rest });
  }

  choose(trait: Choice, name: string | null): void {
    if (this.model.get(trait) === name) return;
    this.model.set(trait, name);
    // A target is somebody's, and must not pass to whoever is selected next.
    if (trait === "selected") this.model.set("target", null);
    this.model.save_changes();
  }

  /** Make a combatant the target of another. */
  aim(who: string | undefined, target: string): void {
    this.choose("target", target);
    if (who && who !== target) void this.send("declare", { who, target });
  }

  /** In a console the sheet and the roller share a pane. */
  showSheet(show: boolean): void {
    if (!this.docked || this.host.matches(".rm-sheet-up") === show) return;
    this.host.classList.toggle("rm-sheet-up", show);
    this.shared.onFlip?.();
  }

  goHome(): void {
    this.showSheet(false);
    if (this.shared.home) this.shared.home();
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
