import type { Badge, Modifier } from "../wire.generated";

export function formatModifier({ op, value }: Modifier): string {
  if (op === "cap") return `at most ${value}`;
  return op === "scale" ? `×${value}%` : `${value < 0 ? "−" : "+"}${Math.abs(value)}`;
}

export function Health({ left, full }: { left: number; full: number }) {
  const share = Math.max(0, left) / full;
  return (
    <span class={`rm-health ${share < 0.5 ? "rm-low" : ""}`} title={`${left} of ${full} left`}>
      <i style={{ width: `${100 * share}%` }} />
      {left === full ? full : `${left}/${full}`}
    </span>
  );
}

export function Badges({ badges = [] }: { badges?: Badge[] }) {
  return (
    <>
      {badges.map((badge, n) => (
        <span key={n} class={`rm-badge rm-${badge.tone ?? "plain"}`}>
          {badge.text}
        </span>
      ))}
    </>
  );
}

/** Only what is certain shows as 0% or 100%. */
function percent(chance: number): string {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 && chance >= 0.995 ? ">99%" : `${Math.round(100 * chance)}%`;
}

export function Odds({ odds = {} }: { odds?: Record<string, number> }) {
  const chances = Object.entries(odds);
  return (
    <p class="rm-odds" hidden={!chances.length}>
      {chances.map(([outcome, chance]) => (
        <span key={outcome} style={{ "--chance": `${100 * chance}%` }}>
          {outcome} <b>{percent(chance)}</b>
        </span>
      ))}
    </p>
  );
}
