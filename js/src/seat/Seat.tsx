import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Order, Words } from "../players/Order";
import { Face } from "../shared/Face";
import { Badges, Health } from "../shared/indicators";
import type { FormHost } from "../shared/WidgetHost";
import type { OwnView, PlayersView, SeatMessage, SeatUpdate } from "../wire.generated";
import { Asking } from "./Asking";
import type { Connection, Standing } from "./Connection";
import { Deeds, Log, Sheet, Whisper } from "./panes";
import { SeatMap } from "./SeatMap";

export interface SeatState extends SeatUpdate {
  standing: Standing;
  picture?: Uint8Array;
  shown: string;
}

interface Props extends SeatState {
  view?: PlayersView;
  connection: Connection;
  forgetOthers(): void;
}

export const NOTICES: Record<Standing, string> = {
  connecting: "Finding the table…",
  here: "",
  lost: "The table does not answer. This page keeps trying.",
  refused: "This link does not work. Ask the GM for a new one.",
  replaced: "This seat is open in too many other places. Reload the page to have it here.",
};
const TABS = ["Play", "Sheet", "Log"] as const;
const WIDE = matchMedia("(min-width: 1000px)");

export function Seat(props: Props) {
  const { view, own, standing } = props;
  const gone = standing === "refused";
  const notice =
    NOTICES[standing] || (own?.length === 0 ? "Your character is not in the game just now." : "");
  const [chosen, choose] = useState("");
  const me = own?.find((each) => each.name === chosen) ?? own?.[0];
  return (
    <main class="rm-widget rm-seat">
      {notice && (
        <p class="rm-notice rm-alarm" role="status">
          {notice}
        </p>
      )}
      {view && me && !gone && <AtTheTable {...props} view={view} me={me} choose={choose} />}
    </main>
  );
}

function AtTheTable(props: Props & { view: PlayersView; me: OwnView; choose(name: string): void }) {
  const { view, me, connection, standing } = props;
  const own = props.own ?? [];
  const [tab, setTab] = useState<(typeof TABS)[number]>("Play");
  const [turnedTo, turnTo] = useState("");
  const [error, setError] = useState("");
  const [wide, setWide] = useState(WIDE.matches);
  WIDE.onchange = () => setWide(WIDE.matches);

  const send = async (message: Omit<SeatMessage, "id">) => {
    setError("");
    const reply = await connection.send(message);
    if (reply.error) setError(reply.error);
    return reply;
  };
  const host: FormHost = useMemo(
    () => ({
      root: document.body,
      focusPrompt() {},
      send: (action, args) => send({ do: action, name: me.name, args: args as SeatMessage["args"] }),
    }),
    [me.name],
  );
  // A sheet is large, so it is sent only while it is in view.
  const page = me.pages.includes(turnedTo) ? turnedTo : (me.pages[0] ?? "");
  const looking = wide || tab === "Sheet" ? page : "";
  useLayoutEffect(() => {
    document.title = me.name;
    if (standing === "here") void connection.send({ do: "look", name: me.name, args: { page: looking } });
  }, [me.name, looking, standing]);

  const cast = { names: view.order.map((each) => each.name), bands: [] };
  const acting = view.order.filter((each) => each.acting).map((each) => each.name);
  const latest = props.log?.[0]?.text;
  const hidden = (name: string) => !wide && tab !== name;
  return (
    <>
      <header>
        <Face
          faces={view.faces}
          name={me.name}
          side={view.order.find((r) => r.name === me.name)?.side ?? 0}
        />
        <div>
          {own.length > 1 ? (
            <select
              aria-label="Character"
              value={me.name}
              onChange={(e) => props.choose(e.currentTarget.value)}
            >
              {own.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          ) : (
            <h1>{me.name}</h1>
          )}
          <small>
            {view.curtain ? "The curtain is drawn" : view.time || `Round ${view.round}`}
            {view.phase && ` · ${acting.includes(me.name) ? "your turn" : acting.join(", ")}`}
          </small>
        </div>
        <Health left={me.health} full={me.full_health} />
        {me.badges.length > 0 && (
          <p>
            <Badges badges={me.badges} />
          </p>
        )}
      </header>
      <section class="rm-play" aria-label="Play" hidden={hidden("Play")}>
        <SeatMap host={host} view={view} me={me} picture={props.picture} shown={props.shown} />
        <Deeds key={me.name} host={host} me={me} cast={cast} />
        <Words view={view} />
      </section>
      <section class="rm-widget rm-sheet" aria-label="Sheet" hidden={hidden("Sheet")}>
        <Sheet host={host} me={me} cast={cast} sections={props.sheet ?? []} page={page} turnTo={turnTo} />
      </section>
      <section class="rm-story" aria-label="Log" tabIndex={0} hidden={hidden("Log")}>
        {!view.curtain && <Order view={view} />}
        <Log me={me} lines={props.log ?? []} />
        {own.length > 1 && (
          <button type="button" onClick={props.forgetOthers}>
            Keep only {own[0]?.name} on this phone
          </button>
        )}
      </section>
      <footer aria-live="polite">
        {!hidden("Play") && !wide && latest && latest !== view.note && (
          <p class="rm-news rm-latest">{latest}</p>
        )}
        {error && (
          <p class="rm-notice rm-alarm" role="alert">
            <span>{error}</span>
            <button type="button" aria-label="Dismiss" onClick={() => setError("")}>
              ×
            </button>
          </p>
        )}
        {own.map((each) => (
          <div key={each.name}>
            <Whisper me={each} />
            <Asking me={each} named={own.length > 1} send={send} />
          </div>
        ))}
      </footer>
      <nav aria-label="Panes" hidden={wide}>
        {TABS.map((each) => (
          <button key={each} type="button" aria-current={each === tab} onClick={() => setTab(each)}>
            {each}
          </button>
        ))}
      </nav>
    </>
  );
}
