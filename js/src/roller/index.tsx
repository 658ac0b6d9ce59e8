import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CardView } from "../shared/CardView";
import { ActionForm, LiveForm, submit } from "../shared/Forms";
import { runBinding } from "../shared/keys";
import { Notices } from "../shared/Notices";
import { Prompt, VERB } from "../shared/Prompt";
import { type Props, useKeys, widget } from "../shared/widget";
import type { Form, Question, RollerView } from "../wire.generated";
import { ActionMenu } from "./ActionMenu";
import { SituationView, Steps } from "./Situation";
import { TablePicker } from "./TablePicker";

/** Which pane is open. A form is stored by its title, so that it stays open when the combatant changes. */
type Open = "menu" | "tables" | { title: string } | null;

function Roller({ host, view, selected }: Props<RollerView>) {
  const [open, setOpen] = useState<Open>(null);
  const { question, card, latest, cast } = view;
  const hasTables = Object.keys(view.tables).length > 0;
  const reviewing = question?.kind === "review";
  const idle = view.situation && view.situation.mode !== "fighting" && card?.title.startsWith("End of round");
  // A form without the focus is closed when the game changes, or it would take the focus at the next turn.
  const revision = useRef(view.frame.revision);
  const leftBehind = revision.current !== view.frame.revision && !document.activeElement?.closest(".rm-form");
  revision.current = view.frame.revision;
  const title = typeof open === "object" ? open?.title : undefined;
  if (title && leftBehind) setOpen(null);
  const form = leftBehind
    ? undefined
    : [...(view.situation?.steps ?? []), ...view.actions].find((each) => each.title === title && each.fields);
  // A reply that comes late must not close what has been opened since.
  const close = () => setOpen((now) => (now === open ? null : now));

  useLayoutEffect(() => {
    // Run All ends at the foot of the notebook. A console that has just begun or reopened a game comes forward.
    const comes = host.inConsole && (view.fresh || view.frame.paused);
    const comeForward = () => {
      const atWork = document.activeElement?.closest(".rm-widget");
      if (!atWork) host.container.scrollIntoView({ block: "nearest" });
    };
    const timer = comes ? setTimeout(comeForward, 400) : undefined;
    return () => clearTimeout(timer);
  }, [host]);

  /** A form without fields is sent at once, and so is an attack by shortcut whose target is known. */
  const start = (form: Form, quick: boolean) => {
    const values = Object.fromEntries((form.fields ?? []).map((field) => [field.name, field.value ?? null]));
    const current = !selected || selected === view.subject;
    const ready = !form.fields || (quick && current && form.do === "attack" && values.target);
    if (ready) void submit(host, form, values);
    host.focusPrompt();
    setOpen(ready ? null : { title: form.title });
  };
  const toggle = (pane: Open) => {
    host.focusPrompt();
    setOpen(open === pane ? null : pane);
  };
  const focusOrder = (key: string) => () => {
    host.showSheet(false);
    host.root.querySelector<HTMLElement>(`[data-key="${key}"]`)?.focus({ preventScroll: true });
  };
  useKeys(host, (event) => {
    if (event.key === "Escape") close();
    return runBinding(event, {
      ...Object.fromEntries(view.actions.map((form) => [form.key, () => start(form, true)])),
      ...Object.fromEntries((view.orders?.fields ?? []).map(({ key = "" }) => [key, focusOrder(key)])),
      ".": () => toggle("menu"),
      k: hasTables ? () => toggle("tables") : undefined,
    });
  });

  return (
    <>
      {!host.inConsole && <Notices host={host} frame={view.frame} />}
      {view.orders && !reviewing && (
        <section class="rm-orders">
          <b title={view.orders.title}>{view.subject}</b>
          <LiveForm host={host} form={view.orders} cast={cast} onEnter={() => host.focusPrompt()} />
          {view.attention && <p class="rm-ruling">{view.attention}</p>}
        </section>
      )}
      {hasTables && (open === "tables" || cast.names.length === 0) && (
        <TablePicker host={host} view={view} asking={Boolean(question)} onDone={close} />
      )}
      {open === "menu" && (
        <ActionMenu
          entries={[
            ...view.actions.map((form) => ({ ...form, run: () => start(form, false) })),
            ...(hasTables ? [{ title: "Any table", key: "k", run: () => setOpen("tables") }] : []),
          ]}
          onClose={() => toggle("menu")}
        />
      )}
      {form && (
        <ActionForm key={view.subject + form.title} host={host} form={form} cast={cast} onClose={close} />
      )}
      {view.aftermath && !form && open !== "menu" && (
        <section class="rm-aftermath" aria-label="After the fight">
          <p>
            <b>{view.aftermath.headline}</b> {view.aftermath.perils}
          </p>
          <Steps steps={view.aftermath.steps} onStep={(step) => start(step, false)} />
        </section>
      )}
      {view.situation && !form && open !== "menu" && (
        <SituationView situation={view.situation} onStep={(step) => start(step, false)} />
      )}
      {card && question && (
        <section class="rm-current" aria-label="Now">
          <CardView
            card={idle ? { ...card, title: "Let a round pass" } : card}
            onOverride={(override) => host.send("answer", {}, { override })}
            host={host}
          />
          <Prompt host={host} view={view} question={question} />
          {view.fresh && host.inConsole && <Coach view={view} question={question} />}
        </section>
      )}
      <section
        tabIndex={0}
        class={`rm-latest ${question ? "" : "rm-only"}`}
        aria-label="Last result"
        aria-live="polite"
      >
        {latest && !reviewing && <CardView card={latest} host={host} />}
      </section>
      <button type="button" class="rm-actions" aria-expanded={open === "menu"} onClick={() => toggle("menu")}>
        Actions{view.subject && ` for ${view.subject}`} <kbd>.</kbd>
      </button>
    </>
  );
}

/** What to do first, until something has been played. */
function Coach({ view, question }: { view: RollerView; question: Question }) {
  const calm = view.situation?.mode && view.situation.mode !== "fighting";
  return calm ? (
    <p class="rm-coach">
      Drag one of the party on the map, and they all go. They stop where something happens.
    </p>
  ) : (
    <p class="rm-coach">
      Press <b>{VERB[question.kind]}</b>, and then keep pressing <kbd>Enter</kbd>: it always does the next
      thing. To use a real die, click the box and type its number. <kbd>?</kbd> lists the keys.
    </p>
  );
}

export default widget("roller", Roller);
