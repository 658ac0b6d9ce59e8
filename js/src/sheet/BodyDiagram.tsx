import type { Limb } from "../wire.generated";

/** Each part's outline, and the height of its label. The figure faces the reader, so its right is on the left. */
const PARTS: Record<Limb["place"], { outline: string; y: number; left: boolean }> = {
  head: { outline: "M170 3a11 13 0 1 0 .1 0z", y: 12, left: false },
  chest: { outline: "M156 32h28q4 0 4 5l-3 29h-30l-3-29q0-5 4-5z", y: 32, left: true },
  abdomen: { outline: "M155 68h30l2 21h-34z", y: 88, left: false },
  "right arm": { outline: "M149 33q-7 1-9 11l-9 42q2 7 8 2l11-36z", y: 72, left: true },
  "left arm": { outline: "M191 33q7 1 9 11l9 42q-2 7-8 2l-11-36z", y: 50, left: false },
  "right leg": { outline: "M153 91h16l-5 56h-16q0-4 5-6z", y: 126, left: true },
  "left leg": { outline: "M187 91h-16l5 56h16q0-4-5-6z", y: 126, left: false },
};
const MARK = { whole: "", hurt: "✱ ", disabled: "✕ " };

export function BodyDiagram({ limbs }: { limbs: Limb[] }) {
  const descriptions = limbs.map(({ place, text, armor }) => [place, text, armor].filter(Boolean).join(" "));
  return (
    <svg class="rm-body" viewBox="0 0 340 150" role="img" aria-label={descriptions.join("; ")}>
      {limbs.map(({ place, text = "", armor = "", harm = "whole" }) => {
        const { outline, y, left } = PARTS[place];
        const x = left ? 124 : 216;
        const detail = [text, armor].filter(Boolean).join(" · ");
        return (
          <g key={place} class={`rm-${harm}`} text-anchor={left ? "end" : "start"}>
            <title>{`${place} ${detail}`}</title>
            <path d={outline} />
            <text x={x} y={y} class="rm-place">
              {MARK[harm] + place}
            </text>
            <text x={x} y={y + 14}>
              {detail.length > 21 ? `${detail.slice(0, 20)}…` : detail}
            </text>
          </g>
        );
      })}
    </svg>
  );
}
