import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CardView } from "../shared/CardView";
import { Face } from "../shared/Face";
import { Input } from "../shared/Input";
import { Badges, Health } from "../shared/indicators";
import { runBinding } from "../shared/keys";
import { Notices } from "../shared/Notices";
import { Prompt } from "../shared/Prompt";
import { choosePicture } from "../shared/upload";
import type { WidgetHost } from "../shared/WidgetHost";
import { type Props, useKeys, useTrait, widget } from "../shared/widget";
import type { Faces, SheetView } from "../wire.generated";
import { SheetSection } from "./SheetSection";
import { Steps } from "./Steps";

const EVERY_PAGE = "*";

function Sheet({ host, view }: Props<SheetView>) {
  const { name, cast, pages, question } = view;
  useLayoutEffect(() => {
    host.shared.onSheetToggle = () => {
      host.model.set("_covered", host.inConsole && !host.container.matches(".rm-sheet-up"));
      host.model.save_changes();
    };
    host.shared.onSheetToggle();
  }, [host]);

  const turnTo = (page: string | undefined) => {
    if (!page) return;
    host.model.set("_page", page);
    host.model.save_changes();
  };
  const turnPage = (by: number) => () =>
    find("", pages.at((pages.indexOf(lastPage.current) + by) % pages.length));
  const [wanted, setWanted] = useState("");
  const finder = useRef<HTMLInputElement>(null);
  const lastPage = useRef(view.page);
  if (view.page !== EVERY_PAGE) lastPage.current = view.page;
  const find = (words: string, page = lastPage.current) => {
    setWanted(words);
    turnTo(words && pages.length ? EVERY_PAGE : page);
  };
  // A page with a search of its own, such as the one that buys ranks, gets the key first.
  const search = () =>
    (host.root.querySelector<HTMLInputElement>(".rm-page [type=search]") ?? finder.current)?.select();
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") find("");
    if (event.key === "Enter" && wanted)
      host.root.querySelector<HTMLElement>(".rm-item > button:last-of-type:not(.rm-total)")?.click();
  };
  useKeys(
    host,
    (event) =>
      !host.model.get("_covered") && runBinding(event, { "<": turnPage(-1), ">": turnPage(1), "/": search }),
  );
  // If the action asks for a roll, the focus moves to the prompt.
  const onDone = () => {
    if (host.view<SheetView>().question) host.focusPrompt();
  };

  return (
    <>
      {!host.inConsole && <Notices host={host} frame={view.frame} />}
      {name ? <Heading host={host} view={view} /> : <p class="rm-empty">Nobody is here yet.</p>}
      {name && (
        <nav aria-label="The sheet">
          {pages.length > 0 && (
            <div class="rm-tabs" role="tablist">
              {pages.map((page) => (
                <button
                  key={page}
                  type="button"
                  role="tab"
                  aria-selected={page === view.page}
                  onClick={() => find("", page)}
                >
                  {page}
                </button>
              ))}
            </div>
          )}
          <input
            ref={finder}
            type="search"
            aria-label="Find on the sheet"
            placeholder="Find  /"
            value={wanted}
            onInput={(event) => find(event.currentTarget.value)}
            onKeyDown={onKeyDown}
          />
          <button type="button" class="rm-link" onClick={() => print(host, name)}>
            Print
          </button>
          <button
            type="button"
            class="rm-link"
            title="Save a page for its player, with none of your secrets"
            onClick={() => host.send("handout", { name })}
          >
            Handout
          </button>
        </nav>
      )}
      <Steps host={host} sections={view.sections} />
      <div key={name + view.page} class="rm-page">
        <div>
          {view.sections.map((section) => (
            <SheetSection
              key={section.title}
              host={host}
              section={section}
              cast={cast}
              wanted={wanted}
              onDone={onDone}
            />
          ))}
        </div>
      </div>
      {view.card && !host.inConsole && (
        <footer aria-live="polite">
          <CardView host={host} card={view.card} />
          {question && (
            <Prompt host={host} view={{ ...view, pending: true }} question={question}>
              {question.kind === "roll" && (
                <button type="button" onClick={() => host.send("next")}>
                  Roll the rest
                </button>
              )}
            </Prompt>
          )}
        </footer>
      )}
    </>
  );
}

const FILE_STATUS = {
  saved: (file: string) => `saved as ${file}`,
  missing: (file: string) => `not yet saved as ${file}`,
  behind: (file: string) => `${file} is behind`,
  differs: (file: string) => `${file} differs`,
};

function Heading({ host, view }: { host: WidgetHost; view: SheetView }) {
  const { name, cast, file } = view;
  const saved = view.filed === "saved";
  const faces = useTrait<Faces>(host, "_faces");
  return (
    <header>
      <button
        type="button"
        class="rm-portrait"
        aria-label="Portrait"
        title="Choose a portrait"
        disabled={!view.in_play}
        onClick={() => choosePicture(host, name)}
      >
        <Face faces={faces} name={name} side={view.side} />
      </button>
      <div class="rm-who">
        {!view.in_play ? (
          <h2>{name}</h2>
        ) : (
          <Input
            field={{ name: "who", label: "combatant", kind: "who", value: name }}
            cast={cast}
            onChange={(chosen) => host.choose("selected", String(chosen) || null)}
          />
        )}
        <i>{view.about}</i>
      </div>
      <Health left={view.health} full={view.full_health} />
      {Boolean(view.badges.length) && (
        <p>
          <Badges badges={view.badges} />
        </p>
      )}
      {file && !(view.in_play && saved) && (
        <span class="rm-form-buttons">
          <small title={file}>{FILE_STATUS[view.filed ?? "saved"](file)}</small>
          {!view.in_play && (
            <button type="button" disabled={!view.undo} title={view.undo} onClick={() => host.send("undo")}>
              Undo
            </button>
          )}
          <button type="button" class={saved ? "" : "rm-primary"} onClick={() => host.send("save", { name })}>
            Save
          </button>
        </span>
      )}
    </header>
  );
}

/** Prints the sheet from a hidden frame, in which no script may run. */
async function print(host: WidgetHost, name: string): Promise<void> {
  const { data } = await host.send("print?", { name });
  if (typeof data !== "string") return;
  document.querySelector(".rm-print")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { className: "rm-print", srcdoc: data });
  frame.sandbox.add("allow-modals", "allow-same-origin");
  frame.onload = () => frame.contentWindow?.print();
  document.body.append(frame);
}

export default widget("sheet", Sheet);
