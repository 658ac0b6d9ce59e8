import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Choices, Field, Form, Reply } from "../wire.generated";
import type { Desk } from "./desk";
import { Input, read, type Value } from "./Input";

interface Props {
  desk: Desk;
  form: Form;
  cast: Choices;
}

export function valuesIn(element: Element | null): Record<string, Value> {
  const controls = element?.querySelectorAll<HTMLInputElement>("input[name], select[name]") ?? [];
  return Object.fromEntries([...controls].map((control) => [control.name, read(control)]));
}

/** Send a form's action with these values. Blanks are left to their defaults. */
export function submit(desk: Desk, form: Form, values: Record<string, Value>): Promise<Reply> {
  const { rolls, ...rest } = Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ""));
  const args = { ...form.args, ...(form.into ? { [form.into]: rest } : rest) };
  return desk.send(form.do, args, { rolls: String(rolls ?? "").match(/[^\s,]+/g) ?? [] });
}

/** A form that is filled in, then sent. Enter sends it and Escape closes it. The focus may `stay` in the widget. */
export function ActionForm({ desk, form, cast, stay, onClose }: Props & { stay?: boolean; onClose(): void }) {
  const leave = () => (stay ? desk.root.focus({ preventScroll: true }) : desk.goHome());
  const element = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    element.current?.querySelector<HTMLElement>("input, select, button")?.focus({ preventScroll: !stay });
  }, [stay]);
  const send = async (event: Event) => {
    event.preventDefault();
    const reply = submit(desk, form, valuesIn(element.current));
    // The focus goes first, so that dice typed straight away land in the roller.
    leave();
    if (!(await reply).error) onClose();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter" && !(event.target as Element).matches("button")) void send(event);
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
export function LiveForm({ desk, form, cast, onEnter }: Props & { onEnter?(): void }) {
  const [more, setMore] = useState(false);
  const [, setRefusals] = useState(0);
  const byPointer = useRef(false);
  const save = async (field: Field, value: Value) => {
    // After a pick with the mouse, the next thing typed is a roll.
    if (byPointer.current) onEnter?.();
    const blank = value === null || (value === "" && field.kind === "choice");
    // An editor's blank takes the entry away; an order's blank sets it back.
    const given = { [field.name]: !blank ? value : form.into ? null : value === null ? 0 : "" };
    const reply = await desk.send(form.do, { ...form.args, ...(form.into ? { [form.into]: given } : given) });
    if (reply.error) setRefusals((n) => n + 1);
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
