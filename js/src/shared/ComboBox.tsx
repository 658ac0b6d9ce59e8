import type { JSX } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Field } from "../wire.generated";
import { Icon } from "./Icon";
import { matching, Popover } from "./Popover";
import { Host } from "./WidgetHost";

interface Props {
  field: Field;
  input: JSX.IntrinsicElements["input"] & { onInput(): void; onBlur(): void };
}

export function noteOn({ options = [], notes = [] }: Field, option: string): string | undefined {
  return notes[options.indexOf(option)];
}

/** A text box with a list. A click shows every choice, whatever the box holds, and typing narrows them. */
export function ComboBox({ field, input }: Props) {
  const host = useContext(Host);
  const box = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const id = useMemo(() => `rm-${Math.random().toString(36).slice(2)}`, []);
  // What has been typed since the list was opened. It is undefined while the list is shut.
  const [typed, setTyped] = useState<string>();
  const [active, setActive] = useState(-1);
  const [fetched, setFetched] = useState<string[]>();
  const options = [...new Set([...(field.options ?? []), ...(fetched ?? [])])].filter(Boolean);
  const shown = typed === undefined || options.includes(typed) ? [] : matching(options, typed, String);

  const open = (text: string | undefined) => {
    setTyped(text);
    setActive(-1);
    if (text === undefined || !field.lookup || fetched) return;
    setFetched([]);
    void host?.send(field.lookup).then(({ data }) => setFetched((data as string[]) ?? []));
  };
  const pick = (option: string) => {
    (box.current as HTMLInputElement).value = option;
    box.current?.dispatchEvent(new Event("change"));
    open(undefined);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const chosen = shown[active];
    if (step && !shown.length) open("");
    else if (step) setActive((Math.max(active, -step) + step + shown.length) % shown.length);
    else if (event.key === "Enter" && chosen) pick(chosen);
    else if (event.key === "Escape" && shown.length) open(undefined);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  useLayoutEffect(() => list.current?.children[active]?.scrollIntoView({ block: "nearest" }), [active]);

  return (
    <span class="rm-combo">
      <input
        {...input}
        ref={box}
        type="text"
        role="combobox"
        aria-expanded={shown.length > 0}
        aria-controls={id}
        aria-activedescendant={shown[active] && `${id}-${active}`}
        onClick={() => open(shown.length ? undefined : "")}
        onKeyDown={onKeyDown}
        onInput={() => {
          input.onInput();
          open(box.current?.value);
        }}
        onBlur={() => {
          input.onBlur();
          open(undefined);
        }}
      />
      <Icon name="menu" />
      {shown.length > 0 && box.current && (
        <Popover beside={box.current.getBoundingClientRect()}>
          <div
            ref={list}
            id={id}
            role="listbox"
            aria-label={`${field.label} choices`}
            tabIndex={-1}
            onMouseDown={(e) => e.preventDefault()}
          >
            {shown.map((option, n) => (
              <button
                key={option}
                id={`${id}-${n}`}
                type="button"
                role="option"
                tabIndex={-1}
                aria-selected={n === active}
                onMouseDown={(event) => {
                  // The box keeps the focus, or the list would shut before the click.
                  event.preventDefault();
                  event.stopPropagation();
                }}
                onClick={() => pick(option)}
              >
                {option}
                {noteOn(field, option) && <small> {noteOn(field, option)}</small>}
              </button>
            ))}
          </div>
        </Popover>
      )}
    </span>
  );
}
