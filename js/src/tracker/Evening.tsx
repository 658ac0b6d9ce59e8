import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ActionForm, submit } from "../shared/Forms";
import { runBinding } from "../shared/keys";
import type { WidgetHost } from "../shared/WidgetHost";
import { useKeys, useTrait } from "../shared/widget";
import type { Choices, EveningView, Form } from "../wire.generated";

interface EveningState {
  view: EveningView;
  open: boolean;
  setOpen(open: boolean): void;
}

/** The list opens by itself when cells offer something new to start or to play. */
export function useEvening(host: WidgetHost): EveningState {
  const view = useTrait<EveningView>(host, "_evening");
  const [open, setOpen] = useState(false);
  const offered = useRef(new Set<string>());
  useLayoutEffect(() => {
    if (view.offers.some((each) => !offered.current.has(each))) setOpen(true);
    for (const each of view.offers) offered.current.add(each);
  }, [view]);
  useKeys(host, (event) => {
    if (event.key === "Escape") setOpen(false);
    return runBinding(event, { v: () => setOpen(!open) });
  });
  return { view, open, setOpen };
}

export function EveningButton({ view, open, setOpen }: EveningState) {
  return (
    <button
      type="button"
      aria-label="Evening"
      aria-expanded={open}
      title="Encounters, notes, rest, experience and the recap (v)"
      onClick={() => setOpen(!open)}
    >
      Evening{view.waiting > 0 && <b class="rm-count">{view.waiting}</b>}
    </button>
  );
}

/** What cells have prepared, for the GM to decide on. */
export function Evening({ host, cast, view, setOpen }: EveningState & { host: WidgetHost; cast: Choices }) {
  const [asking, setAsking] = useState<Form>();
  const list = useRef<HTMLElement>(null);
  // The form opens at the foot of the list.
  useLayoutEffect(() => {
    if (asking) list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [asking]);
  const run = async (form: Form) => {
    if (form.fields) return setAsking(form);
    const { error } = await submit(host, form, {});
    if (error || form.do !== "begin") return;
    setOpen(false);
    host.focusPrompt();
  };
  const button = (form: Form, of?: string) => (
    <button
      key={form.title}
      type="button"
      class={form.title === "Start" ? "rm-primary" : undefined}
      aria-label={of && `${form.title} ${of}`}
      onClick={() => run(form)}
    >
      {form.title}
      {form.fields && "…"}
    </button>
  );
  return (
    <aside ref={list} class="rm-evening" aria-label="The evening">
      <button type="button" class="rm-close" aria-label="Close the evening" onClick={() => setOpen(false)}>
        ×
      </button>
      {view.sections.map((section) => (
        <section key={section.title} aria-label={section.title}>
          <h3>
            {section.title} <small>{section.note}</small>
          </h3>
          {section.items?.map((item, n) => (
            <div key={`${n} ${item.label}`}>
              <p title={item.label}>
                <span>{item.label}</span> <small>{item.detail}</small>
              </p>
              {item.forms?.map((form) => button(form, item.label))}
            </div>
          ))}
          {section.actions && <div>{section.actions.map((form) => button(form))}</div>}
        </section>
      ))}
      {asking && (
        <ActionForm key={asking.title} host={host} form={asking} cast={cast} onClose={() => setOpen(false)} />
      )}
    </aside>
  );
}
