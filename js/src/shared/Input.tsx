import { useLayoutEffect, useRef } from "preact/hooks";
import type { Choices, Field } from "../wire.generated";

import { ComboBox, noteOn } from "./ComboBox";

/** A longer list of choices gets a box to search it. */
const LONG = 40;

export type Value = string | number | boolean | null;

interface Props {
  field: Field;
  cast: Choices;
  /** Called when a value is settled: on a choice, on Enter, or on leaving the box. */
  onChange?: (value: Value) => void;
}

export function readValue(control: HTMLInputElement | HTMLSelectElement): Value {
  if (control.type === "checkbox") return (control as HTMLInputElement).checked;
  if (control.dataset.number === undefined) return control.value;
  const typed = control.value.trim();
  // Text that is not a number is sent unchanged, and Python says what is wrong with it.
  return typed === "" ? null : /^[+-]?\d+$/.test(typed) ? Number(typed) : typed;
}

/** One field of a form. What is being typed is kept until Python sends a new value. */
export function Input({ field, cast, onChange }: Props) {
  const box = useRef<HTMLLabelElement>(null);
  const { name, label, kind, value = null } = field;
  const editing = useRef(false);
  const shown = useRef<Value | undefined>(undefined);
  useLayoutEffect(() => {
    // A live field always shows the game's value, so that a refused one does not stay on screen.
    if (editing.current || (!onChange && shown.current === value)) return;
    shown.current = value;
    for (const control of box.current?.querySelectorAll<HTMLInputElement>("input, select, textarea") ?? []) {
      if (kind === "toggle") control.checked = Boolean(value);
      else if (control.value !== String(value ?? "")) control.value = String(value ?? "");
    }
  });
  const common = {
    name,
    "aria-label": label,
    "data-key": field.key,
    onInput: () => {
      editing.current = Boolean(onChange);
    },
    onChange: (event: Event) => {
      editing.current = false;
      onChange?.(readValue(event.currentTarget as HTMLInputElement));
    },
    onBlur: () => {
      editing.current = false;
    },
  };
  const typed = {
    ...common,
    autocomplete: "off",
    "data-live": onChange && "",
    onFocus: (e: Event) => (e.target as HTMLInputElement).select(),
  };
  const named = kind === "who" ? cast.names : [...cast.bands, "all", ...cast.names];
  const options =
    kind === "choice" ? (field.options ?? []) : [...new Set(["", ...named, String(value ?? "")])];
  const searchable =
    kind === "text" ? field.options || field.lookup : kind === "choice" && options.length > LONG;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control depends on the kind of field
    <label ref={box} class={`rm-field rm-field-${kind}`} title={field.hint}>
      <span>{label}</span>
      {kind === "shown" && <output>{value}</output>}
      {kind === "toggle" && <input type="checkbox" {...common} />}
      {kind === "slider" && (
        <input
          type="range"
          {...common}
          {...{ name: undefined, "data-key": undefined, "aria-label": `${label} slider` }}
          data-number
          tabIndex={-1}
          max={field.top ?? 0}
          step={(field.top ?? 0) % 5 ? 1 : 5}
        />
      )}
      {(kind === "number" || kind === "slider") && (
        <input type="text" inputMode="numeric" data-number {...typed} />
      )}
      {kind === "lines" && <textarea rows={3} {...common} />}
      {searchable && <ComboBox field={field} input={typed} />}
      {kind === "text" && !searchable && <input type="text" {...typed} />}
      {((kind === "choice" && !searchable) || kind === "who" || kind === "whom") && (
        <select {...common}>
          {options.map((option) => (
            <option key={option} value={option}>
              {[option || "–", noteOn(field, option)].filter(Boolean).join(" · ")}
            </option>
          ))}
        </select>
      )}
    </label>
  );
}
