import type { Form, Situation } from "../wire.generated";

interface StepsProps {
  onStep(step: Form): void;
}

export function Steps({ steps = [], onStep }: StepsProps & { steps?: Form[] }) {
  return (
    <>
      {steps.map((step) => (
        <button key={step.title} type="button" title={step.title} onClick={() => onStep(step)}>
          {step.title}
        </button>
      ))}
    </>
  );
}

/** Where the party is, what there is to read to them, and what they can do about it. */
export function SituationView({ situation, onStep }: StepsProps & { situation: Situation }) {
  const { headline, detail, text, secret, steps } = situation;
  return (
    <section class="rm-situation" aria-label="Situation">
      {headline && (
        <p>
          <b>{headline}</b> <small>{detail}</small>
        </p>
      )}
      {text && <blockquote>{text}</blockquote>}
      {secret && (
        <p class="rm-for-the-gm">
          <b>Secret</b> {secret}
        </p>
      )}
      <Steps steps={steps} onStep={onStep} />
    </section>
  );
}
