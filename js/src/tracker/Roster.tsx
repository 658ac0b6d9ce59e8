import { Component } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Face } from "../shared/Face";
import { Badges, Health } from "../shared/indicators";
import { runBinding } from "../shared/keys";
import { type Props, useKeys, useTrait } from "../shared/widget";
import type { Badge, Faces, Row, TrackerView } from "../wire.generated";

const SLOT: Record<string, string> = { due: "●", done: "✓", lost: "✕", held: "◌", "": "·" };

const badgeLetters = (row: Row) => (row.badges ?? []).reduce((sum, badge) => sum + badge.text.length + 2, 0);

/** Shortens "stun R2-6" to "✶2-6", using the mark that the token shows. */
function abbreviate(badge: Badge): Badge {
  const figures = /^(?:stun|no parry|must parry|no attack|bleed) R?(.+)/.exec(badge.text)?.[1];
  return figures ? { ...badge, text: badge.mark + figures } : badge;
}

/** Everyone, in the order of play. */
export function Roster({ host, view, selected }: Props<TrackerView>) {
  const list = useRef<HTMLDivElement>(null);
  const { rows } = view;
  const faces = useTrait<Faces>(host, "_faces");
  const subject = selected ?? rows.find((row) => row.acting)?.name;
  const step = (by: number) => {
    const at = rows.findIndex((row) => row.name === subject);
    host.choose("selected", rows.at((at + by) % rows.length)?.name ?? null);
  };
  useKeys(host, (event) => runBinding(event, { ArrowDown: () => step(1), ArrowUp: () => step(-1) }));
  useLayoutEffect(() => {
    // Measuring forces a layout, so it is done only for a list that may be too long to fit.
    const pane = rows.length > 10 ? list.current : null;
    const frame = requestAnimationFrame(() => {
      const row = pane?.querySelector<HTMLElement>(`[data-name="${CSS.escape(subject ?? "")}"]`);
      if (!pane || !row) return;
      const least = row.offsetTop + 2 * row.offsetHeight - pane.clientHeight;
      pane.scrollTop = Math.min(Math.max(pane.scrollTop, least), row.offsetTop - row.offsetHeight);
    });
    return () => cancelAnimationFrame(frame);
  }, [subject, rows.length]);

  // A row wraps rather than hide a condition. Where the list would then overflow, the conditions are put briefly.
  const terse =
    rows.reduce((lines, row) => lines + 1 + Math.round(badgeLetters(row) / 30), view.reserves.length) > 21;
  const longest = Math.max(0, ...rows.map((row) => row.name.length));

  const nameAt = (event: Event) =>
    (event.target as Element).closest<HTMLElement>("[data-name]")?.dataset.name;
  const pick = (event: MouseEvent) => {
    const name = nameAt(event);
    if (!name) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "contextmenu" || event.shiftKey || event.ctrlKey) host.setTarget(subject, name);
    else host.choose("selected", name === selected && event.detail < 2 ? null : name);
    if (event.detail === 2) host.showSheet(true);
  };
  return (
    <div ref={list} class="rm-roster" style={{ "--rm-letters": longest }}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys select, from anywhere in the widget */}
      <table tabIndex={0} aria-label="Order of play" onClick={pick} onContextMenu={pick}>
        <tbody>
          {rows.map((row) => (
            <RosterRow
              key={row.name}
              row={row}
              terse={terse}
              faces={faces}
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
  faces: Faces;
  phases: string[];
  selected: boolean;
}

class RosterRow extends Component<RowProps> {
  // A command changes only a row or two, so the others are not drawn again.
  shouldComponentUpdate(next: RowProps) {
    const text = (props: RowProps) => JSON.stringify({ ...props, faces: undefined });
    return next.faces !== this.props.faces || text(next) !== text(this.props);
  }

  render({ row, faces, terse, phases, selected }: RowProps) {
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
        class={row.down ? "rm-down" : undefined}
        title={details.filter(Boolean).join("; ")}
      >
        <td class="rm-order">{row.order}</td>
        <th
          scope="row"
          class={row.hidden ? "rm-hidden" : ""}
          title={`${row.name}, ${row.side_name}${row.hidden ? ", hidden" : ""}`}
        >
          <Face faces={faces} name={row.name} side={row.side} />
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
        <td class="rm-details">
          <Badges badges={terse ? row.badges?.map(abbreviate) : row.badges} />
          {row.attention && <span class="rm-badge rm-attention">orders?</span>}
          <span class="rm-plan">{lost ? <s>{row.plan}</s> : row.plan}</span>
        </td>
      </tr>
    );
  }
}
