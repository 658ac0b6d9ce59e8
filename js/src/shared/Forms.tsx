import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Choices, Field, Form, Reply } from "../wire.generated";
import { Input, readValue, type Value } from "./Input";
import type { FormHost } from "./WidgetHost";

interface Props {
  host: FormHost;
  form: Form;
  cast: Choices;
}

const CONTROLS = "input, select, textarea, button";

export function formValues(element: Element | null): Record<string, Value> {
  const controls = element?.querySelectorAll<HTMLInputElement>(":is(input, select, textarea)[name]") ?? [];
  return Object.fromEntries([...controls].map((control) => [control.name, readValue(control)]));
}

/** Send a form's action with these values. Blanks are left to their defaults. */
export function submit(host: FormHost, form: Form, values: Record<string, Value>): Promise<Reply> {
  const { rolls, ...rest } = Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ""));
  const args = { ...form.args, ...(form.into ? { [form.into]: rest } : rest) };
  return host.send(form.do, args, { rolls: String(rolls ?? "").match(/[^\s,]+/g) ?? [] });
}

/** A form that Enter sends and Escape closes. With `stay`, the focus then stays here, not in the roller. */
export function ActionForm({ host, form, cast, stay, onClose }: Props & { stay?: boolean; onClose(): void }) {
  const leave = () => (stay ? host.root.focus({ preventScroll: true }) : host.focusPrompt());
  const element = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    element.current?.querySelector<HTMLElement>(CONTROLS)?.focus({ preventScroll: true });
    if (stay) element.current?.scrollIntoView({ block: "nearest" });
  }, [stay]);
  const send = async (event: Event) => {
    event.preventDefault();
    const reply = submit(host, form, formValues(element.current));
    const field = element.current?.querySelector<HTMLElement>(":focus:not(button)");
    // The focus moves before the reply comes, so that dice typed straight away go to the roller.
    leave();
    if (!(await reply).error) onClose();
    // A correction must go to the form, or its letters would be taken for shortcuts.
    else (field ?? element.current?.querySelector<HTMLElement>(CONTROLS))?.focus({ preventScroll: true });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const newLine = event.shiftKey && (event.target as Element).matches("textarea");
    if (event.key === "Enter" && !newLine && !(event.target as Element).matches("button")) void send(event);
    if (event.key !== "Escape") return;
    event.preventDefault();
    leave();
    onClose();
  };
  return (
    <form ref={element} class="rm-form" aria-label={form.title} onSubmit={send} onKeyDown={onKeyDown}>
      <b>{form.title}</b>
      {[...(form.fields ?? []), ...(form.more ?? [])].map((field) => (
        <Input key={field.name} field={field} cast={cast} />
      ))}
      <span class="rm-form-buttons">
        <button type="submit" class="rm-primary">
          Go
        </button>
        <button type="button" onClick={onClose}>
          Close
        </button>
      </span>
    </form>
  );
}

/** A form whose every field is saved as soon as it changes. */
export function LiveForm({
  host,
  form,
  cast,
  onEnter,
  onSaved,
}: Props & { onEnter?(): void; onSaved?(): void }) {
  const [more, setMore] = useState(false);
  const [, setRefusals] = useState(0);
  const byPointer = useRef(false);
  const save = async (field: Field, value: Value) => {
    // After a pick with the mouse, the next thing typed is a roll.
    if (byPointer.current) onEnter?.();
    const blank = value === null || (value === "" && field.kind === "choice");
    // In a sheet's form a blank removes the value. In a form of orders it resets the order.
    const given = { [field.name]: !blank ? value : form.into ? null : value === null ? 0 : "" };
    const reply = await host.send(form.do, { ...form.args, ...(form.into ? { [form.into]: given } : given) });
    if (reply.error) setRefusals((n) => n + 1);
    else onSaved?.();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    byPointer.current = false;
    const inField = (event.target as Element).matches("input, select");
    if (!onEnter || !inField || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    onEnter();
  };
  return (
    <fieldset
      class="rm-fields"
      aria-label={form.title || undefined}
      onKeyDown={onKeyDown}
      onPointerDown={() => {
        byPointer.current = true;
      }}
    >
      {[...(form.fields ?? []), ...(more ? (form.more ?? []) : [])].map((field) => (
        <Input key={field.name} field={field} cast={cast} onChange={(value) => save(field, value)} />
      ))}
      {form.more && (
        <button type="button" class="rm-link" aria-expanded={more} onClick={() => setMore(!more)}>
          {more ? "less" : "more"}
        </button>
      )}
    </fieldset>
  );
}
