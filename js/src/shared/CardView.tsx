import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Card, Line, Modifier } from "../wire.generated";
import { formatModifier } from "./indicators";
import type { WidgetHost } from "./WidgetHost";

type Override = (override: Record<string, number>) => void;

interface Props {
  host: WidgetHost;
  card: Card;
  /** Given for the action in progress, whose modifiers can still be changed. */
  onOverride?: Override;
}

export function CardView({ host, card, onOverride }: Props) {
  const lines = card.lines ?? [];
  const manyRolls = lines.length > 5 && lines.every((line) => line.kind === "roll");
  // On a finished card, the text to read aloud comes first.
  const sorted = onOverride
    ? lines
    : lines.toSorted((a, b) => Number(b.kind === "text") - Number(a.kind === "text"));
  const words = sorted.filter((line) => line.kind === "text").length;
  return (
    <div class="rm-card">
      <h3>
        {card.title}
        {card.outcome && !onOverride && <span>: {card.outcome}</span>}
      </h3>
      <div class={manyRolls ? "rm-lines rm-columns" : "rm-lines"}>
        {(words > 1 ? lines : sorted).map((line, n) => (
          <p key={n} class={`rm-${line.kind}`}>
            {line.kind === "sum" && onOverride ? (
              <SumLine host={host} line={line} onOverride={onOverride} />
            ) : (
              <PlainLine line={line} />
            )}
          </p>
        ))}
      </div>
    </div>
  );
}

function PlainLine({ line }: { line: Line }) {
  return (
    <>
      {line.label && <small>{line.label} </small>}
      <span>{line.text}</span>
    </>
  );
}

function SumLine({ host, line, onOverride }: { host: WidgetHost; line: Line; onOverride: Override }) {
  const terms = line.terms ?? [];
  return (
    <>
      {terms.map((term, n) => (
        <Term key={term.label} host={host} term={term} first={n === 0} onOverride={onOverride} />
      ))}
      {terms.length > 1 && <b>{line.text.slice(line.text.lastIndexOf("="))}</b>}
      {line.label && <small>{line.label}</small>}
    </>
  );
}

/** One modifier: click its number to change it, or its cross to switch it off. */
function Term({
  host,
  term,
  first,
  onOverride,
}: {
  host: WidgetHost;
  term: Modifier;
  first: boolean;
  onOverride: Override;
}) {
  const [editing, setEditing] = useState(false);
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!editing || !box.current) return;
    box.current.value = String(term.value);
    box.current.select();
  }, [editing, term.value]);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    const value = Number.parseInt(box.current?.value ?? "", 10);
    if (event.key === "Enter" && value !== term.value) onOverride({ [term.label]: value || 0 });
    host.focusPrompt();
  };
  const changed = typeof term.was === "number";
  return (
    <span class={changed ? "rm-term rm-changed" : "rm-term"}>
      {editing ? (
        <input ref={box} aria-label={term.label} onKeyDown={onKeyDown} onBlur={() => setEditing(false)} />
      ) : (
        <button type="button" title="Change this number" onClick={() => setEditing(true)}>
          {changed && <s>{term.was} </s>}
          {first ? `${term.label} ${term.value}` : `${formatModifier(term)} ${term.label}`}
        </button>
      )}
      {(changed || (!first && term.op !== "cap")) && (
        <button
          type="button"
          aria-label={`${changed ? "Restore" : "Switch off"} ${term.label}`}
          onClick={() => onOverride({ [term.label]: term.was ?? 0 })}
        >
          {changed ? "↺" : "×"}
        </button>
      )}
    </span>
  );
}
