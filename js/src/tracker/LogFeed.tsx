import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ActionForm } from "../shared/Forms";
import { Icon } from "../shared/Icon";
import { runBinding } from "../shared/keys";
import { type Props, useKeys } from "../shared/widget";
import type { Form, RecentEntry, TrackerView } from "../wire.generated";

const PAGE = 50;

/** The last few entries of the log, and a drawer with all of them. Each is open to amendment. */
export function LogFeed(props: Props<TrackerView>) {
  const { host, view } = props;
  const [amending, setAmending] = useState<Form | null>(null);
  const [open, setOpen] = useState(false);
  useKeys(host, (event) => {
    if (event.key === "Escape") setOpen(false);
    return runBinding(event, {
      b: () => setAmending(view.events[0]?.amend ?? null),
      B: () => setOpen(!open),
    });
  });
  const close = () => setAmending(null);
  const strike = () => {
    void host.send("undo", amending?.args);
    host.focusPrompt();
    close();
  };
  return (
    <>
      {open && <History {...props} onPick={setAmending} onClose={() => setOpen(false)} />}
      <footer class="rm-feed">
        <button
          type="button"
          class="rm-open-history"
          title="Every entry (B)"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          <Icon name="history" />
          History
        </button>
        {amending ? (
          <>
            <ActionForm key={amending.title} host={host} form={amending} cast={view.cast} onClose={close} />
            <button type="button" onClick={strike}>
              Strike out
            </button>
          </>
        ) : (
          <div>
            {view.events.map((entry) => (
              <EntryButton key={entry.number} entry={entry} onPick={setAmending} />
            ))}
          </div>
        )}
      </footer>
    </>
  );
}

function EntryButton({ entry, onPick }: { entry: RecentEntry; onPick(form: Form): void }) {
  return (
    <button
      type="button"
      class="rm-event"
      title={`${entry.text}\nClick to amend or strike out`}
      onClick={() => onPick(entry.amend)}
    >
      <small>{entry.number}</small>
      <span>
        {entry.ruling && "⚠ "}
        {entry.text}
        {entry.words && <i>{entry.words}</i>}
      </span>
    </button>
  );
}

function History({
  host,
  view,
  onPick,
  onClose,
}: Props<TrackerView> & { onPick(form: Form): void; onClose(): void }) {
  const [words, setWords] = useState("");
  const [count, setCount] = useState(PAGE);
  const [entries, setEntries] = useState<RecentEntry[]>([]);
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => box.current?.focus({ preventScroll: true }), []);
  useLayoutEffect(() => {
    void host
      .send("history?", { words, count })
      .then(({ data }) => setEntries((data as RecentEntry[]) ?? []));
  }, [host, words, count, view.frame.revision]);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter" && entries[0]) onPick(entries[0].amend);
    else if (event.key === "Escape") onClose();
    else return;
    event.preventDefault();
  };
  return (
    <aside class="rm-history" aria-label="History">
      <header>
        <input
          ref={box}
          type="search"
          aria-label="Find an entry"
          placeholder="Find an entry, and click it to amend"
          onInput={(event) => setWords(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <button type="button" aria-label="Close the history" onClick={onClose}>
          ×
        </button>
      </header>
      <div>
        {entries.map((entry, n) => [
          entry.when !== entries[n - 1]?.when && <h3 key={`${entry.number} when`}>{entry.when}</h3>,
          <EntryButton key={entry.number} entry={entry} onPick={onPick} />,
        ])}
        {entries.length === count && (
          <button type="button" onClick={() => setCount(2 * count)}>
            Earlier
          </button>
        )}
      </div>
    </aside>
  );
}
