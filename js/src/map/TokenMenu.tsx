import { useState } from "preact/hooks";
import { submit } from "../shared/Forms";
import { matching, Popover } from "../shared/Popover";
import { choosePicture } from "../shared/upload";
import type { WidgetHost } from "../shared/WidgetHost";
import type { Choices, Form, TokenMenu as Offers } from "../wire.generated";

export interface OpenMenu extends Offers {
  name: string;
  beside: { left: number; top: number; bottom: number };
}

interface Props {
  host: WidgetHost;
  menu: OpenMenu;
  ask(form: Form, cast: Choices): void;
  onClose(): void;
}

/** All that a token can do, with a box to search it. Enter takes the first. */
export function TokenMenu({ host, menu: { name, beside, actions, cast }, ask, onClose }: Props) {
  const [typed, setTyped] = useState("");
  const hasPortrait = name in JSON.parse(host.model.get("_faces")).portraits;
  const own: Array<[string, unknown, () => unknown]> = [
    ["Sheet", host.inConsole, () => host.showSheet(true)],
    ["Portrait", true, () => choosePicture(host, name)],
    ["No portrait", hasPortrait, () => host.send("portrait", { name })],
  ];
  const entries = [
    ...actions.map((form) => ({
      title: form.title,
      run: () =>
        form.fields ? ask({ ...form, title: `${form.title}: ${name}` }, cast) : submit(host, form, {}),
    })),
    ...own.flatMap(([title, offered, run]) => (offered ? [{ title, run }] : [])),
  ];
  const shown = matching(entries, typed, (each) => each.title);
  const choose = (entry?: { run(): unknown }) => {
    onClose();
    host.focusPrompt();
    entry?.run();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    choose(event.key === "Enter" ? shown[0] : undefined);
  };
  return (
    <Popover beside={beside} onClose={onClose}>
      <fieldset class="rm-token-menu" aria-label={`Menu of ${name}`}>
        <input
          type="search"
          aria-label="Find an action"
          placeholder={`Find an action for ${name}`}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        {shown.map((entry) => (
          <button key={entry.title} type="button" onClick={() => choose(entry)}>
            {entry.title}
          </button>
        ))}
      </fieldset>
    </Popover>
  );
}
