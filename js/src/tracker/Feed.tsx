import { useState } from "preact/hooks";
import { ActionForm } from "../shared/Forms";
import { type Props, press, useKeys } from "../shared/widget";
import type { Form, TrackerView } from "../wire.generated";

/** The last few entries of the log, newest first, each open to amendment. */
export function Feed({ desk, view }: Props<TrackerView>) {
  const [amending, setAmending] = useState<Form | null>(null);
  useKeys(desk, (event) => press(event, { b: () => setAmending(view.events[0]?.amend ?? null) }));
  const close = () => setAmending(null);
  const strike = () => {
    void desk.send("undo", amending?.args);
    desk.goHome();
    close();
  };
  if (amending) {
    return (
      <footer class="rm-feed">
        <ActionForm key={amending.title} desk={desk} form={amending} cast={view.cast} onClose={close} />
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
