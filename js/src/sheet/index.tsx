import { useLayoutEffect, useState } from "preact/hooks";
import type { Desk } from "../shared/desk";
import { ActionForm, LiveForm, submit } from "../shared/Forms";
import { Input } from "../shared/Input";
import { Notices } from "../shared/Notices";
import { Badges, Health, Side } from "../shared/parts";
import { type Props, widget } from "../shared/widget";
import type { Cast, Form, Section, SheetView } from "../wire.generated";

function Sheet({ desk, view }: Props<SheetView>) {
  const { name, cast } = view;
  useLayoutEffect(() => {
    desk.shared.onFlip = () => {
      desk.model.set("_covered", desk.docked && !desk.host.matches(".rm-sheet-up"));
      desk.model.save_changes();
    };
    desk.shared.onFlip();
  }, [desk]);
  return (
    <>
      {!desk.docked && <Notices desk={desk} frame={view.frame} />}
      {name ? (
        <header>
          <Side side={view.side} />
          <Input
            field={{ name: "who", label: "combatant", kind: "who", value: name }}
            cast={cast}
            onChange={(chosen) => desk.choose("selected", String(chosen) || null)}
          />
          <Health left={view.health} full={view.full_health} />
          <Badges badges={view.badges} />
        </header>
      ) : (
        <p class="rm-empty">Nobody is here yet.</p>
      )}
      {view.sections.map((section) => (
        <SheetSection key={name + section.title} desk={desk} section={section} cast={cast} />
      ))}
      {view.latest && !desk.docked && <footer aria-live="polite">{view.latest}</footer>}
    </>
  );
}

function SheetSection({ desk, section, cast }: { desk: Desk; section: Section; cast: Cast }) {
  const [adding, setAdding] = useState(false);
  const run = (form: Form) => {
    void submit(desk, form, {});
    desk.goHome();
  };
  return (
    <section aria-label={section.title}>
      <h3>
        {section.title}
        {section.add && (
          <button type="button" class="rm-link" onClick={() => setAdding(true)}>
            add
          </button>
        )}
      </h3>
      {section.form && <LiveForm desk={desk} form={section.form} cast={cast} />}
      {section.items?.map((item, n) => (
        <div key={`${n} ${item.label}`} class="rm-item">
          <b>{item.label}</b>
          <small title={item.detail}>{item.detail}</small>
          {item.forms?.map((form) =>
            form.fields ? (
              <LiveForm key={form.do} desk={desk} form={form} cast={cast} />
            ) : (
              <button
                key={form.do}
                type="button"
                aria-label={`${form.title} ${item.label}`}
                onClick={() => run(form)}
              >
                {form.title}
              </button>
            ),
          )}
        </div>
      ))}
      {adding && section.add && (
        <ActionForm desk={desk} form={section.add} cast={cast} onClose={() => setAdding(false)} />
      )}
    </section>
  );
}

export default widget("sheet", Sheet);
