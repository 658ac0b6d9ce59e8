import { Face } from "../shared/Face";
import type { PlayersView } from "../wire.generated";

/** The round, and everyone whom the party can see in the order of play. */
export function Order({ view }: { view: PlayersView }) {
  const columns = view.order.length > 30 ? 3 : view.order.length > 13 ? 2 : 1;
  return (
    <>
      <h1>
        {view.time || `Round ${view.round}`} <small>{view.phase}</small>
      </h1>
      <ol style={{ "--columns": columns, "--rows": Math.ceil(view.order.length / columns) }}>
        {view.order.map((each) => (
          <li key={each.name} aria-current={each.acting} class={each.share ? undefined : "down"}>
            <Face faces={view.faces} name={each.name} side={each.side} />
            <b>{each.name}</b> <span>{each.health}</span>
            <i class={each.share < 0.5 ? "low" : undefined} style={{ "--share": `${100 * each.share}%` }} />
          </li>
        ))}
      </ol>
    </>
  );
}

/** What has been read out: a note from the GM, and the last critical. */
export function Words({ view: { note, critical } }: { view: PlayersView }) {
  return (
    <>
      {note && <blockquote class="note">{note}</blockquote>}
      {critical && (
        <blockquote key={critical[1]}>
          <small>{critical[0]}</small>
          {critical[1]}
        </blockquote>
      )}
    </>
  );
}
