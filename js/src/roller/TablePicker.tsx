import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formValues } from "../shared/Forms";
import { Input } from "../shared/Input";
import type { WidgetHost } from "../shared/WidgetHost";
import type { RollerView } from "../wire.generated";

interface Props {
  host: WidgetHost;
  view: Pick<RollerView, "tables" | "table_roll" | "cast">;
  /** Whether the roller has a question of its own, and so keeps the focus. */
  asking: boolean;
  onDone(): void;
}

/** Rolls on any worded table, for a victim or just to read it. */
export function TablePicker({ host, view, asking, onDone }: Props) {
  const { tables, cast } = view;
  const element = useRef<HTMLFormElement>(null);
  const [table, setTable] = useState("slash");
  const [picked, setPicked] = useState("");
  const columns = tables[table] ?? [];
  const severity = columns.includes(picked) ? picked : (columns[0] ?? "");
  const alone = cast.names.length === 0;
  const rollBox = () => element.current?.querySelector<HTMLInputElement>("[name=roll]");
  useLayoutEffect(() => {
    if (!alone) element.current?.querySelector<HTMLElement>("[name=table]")?.focus({ preventScroll: true });
  }, [alone]);
  const wasAsking = useRef(asking);
  useLayoutEffect(() => {
    if (alone && asking !== wasAsking.current) {
      if (asking) host.focusPrompt();
      else rollBox()?.focus({ preventScroll: true });
    }
    wasAsking.current = asking;
  });

  const roll = async (event: Event) => {
    event.preventDefault();
    const { roll: typed, target } = formValues(element.current);
    const box = rollBox();
    if (box) box.value = "";
    if (!alone) host.focusPrompt();
    const reply = await host.send(view.table_roll, { table, severity, target }, { rolls: [typed] });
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
