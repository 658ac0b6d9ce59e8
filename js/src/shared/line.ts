import type { Message, Reply } from "../wire.generated";

export type Command = Omit<Message, "id" | "seen">;

/** How one widget reaches its kernel. */
export interface Wire {
  post(message: Message): void;
  revision(): number;
  kernelBusy(): boolean;
}

interface Call {
  message: Message;
  wire: Wire;
  guarded: boolean;
  settle(reply: Reply): void;
}

/** These mean different things at different moments, so they name the revision that they were meant for. */
const GUARDED = new Set(["answer", "next", "end_round", "undo", "redo", "drop"]);
const PATIENCE_MS = 2000;

/**
 * Commands go to the kernel one at a time, in the order given, so that typing ahead loses nothing.
 * The widgets of a console share one line.
 */
export class Line {
  error = "";
  /** If the error is only a cost, this gives the command again with the GM's consent. */
  confirm?: () => void;
  notice = "";
  silence: "" | "busy" | "gone" = "";
  readonly listeners = new Set<() => void>();
  private calls: Call[] = [];
  private revision = 0;
  private timer = 0;
  private held = new Set<() => void>();

  /** What has been typed and not yet answered. */
  get typed(): string[] {
    return this.calls.filter((call) => call.message.do === "answer").map((call) => spoken(call.message));
  }

  send(wire: Wire, command: Command): Promise<Reply> {
    return new Promise((settle) => {
      const message = { ...command, id: Math.random().toString(36).slice(2) };
      this.calls.push({ message, wire, guarded: GUARDED.has(command.do), settle });
      if (this.calls.length === 1) this.post(Math.max(wire.revision(), this.revision));
      if (this.calls.length > 1 || this.error || this.notice) this.complain("");
    });
  }

  /** The views that a command changes come one by one. Held until its reply, they cost one frame, not four. */
  together(draw: () => void): void {
    if (this.calls.length && !this.silence) this.held.add(draw);
    else draw();
  }

  private release(): void {
    for (const draw of this.held) draw();
    this.held.clear();
  }

  receive(reply: Reply): void {
    const call = this.calls[0];
    if (call?.message.id !== reply.id) return;
    clearInterval(this.timer);
    const changed = this.silence || this.calls.length > 1;
    this.calls.shift();
    this.revision = reply.revision;
    this.silence = "";
    this.release();
    call.settle(reply);
    if (reply.error) this.fail(reply, call);
    else if (reply.notice) this.tell(reply.notice);
    else if (changed) this.redraw();
    this.post(reply.revision);
  }

  complain(error: string): void {
    this.error = error;
    this.confirm = undefined;
    this.tell("");
  }

  private tell(notice: string): void {
    this.notice = notice;
    this.redraw();
  }

  private redraw(): void {
    for (const listener of this.listeners) listener();
  }

  /** What was typed after a mistake would answer the wrong question, so it is handed back. */
  private fail(reply: Reply, { wire, message }: Call): void {
    const unsent = this.typed.join(" ");
    for (const call of this.calls.filter((each) => each.guarded)) call.settle({ ...reply, data: "unsent" });
    this.calls = this.calls.filter((each) => !each.guarded);
    this.complain(unsent ? `${reply.error} Typed after it, and not sent: ${unsent}` : (reply.error ?? ""));
    const { confirm } = reply;
    if (!confirm) return;
    this.confirm = () => void this.send(wire, { do: message.do, args: { ...message.args, [confirm]: true } });
    this.redraw();
  }

  private post(seen: number): void {
    const call = this.calls[0];
    if (!call) return;
    this.timer = window.setInterval(() => {
      this.silence = call.wire.kernelBusy() ? "busy" : "gone";
      this.release();
      this.redraw();
    }, PATIENCE_MS);
    try {
      call.wire.post(call.guarded ? { ...call.message, seen } : call.message);
    } catch {
      // A dead kernel's channel throws. The timer reports it.
    }
  }
}

function spoken(message: Message): string {
  const typed = message.rolls?.[0];
  return `${typeof typed === "string" ? typed : ""}⏎`;
}
