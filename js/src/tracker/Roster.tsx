import { Component } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Badges, Health, Side } from "../shared/indicators";
import { type Props, runBinding, useKeys } from "../shared/widget";
import type { Badge, Row, TrackerView } from "../wire.generated";

const SLOT: Record<string, string> = { due: "●", done: "✓", lost: "✕", held: "◌", "": "·" };

const hasManyBadges = (row: Row) => (row.badges?.length ?? 0) > 2;

/** Shortens "stun R2-6" to "✶2-6", using the mark that the token shows. */
function abbreviate(badge: Badge): Badge {
  const figures = /^(?:stun|no parry|must parry|no attack|bleed) R?(.+)/.exec(badge.text)?.[1];
  return figures ? { ...badge, text: badge.mark + figures } : badge;
}

/** Everyone, in the order of play. */
export function Roster({ host, view, selected }: Props<TrackerView>) {
  const list = useRef<HTMLDivElement>(null);
  const { rows } = view;
  const subject = selected ?? rows.find((row) => row.acting)?.name;
  const step = (by: number) => {
    const at = rows.findIndex((row) => row.name === subject);
    host.choose("selected", rows.at((at + by) % rows.length)?.name ?? null);
  };
  useKeys(host, (event) => runBinding(event, { ArrowDown: () => step(1), ArrowUp: () => step(-1) }));
  useLayoutEffect(() => {
    // Measuring forces a layout, so it is done only for a list that may be too long to fit.
    const pane = rows.length > 20 ? list.current : null;
    const frame = requestAnimationFrame(() => {
      const row = pane?.querySelector<HTMLElement>(`[data-name="${CSS.escape(subject ?? "")}"]`);
      if (!pane || !row) return;
      const least = row.offsetTop + 2 * row.offsetHeight - pane.clientHeight;
      pane.scrollTop = Math.min(Math.max(pane.scrollTop, least), row.offsetTop - row.offsetHeight);
    });
    return () => cancelAnimationFrame(frame);
  }, [subject, rows.length]);

  // Long lists of conditions get a second line, as long as everyone still fits.
  const roomy = rows.length + view.reserves.length + rows.filter(hasManyBadges).length <= 21;
  const longest = Math.max(0, ...rows.map((row) => row.name.length));

  const nameAt = (event: Event) =>
    (event.target as Element).closest<HTMLElement>("[data-name]")?.dataset.name;
  const pick = (event: MouseEvent) => {
    const name = nameAt(event);
    if (!name) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "contextmenu" || event.shiftKey) host.setTarget(subject, name);
    else host.choose("selected", name === selected && event.detail < 2 ? null : name);
    if (event.detail === 2) host.showSheet(true);
  };
  return (
    <div ref={list} class={roomy ? "rm-roster rm-roomy" : "rm-roster"} style={{ "--rm-letters": longest }}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys select, from anywhere in the widget */}
      <table aria-label="Order of play" onClick={pick} onContextMenu={pick}>
        <tbody>
          {rows.map((row) => (
            <RosterRow
              key={row.name}
              row={row}
              terse={!roomy && hasManyBadges(row)}
              phases={view.phases}
              selected={row.name === selected}
            />
          ))}
        </tbody>
      </table>
      {rows.length === 0 && (
        <p class="rm-empty">Nobody is here yet. Start an encounter, under Evening or from a cell.</p>
      )}
      {Boolean(view.elsewhere) && <p class="rm-reserve">Elsewhere on the map: {view.elsewhere}</p>}
      {view.reserves.map(([group, count]) => (
        <p key={group} class="rm-reserve">
          In reserve: {group} ×{count}
          <button type="button" onClick={() => host.send("reinforce", { group })}>
            Enter
          </button>
        </p>
      ))}
    </div>
  );
}

interface RowProps {
  row: Row;
  terse: boolean;
  phases: string[];
  selected: boolean;
}

class RosterRow extends Component<RowProps> {
  // A command changes only a row or two, so the others are not drawn again.
  shouldComponentUpdate(next: RowProps) {
    return JSON.stringify(next) !== JSON.stringify(this.props);
  }

  render({ row, terse, phases, selected }: RowProps) {
    const slots = row.slots.map((slot, n) => slot && `${phases[n]}: ${slot}`).filter(Boolean);
    const details = [row.attention, ...(row.badges ?? []).map((badge) => badge.text), row.plan];
    // When a name such as "Orc 3" is too long, the number is kept and the rest is shortened.
    const [, stem, number] = /^(.*?)( \d+)?$/s.exec(row.name) ?? [];
    const lost = row.slots.includes("lost") && !row.slots.includes("due");
    return (
      <tr
        data-name={row.name}
        aria-current={row.acting}
        aria-selected={selected}
        class={`${row.down ? "rm-down" : ""} ${hasManyBadges(row) ? "rm-crowded" : ""}`}
      >
        <td class="rm-order">{row.order}</td>
        <th
          scope="row"
          class={row.hidden ? "rm-hidden" : ""}
          title={row.name + (row.hidden ? " (hidden)" : "")}
        >
          <Side side={row.side} name={row.side_name} />
          <span>{stem}</span>
          {number && <span class="rm-number">{number}</span>}
        </th>
        <td>
          <Health left={row.health} full={row.full_health} />
        </td>
        <td class="rm-slots" title={slots.join(", ")}>
          {row.slots.map((slot, n) => (
            <i key={n}>{SLOT[slot]}</i>
          ))}
        </td>
        <td class="rm-details" title={details.filter(Boolean).join("; ")}>
          <Badges badges={terse ? row.badges?.map(abbreviate) : row.badges} />
          {row.attention && <span class="rm-badge rm-attention">orders?</span>}
          {lost ? <s>{row.plan}</s> : <span>{row.plan}</span>}
        </td>
      </tr>
    );
  }
}
