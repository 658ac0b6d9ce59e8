import type { Reply, SeatMessage, SeatUpdate } from "../wire.generated";

export type Standing = "connecting" | "here" | "lost" | "refused" | "replaced";

export interface Listener {
  update(update: SeatUpdate): void;
  picture(kind: "map" | "shown", bytes: Uint8Array): void;
  standing(standing: Standing): void;
}

const [PING_MS, PATIENCE_MS, WAKING_MS, RETRY_MS, STALE_MS] = [8000, 18_000, 2000, 1500, 60_000];
const FINAL: Record<number, Standing> = { 4403: "refused", 4409: "replaced" };
/** After these the server would only refuse the same messages again. */
const TOO_MUCH = [1007, 1009, 4429];

/** The socket to the GM's kernel. It comes back by itself, and sends again whatever had no reply. */
export class Connection {
  private socket?: WebSocket;
  private unanswered = new Map<string, { text: string; at: number; settle(reply: Reply): void }>();
  private timer = 0;

  constructor(
    private tokens: string[],
    private listener: Listener,
  ) {
    this.open();
    setInterval(() => this.check(), PING_MS);
    // A phone that wakes up may hold a socket that only looks open.
    document.addEventListener("visibilitychange", () => document.hidden || this.check(WAKING_MS));
    addEventListener("online", () => this.check(WAKING_MS));
  }

  open(): void {
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    this.socket = socket;
    this.expectWithin(PATIENCE_MS);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      socket.send(JSON.stringify({ tokens: this.tokens }));
      this.giveUp(Date.now() - STALE_MS);
      for (const { text } of this.unanswered.values()) socket.send(text);
    };
    socket.onmessage = ({ data }) => this.receive(data);
    socket.onclose = ({ code }) => this.drop(code);
  }

  send(message: Omit<SeatMessage, "id">): Promise<Reply> {
    // A page on plain HTTP has no crypto.randomUUID.
    const id = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
    const text = JSON.stringify({ ...message, id });
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(text);
    return new Promise((settle) => this.unanswered.set(id, { text, at: Date.now(), settle }));
  }

  private receive(data: string | ArrayBuffer): void {
    clearTimeout(this.timer);
    this.timer = 0;
    if (typeof data !== "string") {
      const bytes = new Uint8Array(data);
      this.listener.picture(bytes[0] === "m".charCodeAt(0) ? "map" : "shown", bytes.subarray(1));
      return;
    }
    const { reply, ...update }: SeatUpdate = JSON.parse(data);
    if (reply) {
      this.unanswered.get(reply.id)?.settle(reply);
      this.unanswered.delete(reply.id);
      return;
    }
    // The first update of a connection has the role, and pictures follow if there are any.
    if (update.role) {
      this.listener.picture("shown", new Uint8Array());
      this.listener.standing("here");
    }
    this.listener.update(update);
  }

  private check(patience = PATIENCE_MS): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify({ id: "ping", do: "ping" }));
    if (!this.timer || patience < PATIENCE_MS) this.expectWithin(patience);
  }

  private expectWithin(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.drop(), milliseconds);
  }

  private drop(code = 0): void {
    if (this.socket) Object.assign(this.socket, { onclose: null, onmessage: null }).close();
    this.socket = undefined;
    clearTimeout(this.timer);
    this.listener.standing(FINAL[code] ?? "lost");
    if (FINAL[code] || TOO_MUCH.includes(code)) this.giveUp(Number.POSITIVE_INFINITY);
    if (!FINAL[code]) this.timer = window.setTimeout(() => this.open(), RETRY_MS);
  }

  /** What was sent long ago is not sent again, since the game will have moved on. */
  private giveUp(before: number): void {
    for (const [id, { at, settle }] of this.unanswered) {
      if (at >= before) continue;
      this.unanswered.delete(id);
      settle({ id, revision: 0, error: "That may not have reached the GM. Look, and try again." });
    }
  }
}
