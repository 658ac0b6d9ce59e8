import { useState } from "preact/hooks";
import { ActionForm, LiveForm, submit } from "../shared/Forms";
import { formatModifier } from "../shared/indicators";
import type { FormHost } from "../shared/WidgetHost";
import type { Choices, Form, Item, Section } from "../wire.generated";
import { BodyDiagram } from "./BodyDiagram";

interface Props {
  host: FormHost;
  cast: Choices;
  onDone(): void;
}

const MAX_MATCHES = 60;

/** The items that contain every word typed. Those whose label starts with the typed text come first. */
function searchItems(items: Item[], typed: string): Item[] {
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
    .slice(0, MAX_MATCHES);
}

/** While the whole sheet is searched for what is `wanted`, a section shows only its matches. */
export function SheetSection({
  section,
  wanted = "",
  ...props
}: Props & { section: Section; wanted?: string }) {
  const { host, cast, onDone } = props;
  const run = (form: Form) => submit(host, form, {}).then(onDone);
  const close = () => {
    setOpen("");
    onDone();
  };
  const [open, setOpen] = useState("");
  const [typed, setTyped] = useState("");
  const { add, actions = [], items = [] } = section;
  const form = [...actions, ...(add ? [add] : [])].find((each) => each.title === open);
  const shown = searchItems(items, wanted || typed);
  if (wanted && !shown.length) return null;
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
      {!wanted && section.body && <BodyDiagram limbs={section.body} />}
      {!wanted && section.form && <LiveForm host={host} form={section.form} cast={cast} />}
      {!wanted && section.search && (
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
          <ItemRow
            key={`${items.indexOf(item)} ${item.label}`}
            item={item}
            host={host}
            cast={cast}
            run={run}
            onDone={onDone}
          />
        ))}
        {typed && !shown.length && <small>Nothing matches.</small>}
      </div>
      {!wanted && actions.length > 0 && (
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
      {form && <ActionForm key={open} host={host} form={form} cast={cast} stay onClose={close} />}
    </section>
  );
}

function ItemRow({ item, host, cast, run, onDone }: Props & { item: Item; run(form: Form): void }) {
  const [explained, setExplained] = useState(false);
  const { label, value, terms } = item;
  return (
    <div class="rm-item">
      <p>
        <b>{label}</b> <small>{item.detail}</small>{" "}
        {item.secret && (
          <small class="rm-gm-only" title="The players do not know this.">
            GM: {item.secret}
          </small>
        )}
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
          <LiveForm key={form.do + form.title} host={host} form={form} cast={cast} onSaved={onDone} />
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
              {term.label} <b>{formatModifier(term)}</b>
            </span>
          ))}
        </p>
      )}
    </div>
  );
}
