import type { WidgetHost } from "../shared/WidgetHost";
import type { Section } from "../wire.generated";

/** The steps of making a character, with what is left of the next. A click goes to a step. */
export function Steps({ host, sections }: { host: WidgetHost; sections: Section[] }) {
  const steps = sections.filter((each) => typeof each.to_do === "string");
  const next = steps.find((each) => each.to_do);
  if (!steps.length) return null;
  const goTo = ({ title }: Section) => {
    const page = host.root.querySelector<HTMLElement>(".rm-page");
    const section = page?.querySelector(`section[aria-label="${CSS.escape(title)}"]`);
    if (page && section)
      page.scrollTop += section.getBoundingClientRect().top - page.getBoundingClientRect().top;
  };
  return (
    <nav class="rm-steps" aria-label="Steps">
      {steps.map((step, n) => (
        <button
          key={step.title}
          type="button"
          class={step.to_do ? undefined : "rm-done"}
          title={step.to_do || "Done"}
          aria-current={step === next && "step"}
          onClick={() => goTo(step)}
        >
          <b>{step.to_do ? n + 1 : "✓"}</b> {step.title}
        </button>
      ))}
      <p role="status">
        {next ? `Next, under ${next.title}: ${next.to_do}.` : "Nothing is left to spend. Press Save."}
      </p>
    </nav>
  );
}
