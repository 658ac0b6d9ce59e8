import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Desk } from "../shared/desk";
import { valuesIn } from "../shared/Forms";
import { Input } from "../shared/Input";
import type { Choices } from "../wire.generated";

interface Props {
  desk: Desk;
  tables: Record<string, string[]>;
  cast: Choices;
  /** Whether the roller has a question of its own, which then keeps the keyboard. */
  asking: boolean;
  onDone(): void;
}

/** Rolls on any worded table, for a victim or just to read it. */
export function TablePicker({ desk, tables, cast, asking, onDone }: Props) {
  const element = useRef<HTMLFormElement>(null);
  const [table, setTable] = useState("slash");
  const [picked, setPicked] = useState("");
  const columns = tables[table] ?? [];
  const severity = columns.includes(picked) ? picked : (columns[0] ?? "");
  const alone = cast.names.length === 0;
  const rollBox = () => element.current?.querySelector<HTMLInputElement>("[name=roll]");
  useLayoutEffect(() => {
    if (!alone) element.current?.querySelector("select")?.focus({ preventScroll: true });
  }, [alone]);
  const wasAsking = useRef(asking);
  useLayoutEffect(() => {
    if (alone && asking !== wasAsking.current) {
      if (asking) desk.goHome();
      else rollBox()?.focus({ preventScroll: true });
    }
    wasAsking.current = asking;
  });

  const roll = async (event: Event) => {
    event.preventDefault();
    const { roll: typed, target } = valuesIn(element.current);
    const box = rollBox();
    if (box) box.value = "";
    if (!alone) desk.goHome();
    const reply = await desk.send("critical", { table, severity, target }, { rolls: [typed] });
    if (!reply.error) onDone();
  };
  return (
    <form ref={element} class="rm-form rm-picker" aria-label="Any table" onSubmit={roll}>
      <Input
        field={{ name: "table", label: "table", kind: "choice", value: table, options: Object.keys(tables) }}
        cast={cast}
        onChange={(name) => setTable(String(name))}
      />
      <span class="rm-segments">
        {columns.map((column) => (
          <button
            key={column}
            type="button"
            aria-pressed={column === severity}
            onClick={() => setPicked(column)}
          >
            {column}
          </button>
        ))}
      </span>
      {!alone && <Input field={{ name: "target", label: "on", kind: "who", value: "" }} cast={cast} />}
      <span class="rm-form-buttons">
        <input name="roll" class="rm-die" aria-label="roll" placeholder="d100, or ⏎" autocomplete="off" />
        <button type="submit" class="rm-primary">
          Roll
        </button>
      </span>
    </form>
  );
}
