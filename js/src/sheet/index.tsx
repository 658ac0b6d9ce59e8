import { useLayoutEffect } from "preact/hooks";
import { CardView } from "../shared/CardView";
import type { Desk } from "../shared/desk";
import { Input } from "../shared/Input";
import { Notices } from "../shared/Notices";
import { Prompt } from "../shared/Prompt";
import { Badges, Health, Side } from "../shared/parts";
import { type Props, press, useKeys, widget } from "../shared/widget";
import type { SheetView } from "../wire.generated";
import { SheetSection } from "./SheetSection";

function Sheet({ desk, view }: Props<SheetView>) {
  const { name, cast, pages, question } = view;
  useLayoutEffect(() => {
    desk.shared.onFlip = () => {
      desk.model.set("_covered", desk.docked && !desk.host.matches(".rm-sheet-up"));
      desk.model.save_changes();
    };
    desk.shared.onFlip();
  }, [desk]);

  const turnTo = (page: string | undefined) => {
    if (!page) return;
    desk.model.set("_page", page);
    desk.model.save_changes();
  };
  const leaf = (by: number) => () => turnTo(pages.at((pages.indexOf(view.page) + by) % pages.length));
  const search = () => desk.root.querySelector<HTMLInputElement>("[type=search]")?.select();
  useKeys(
    desk,
    (event) => !desk.model.get("_covered") && press(event, { "<": leaf(-1), ">": leaf(1), "/": search }),
  );
  // If what was pressed wants dice, the keyboard goes to where they are typed.
  const onDone = () => {
    if (desk.view<SheetView>().question) desk.goHome();
  };

  return (
    <>
      {!desk.docked && <Notices desk={desk} frame={view.frame} />}
      {name ? <Heading desk={desk} view={view} /> : <p class="rm-empty">Nobody is here yet.</p>}
      {pages.length > 0 && (
        <div class="rm-tabs" role="tablist">
          {pages.map((page) => (
            <button
              key={page}
              type="button"
              role="tab"
              aria-selected={page === view.page}
              onClick={() => turnTo(page)}
            >
              {page}
            </button>
          ))}
          <button type="button" class="rm-link" onClick={() => print(desk, name)}>
            Print
          </button>
        </div>
      )}
      <div key={name + view.page} class="rm-page">
        <div>
          {view.sections.map((section) => (
            <SheetSection key={section.title} desk={desk} section={section} cast={cast} onDone={onDone} />
          ))}
        </div>
      </div>
      {view.card && !desk.docked && (
        <footer aria-live="polite">
          <CardView desk={desk} card={view.card} />
          {question && (
            <Prompt desk={desk} view={{ ...view, pending: true }} question={question}>
              {question.kind === "roll" && (
                <button type="button" onClick={() => desk.send("next")}>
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

const FILED = {
  saved: (file: string) => `saved as ${file}`,
  missing: (file: string) => `not yet saved as ${file}`,
  behind: (file: string) => `${file} is behind`,
  differs: (file: string) => `${file} differs`,
};

function Heading({ desk, view }: { desk: Desk; view: SheetView }) {
  const { name, cast, file } = view;
  const saved = view.filed === "saved";
  return (
    <header>
      <Side side={view.side} />
      {!view.in_play ? (
        <h2>{name}</h2>
      ) : (
        <Input
          field={{ name: "who", label: "combatant", kind: "who", value: name }}
          cast={cast}
          onChange={(chosen) => desk.choose("selected", String(chosen) || null)}
        />
      )}
      <Health left={view.health} full={view.full_health} />
      <Badges badges={view.badges} />
      {file && !(view.in_play && saved) && (
        <span class="rm-form-buttons">
          <small title={file}>{FILED[view.filed ?? "saved"](file)}</small>
          {!view.in_play && (
            <button type="button" disabled={!view.undo} title={view.undo} onClick={() => desk.send("undo")}>
              Undo
            </button>
          )}
          <button type="button" class={saved ? "" : "rm-primary"} onClick={() => desk.send("save", { name })}>
            Save
          </button>
        </span>
      )}
    </header>
  );
}

/** The page is static, and its frame may run no script. */
async function print(desk: Desk, name: string): Promise<void> {
  const { data } = await desk.send("print?", { name });
  if (typeof data !== "string") return;
  document.querySelector(".rm-print")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { className: "rm-print", srcdoc: data });
  frame.sandbox.add("allow-modals", "allow-same-origin");
  frame.onload = () => frame.contentWindow?.print();
  document.body.append(frame);
}

export default widget("sheet", Sheet);
