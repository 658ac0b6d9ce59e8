import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { matching } from "../shared/Popover";

interface Props {
  entries: Array<{ title: string; key?: string; run(): unknown }>;
  onClose(): void;
}

/** Every action with its key, and a box to search them. Enter takes the first. */
export function ActionMenu({ entries, onClose }: Props) {
  const [typed, setTyped] = useState("");
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => box.current?.focus({ preventScroll: true }), []);
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLInputElement }) => {
    const { value } = event.currentTarget;
    if (event.key === "Enter") matching(entries, value, (each) => each.title)[0]?.run();
    else if (event.key === "Escape" || (event.key === "." && !value)) onClose();
    else return;
    event.preventDefault();
  };
  return (
    <div class="rm-menu">
      <input
        ref={box}
        type="search"
        aria-label="Find an action"
        placeholder="Find an action"
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {matching(entries, typed, (each) => each.title).map((each) => (
        <button key={each.title} type="button" onClick={each.run}>
          {each.title} <kbd>{each.key}</kbd>
        </button>
      ))}
    </div>
  );
}
