import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Question, RollerView } from "../wire.generated";
import { formValues } from "./Forms";
import { Input } from "./Input";
import { Odds } from "./indicators";
import { runBinding } from "./keys";
import { useQueue } from "./Notices";
import type { WidgetHost } from "./WidgetHost";
import { useKeys } from "./widget";

export const VERB = { roll: "Roll", choice: "Choose", text: "Enter", review: "Apply", go: "Go" };

interface Props {
  host: WidgetHost;
  view: Pick<RollerView, "frame" | "cast" | "pending">;
  question: Question;
  children?: ComponentChildren;
}

/** The one box that the GM types into. It is never replaced, so it never loses the focus or a key. */
export function Prompt({ host, view, question, children }: Props) {
  const box = useRef<HTMLInputElement>(null);
  const review = useRef<HTMLFieldSetElement>(null);
  const queue = useQueue(host);
  const { kind, fields = [], options = [] } = question;

  useLayoutEffect(() => {
    const { shared } = host;
    shared.focusPrompt = () => {
      if (document.activeElement !== box.current) box.current?.focus({ preventScroll: true });
    };
    return () => {
      shared.focusPrompt = undefined;
    };
  }, [host]);

  const edits = () => {
    const values = formValues(review.current);
    if (fields.every((field) => (field.value ?? "") === (values[field.name] ?? ""))) return "";
    return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));
  };
  const answer = async (chosen?: string) => {
    const input = box.current;
    if (!input) return;
    const typed = chosen ?? input.value.trim();
    // An Enter typed ahead belongs to a question that is not on screen yet.
    const reply = host.send("answer", {}, { rolls: [typed || (queue.typed.length ? "" : edits())] });
    input.value = "";
    host.focusPrompt();
    if (host.inConsole) host.choose("selected", null);
    const { error, data } = await reply;
    // A refused answer is put back for correction, unless the prompt wanted no input.
    if (!error || data === "unsent" || input.value || input.closest('[data-kind="go"]')) return;
    input.value = typed;
    if (document.activeElement === input) input.select();
  };
  useKeys(host, (event) => {
    if (event.ctrlKey || event.metaKey) return false;
    // The key goes on to the box that now has the focus.
    if (/^[0-9+-]$/.test(event.key)) host.focusPrompt();
    return runBinding(event, { Enter: answer });
  });
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape" && box.current?.value) box.current.value = "";
    else if (event.key === "Enter" && (event.target as Element).matches("input")) void answer();
    else return;
    event.preventDefault();
  };

  const takesWords = kind === "text" || kind === "review";
  const hint = {
    roll: `${question.hint}, or ⏎`,
    text: "",
    review: "or type",
    choice: "number",
    go: "⏎",
  }[kind];
  return (
    <fieldset class="rm-prompt" data-kind={kind} onKeyDown={onKeyDown}>
      <fieldset
        ref={review}
        key={fields.length && view.frame.revision}
        class="rm-fields rm-review"
        hidden={!fields.length}
      >
        {fields.map((field) => (
          <Input key={field.name} field={field} cast={view.cast} />
        ))}
      </fieldset>
      <div class="rm-choices" hidden={!options.length}>
        {options.map((option, n) => (
          <button key={option} type="button" onClick={() => answer(option)}>
            <kbd>{n + 1}</kbd> {option}
          </button>
        ))}
      </div>
      <Odds odds={question.odds} />
      <label>
        <span class="rm-question">{kind === "go" ? "" : question.label}</span>
        <input
          ref={box}
          class="rm-die"
          autocomplete="off"
          aria-label={question.label}
          title={question.hint}
          placeholder={hint}
          data-shortcuts={takesWords ? "few" : "all"}
        />
      </label>
      <button type="button" class="rm-primary" onClick={() => answer()}>
        {VERB[kind]}
      </button>
      {children}
      {view.pending && (
        <button
          type="button"
          title="Abandon this action"
          onClick={() => host.send("drop").then(() => host.focusPrompt())}
        >
          Drop
        </button>
      )}
      {question.required && <small class="rm-hint">Type {question.hint}.</small>}
      {(queue.typed.length > 1 || queue.stalled) && (
        <small class="rm-hint">On its way: {queue.typed.join(" ")}</small>
      )}
    </fieldset>
  );
}
