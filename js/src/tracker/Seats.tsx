import { useLayoutEffect, useState } from "preact/hooks";
import { ActionForm } from "../shared/Forms";
import type { WidgetHost } from "../shared/WidgetHost";
import { useTrait } from "../shared/widget";
import type { Choices, Form, Invitation, SeatRow, SeatsView } from "../wire.generated";

type Forms = Record<"invite" | "whisper" | "ask", Form>;

export const useSeats = (host: WidgetHost) => useTrait<Required<SeatsView>>(host, "_seats");

/** The links are asked for by message, so that they are never in the widget's state. */
function useInvitations({ model }: WidgetHost, { address, rows }: Required<SeatsView>) {
  const [invitations, setInvitations] = useState<Record<string, Invitation>>({});
  const keys = address + rows.map((row) => row.name + row.key);
  useLayoutEffect(() => {
    model.on("msg:custom", setInvitations);
    model.send("links?");
    return () => model.off("msg:custom", setInvitations);
  }, [model, keys]);
  return invitations;
}

/** Who is connected, with a code to scan for each; or, until then, the form that invites them. */
export function SeatList({ host, cast, onClose }: { host: WidgetHost; cast: Choices; onClose?(): void }) {
  const view = useSeats(host);
  const invitations = useInvitations(host, view);
  const [forms, setForms] = useState<Forms>();
  const [asking, setAsking] = useState<Form>();
  const [chosen, setChosen] = useState<string>();
  useLayoutEffect(() => void host.send("seats?").then(({ data }) => setForms(data as Forms)), [host]);
  const row = view.rows.find((each) => each.name === chosen) ?? view.rows[0];
  const whisper = (who: string) =>
    forms && setAsking({ ...forms.whisper, title: `Whisper to ${who}`, args: { who } });
  const done = () => {
    setAsking(undefined);
    onClose?.();
  };
  return (
    <aside class="rm-seat-list" aria-label="The seats">
      <header>
        <h3>Seats</h3>
        {view.address && (
          <>
            <button type="button" onClick={() => setAsking(forms?.ask)}>
              Ask for a roll…
            </button>
            <button type="button" onClick={() => host.send("seats", { what: "close" })}>
              Close the table
            </button>
          </>
        )}
        {onClose && (
          <button type="button" aria-label="Hide the seats" onClick={onClose}>
            ×
          </button>
        )}
      </header>
      {asking && <ActionForm key={asking.title} host={host} form={asking} cast={cast} onClose={done} />}
      {!view.address && forms && (
        <>
          <p>
            Each player gets a page for their character, on their own phone. It travels unencrypted, so invite
            them only on a network that you trust.
          </p>
          <ActionForm host={host} form={forms.invite} cast={cast} stay onClose={() => {}} />
        </>
      )}
      {row && (
        <div class="rm-seat-rows">
          {view.rows.map((each) => (
            <p key={each.name}>
              <button type="button" aria-pressed={each === row} onClick={() => setChosen(each.name)}>
                {each.name || "Display"}
              </button>
              <small class={each.connected ? "rm-connected" : undefined}>
                {each.connected ? "● connected" : "○ empty"}
              </small>
              {each.name && (
                <button
                  type="button"
                  class="rm-link"
                  aria-label={`Whisper to ${each.name}`}
                  onClick={() => whisper(each.name)}
                >
                  Whisper
                </button>
              )}
            </p>
          ))}
        </div>
      )}
      {row && <Code key={row.key} host={host} row={row} invitation={invitations[row.name]} />}
      {view.advice && <p role="status">{view.advice}</p>}
    </aside>
  );
}

/** One at a time, so that a camera cannot take the wrong one. */
function Code({ host, row, invitation }: { host: WidgetHost; row: SeatRow; invitation?: Invitation }) {
  const [sure, setSure] = useState(false);
  const whose = row.name || "the shared display";
  const revoke = () => (sure ? host.send("seats", { what: "revoke", key: row.name }) : setSure(true));
  return (
    <figure>
      <figcaption>For {whose}</figcaption>
      <img alt={`The code for ${whose}`} src={invitation?.code} />
      <input
        readOnly
        aria-label={`The link for ${whose}`}
        value={invitation?.link ?? ""}
        onClick={(event) => event.currentTarget.select()}
      />
      <button type="button" onClick={() => navigator.clipboard?.writeText(invitation?.link ?? "")}>
        Copy
      </button>
      <button type="button" title="End this link, and make a new one" onClick={revoke}>
        {sure ? "Really revoke" : "Revoke"}
      </button>
    </figure>
  );
}

/** What players have asked for that needs the GM's word. */
export function SeatRequests({ host }: { host: WidgetHost }) {
  const decide = (what: string, key: string) => () =>
    host.send("seats", { what, key }).then(() => host.focusPrompt());
  return (
    <>
      {useSeats(host).requests.map(({ key, text, reason }) => (
        <p key={key} class="rm-notice rm-request" role="status">
          <span>
            A player asks: <b>{text}.</b> {reason}
          </span>
          <button type="button" class="rm-primary" onClick={decide("allow", key)}>
            Allow
          </button>
          <button type="button" onClick={decide("refuse", key)}>
            Refuse
          </button>
        </p>
      ))}
    </>
  );
}

export function SeatsButton({ host, open, onClick }: { host: WidgetHost; open: boolean; onClick(): void }) {
  const { address, rows } = useSeats(host);
  const players = rows.filter((row) => row.name);
  return (
    <button
      type="button"
      aria-label="Seats"
      aria-expanded={open}
      title="Players on their own phones"
      onClick={onClick}
    >
      Seats
      {address && (
        <b class="rm-count">
          {players.filter((row) => row.connected).length}/{players.length}
        </b>
      )}
    </button>
  );
}
