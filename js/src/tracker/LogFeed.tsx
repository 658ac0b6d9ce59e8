import { useState } from "preact/hooks";
import { ActionForm } from "../shared/Forms";
import { type Props, runBinding, useKeys } from "../shared/widget";
import type { Form, TrackerView } from "../wire.generated";

/** The last few entries of the log, newest first, each open to amendment. */
export function LogFeed({ host, view }: Props<TrackerView>) {
  const [amending, setAmending] = useState<Form | null>(null);
  useKeys(host, (event) => runBinding(event, { b: () => setAmending(view.events[0]?.amend ?? null) }));
  const close = () => setAmending(null);
  const strike = () => {
    void host.send("undo", amending?.args);
    host.focusPrompt();
    close();
  };
  if (amending) {
    return (
      <footer class="rm-feed">
        <ActionForm key={amending.title} host={host} form={amending} cast={view.cast} onClose={close} />
        <button type="button" onClick={strike}>
          Strike out
        </button>
      </footer>
    );
  }
  return (
    <footer class="rm-feed">
      {view.events.map((event) => (
        <button
          key={event.number}
          type="button"
          class="rm-event"
          title={`${event.text}\nClick to amend or strike out`}
          onClick={() => setAmending(event.amend)}
        >
          <small>{event.number}</small>
          <span>
            {event.ruling && "⚠ "}
            {event.text}
          </span>
          <u>amend</u>
        </button>
      ))}
    </footer>
  );
}
