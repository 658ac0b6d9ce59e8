import { useLayoutEffect, useState } from "preact/hooks";
import type { Ask, OwnView, Reply, SeatMessage } from "../wire.generated";

interface Props {
  me: OwnView;
  /** Whether to say whose it is, on a phone that holds several characters. */
  named: boolean;
  send(message: Omit<SeatMessage, "id">): Promise<Reply>;
}

/** What a character is asked, what it is waiting for, and what came of the last thing that it sent. */
export function Asking(props: Props) {
  const { me, named, send } = props;
  // Going up a level takes twenty rolls. Once two have come in a row, the rest can be left to the table.
  const [run, setRun] = useState({ title: "", count: 0, onward: false });
  useLayoutEffect(() => {
    const { ask } = me;
    const same = ask?.kind === "roll" && ask.title === run.title;
    if (!same) setRun({ title: ask?.title ?? "", count: 0, onward: false });
    else if (run.onward) void send({ do: "answer", name: me.name, ask: ask.key });
    else setRun({ ...run, count: run.count + 1 });
  }, [me.ask?.key, run.onward]);
  const whose = named ? `${me.name}: ` : "";
  return (
    <>
      {me.news && <p class="rm-news">{whose + me.news}</p>}
      {me.held && (
        <p class="rm-notice">
          <span>{whose + me.held}</span>
          <button type="button" onClick={() => send({ do: "withdraw", name: me.name })}>
            Take back
          </button>
        </p>
      )}
      {me.ask && <Question key={me.ask.key} {...props} ask={me.ask} />}
      {run.count > 1 && !run.onward && (
        <button type="button" class="rm-link rm-rest" onClick={() => setRun({ ...run, onward: true })}>
          Roll the rest for me
        </button>
      )}
    </>
  );
}

function Question({ me, named, send, ask }: Props & { ask: Ask }) {
  const [typed, setTyped] = useState("");
  // The second half of a double tap must not answer the question that follows.
  const [ready, setReady] = useState(false);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setReady(true), 350);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
    return () => clearTimeout(timer);
  }, []);
  const answer = async (given: string) => {
    setReady(false);
    await send({ do: "answer", name: me.name, ask: ask.key, typed: given });
    setReady(true);
  };
  const onSubmit = (event: Event) => {
    event.preventDefault();
    if (ready || typed) void answer(typed.trim());
  };
  return (
    <form class="rm-ask" data-key={ask.key} aria-label={`Asked of ${me.name}`} onSubmit={onSubmit}>
      <p>
        <b>{named && !ask.title.startsWith(me.name) ? `${me.name}: ${ask.title}` : ask.title}</b>{" "}
        <span>{ask.label}</span>
      </p>
      {ask.kind === "roll" && (
        <input
          aria-label={`Your ${ask.dice}`}
          placeholder={`your ${ask.dice}`}
          inputMode="numeric"
          autocomplete="off"
          maxLength={6}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      )}
      {ask.kind === "choice" ? (
        ask.options?.map((option) => (
          <button key={option} type="button" disabled={!ready} onClick={() => answer(option)}>
            {option}
          </button>
        ))
      ) : (
        <button type="submit" class="rm-primary" disabled={!ready && !typed}>
          {ask.kind === "go" ? "Go" : typed.trim() ? `Send ${typed}` : "Roll for me"}
        </button>
      )}
    </form>
  );
}
