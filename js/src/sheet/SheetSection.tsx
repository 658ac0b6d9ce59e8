import { useState } from "preact/hooks";
import type { Desk } from "../shared/desk";
import { ActionForm, LiveForm, submit } from "../shared/Forms";
import { amount } from "../shared/parts";
import type { Choices, Form, Item, Section } from "../wire.generated";
import { Body } from "./Body";

interface Props {
  desk: Desk;
  cast: Choices;
  onDone(): void;
}

const MOST_FOUND = 60;

/** The items with every word typed, those whose name starts so first. */
function found(items: Item[], typed: string): Item[] {
  const wanted = typed.trim().toLowerCase();
  if (!wanted) return items.filter((item) => !item.minor);
  const words = wanted.split(/\s+/);
  const rank = ({ label, minor }: Item) => {
    const at = label.toLowerCase().indexOf(wanted);
    return (at === 0 ? 0 : at > 0 ? 2 : 4) + Number(Boolean(minor));
  };
  return items
    .filter((item) => words.every((word) => `${item.label} ${item.detail}`.toLowerCase().includes(word)))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_FOUND);
}

export function SheetSection({ section, ...props }: Props & { section: Section }) {
  const { desk, cast, onDone } = props;
  const run = (form: Form) => submit(desk, form, {}).then(onDone);
  const close = () => {
    setOpen("");
    onDone();
  };
  const [open, setOpen] = useState("");
  const [typed, setTyped] = useState("");
  const { add, actions = [], items = [] } = section;
  const form = [...actions, ...(add ? [add] : [])].find((each) => each.title === open);
  const shown = found(items, typed);
  const long = section.search || items.length > 12;
  // Enter presses the last button of the best match: Roll, or +.
  const onKeyDown = (event: KeyboardEvent) => {
    const best = shown[0]?.forms?.findLast((each) => !each.fields);
    if (event.key === "Escape") setTyped("");
    else if (event.key === "Enter" && typed && best) void run(best);
  };
  return (
    <section aria-label={section.title} class={long ? "rm-long" : undefined}>
      <h3>
        {section.title}
        {section.note && <output>{section.note}</output>}
        {add && (
          <button type="button" class="rm-link" onClick={() => setOpen(add.title)}>
            add
          </button>
        )}
      </h3>
      {section.body && <Body limbs={section.body} />}
      {section.form && <LiveForm desk={desk} form={section.form} cast={cast} />}
      {section.search && (
        <input
          type="search"
          aria-label={section.search}
          placeholder={`${section.search}  /`}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      )}
      <div class="rm-items">
        {shown.map((item) => (
          <Row key={`${items.indexOf(item)} ${item.label}`} item={item} desk={desk} cast={cast} run={run} />
        ))}
        {typed && !shown.length && <small>Nothing matches.</small>}
      </div>
      {actions.length > 0 && (
        <div class="rm-buttons">
          {actions.map((each) => (
            <button
              key={each.title}
              type="button"
              onClick={() => (each.fields ? setOpen(each.title) : run(each))}
            >
              {each.title}
              {each.fields && "…"}
            </button>
          ))}
        </div>
      )}
      {form && <ActionForm key={open} desk={desk} form={form} cast={cast} stay onClose={close} />}
    </section>
  );
}

function Row({ item, desk, cast, run }: Omit<Props, "onDone"> & { item: Item; run(form: Form): void }) {
  const [explained, setExplained] = useState(false);
  const { label, value, terms } = item;
  return (
    <div class="rm-item">
      <p>
        <b>{label}</b> <small>{item.detail}</small>
      </p>
      {value && !terms && <output>{value}</output>}
      {value && terms && (
        <button
          type="button"
          class="rm-total"
          aria-label={`${label} is ${value}: why`}
          aria-expanded={explained}
          onClick={() => setExplained(!explained)}
        >
          {value}
        </button>
      )}
      {item.forms?.map((form) =>
        form.fields ? (
          <LiveForm key={form.do + form.title} desk={desk} form={form} cast={cast} />
        ) : (
          <button
            key={form.title}
            type="button"
            aria-label={`${form.title} ${label}`}
            data-repeats={form.title.length === 1 || undefined}
            onClick={() => run(form)}
          >
            {form.title}
          </button>
        ),
      )}
      {explained && (
        <p class="rm-terms">
          {terms?.map((term, n) => (
            <span key={n}>
              {term.label} <b>{amount(term)}</b>
            </span>
          ))}
        </p>
      )}
    </div>
  );
}
