import type { Message, Reply } from "../wire.generated";

export type Command = Omit<Message, "id" | "seen">;

/** How one widget reaches its kernel. */
export interface KernelLink {
  post(message: Message): void;
  revision(): number;
  kernelBusy(): boolean;
}

interface QueuedCommand {
  message: Message;
  link: KernelLink;
  needsRevision: boolean;
  settle(reply: Reply): void;
}

/** These commands depend on the game's state, so each carries the revision that the GM saw when giving it. */
const NEEDS_REVISION = new Set(["answer", "next", "end_round", "undo", "redo", "drop"]);
const REPLY_TIMEOUT_MS = 2000;

/**
 * Commands go to the kernel one at a time, in the order given, so that typing ahead loses nothing.
 * The widgets of a console share one queue.
 */
export class CommandQueue {
  error = "";
  /** Set when the failed command only needs confirming. Calling it sends the command again, confirmed. */
  confirm?: () => void;
  notice = "";
  stalled: "" | "busy" | "gone" = "";
  readonly listeners = new Set<() => void>();
  private calls: QueuedCommand[] = [];
  private revision = 0;
  private timer = 0;

  get waiting(): boolean {
    return this.calls.length > 0 && !this.stalled;
  }

  /** What has been typed and not yet answered. */
  get typed(): string[] {
    return this.calls.filter((call) => call.message.do === "answer").map((call) => typedText(call.message));
  }

  send(link: KernelLink, command: Command): Promise<Reply> {
    return new Promise((settle) => {
      const message = { ...command, id: Math.random().toString(36).slice(2) };
      this.calls.push({ message, link, needsRevision: NEEDS_REVISION.has(command.do), settle });
      if (this.calls.length === 1) this.post(Math.max(link.revision(), this.revision));
      if (this.calls.length > 1 || this.error || this.notice) this.showError("");
    });
  }

  receive(reply: Reply): void {
    const call = this.calls[0];
    if (call?.message.id !== reply.id) return;
    clearInterval(this.timer);
    const changed = this.stalled || this.calls.length > 1;
    this.calls.shift();
    this.revision = reply.revision;
    this.stalled = "";
    call.settle(reply);
    if (reply.error) this.fail(reply, call);
    else if (reply.notice) this.showNotice(reply.notice);
    else if (changed) this.redraw();
    this.post(reply.revision);
  }

  showError(error: string): void {
    this.error = error;
    this.confirm = undefined;
    this.showNotice("");
  }

  showNotice(notice: string): void {
    this.notice = notice;
    this.redraw();
  }

  private redraw(): void {
    for (const listener of this.listeners) listener();
  }

  /** Input queued behind a failed command would answer the wrong question, so it is dropped and reported. */
  private fail(reply: Reply, { link, message }: QueuedCommand): void {
    const unsent = this.typed.join(" ");
    for (const call of this.calls.filter((each) => each.needsRevision))
      call.settle({ ...reply, data: "unsent" });
    this.calls = this.calls.filter((each) => !each.needsRevision);
    this.showError(unsent ? `${reply.error} Typed after it, and not sent: ${unsent}` : (reply.error ?? ""));
    const { confirm } = reply;
    if (!confirm) return;
    this.confirm = () => void this.send(link, { do: message.do, args: { ...message.args, [confirm]: true } });
    this.redraw();
  }

  private post(seen: number): void {
    const call = this.calls[0];
    if (!call) return;
    this.timer = window.setInterval(() => {
      this.stalled = call.link.kernelBusy() ? "busy" : "gone";
      this.redraw();
    }, REPLY_TIMEOUT_MS);
    try {
      call.link.post(call.needsRevision ? { ...call.message, seen } : call.message);
    } catch {
      // A dead kernel's channel throws. The timer reports it.
    }
  }
}

function typedText(message: Message): string {
  const typed = message.rolls?.[0];
  return `${typeof typed === "string" ? typed : ""}⏎`;
}
