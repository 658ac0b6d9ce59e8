import { useState } from "preact/hooks";
import { ActionForm, LiveForm, submit } from "../shared/Forms";
import type { FormHost } from "../shared/WidgetHost";
import { SheetSection } from "../sheet/SheetSection";
import type { Choices, OwnView, Section, Told } from "../wire.generated";

interface Props {
  host: FormHost;
  me: OwnView;
  cast: Choices;
}

/** Standing orders, and all else that the character can do. */
export function Deeds({ host, me, cast }: Props) {
  const [open, setOpen] = useState("");
  const form = me.actions.find((each) => each.title === open);
  return (
    <div class="rm-deeds">
      {form && <ActionForm key={open} host={host} form={form} cast={cast} stay onClose={() => setOpen("")} />}
      {me.orders && !form && <LiveForm host={host} form={me.orders} cast={cast} />}
      <p>
        {me.actions.map((each) => (
          <button
            key={each.title}
            type="button"
            onClick={() => (each.fields ? setOpen(each.title) : submit(host, each, {}))}
          >
            {each.title}
            {each.fields && "…"}
          </button>
        ))}
      </p>
    </div>
  );
}

export function Sheet({
  sections,
  page,
  turnTo,
  me,
  ...rest
}: Props & { sections: Section[]; page: string; turnTo(page: string): void }) {
  return (
    <>
      <nav aria-label="Pages" hidden={me.pages.length < 2}>
        <div class="rm-tabs" role="tablist">
          {me.pages.map((each) => (
            <button
              key={each}
              type="button"
              role="tab"
              aria-selected={each === page}
              onClick={() => turnTo(each)}
            >
              {each}
            </button>
          ))}
        </div>
      </nav>
      <div key={me.name + page} class="rm-page" tabIndex={0}>
        <i>{me.about}</i>
        {sections.map((section) => (
          <SheetSection key={section.title} {...rest} section={section} onDone={() => {}} />
        ))}
      </div>
    </>
  );
}

export function Log({ me, lines }: { me: OwnView; lines: Told[] }) {
  return (
    <>
      {lines.map((line, n) => (
        <article key={lines.length - n}>
          {line.round !== lines[n - 1]?.round && <h2>Round {line.round}</h2>}
          <p>{line.text}</p>
          {line.quotes.map((quote) => (
            <blockquote key={quote}>{quote}</blockquote>
          ))}
        </article>
      ))}
      {me.whispers.length > 0 && <h2>Whispers</h2>}
      {me.whispers.toReversed().map((text, n) => (
        <blockquote key={n} class="note">
          {text}
        </blockquote>
      ))}
    </>
  );
}

/** The latest whisper, until it has been read. */
export function Whisper({ me: { name, whispers } }: { me: OwnView }) {
  const [key, latest] = [`rmwidgets read by ${name}`, `${whispers.length} ${whispers.at(-1)}`];
  const [read, setRead] = useState(localStorage.getItem(key));
  const dismiss = () => {
    localStorage.setItem(key, latest);
    setRead(latest);
  };
  if (!whispers.length || read === latest) return null;
  return (
    <p class="rm-notice rm-whisper">
      <span>
        <small>The GM whispers to {name}</small>
        {whispers.at(-1)}
      </span>
      <button type="button" onClick={dismiss}>
        Got it
      </button>
    </p>
  );
}
