import look from "../../../tables/art/look.json";
import type { Faces } from "../wire.generated";

export const sideLook = (side: number) => look.sides[side] as (typeof look.sides)[0];

/** A combatant's token in small: its side's shape and color, with its portrait or figure. */
export function Face({ faces, name, side }: { faces?: Faces | null; name: string; side: number }) {
  const [{ color, shape }, portrait] = [sideLook(side), faces?.portraits[name]];
  return (
    <svg class="rm-face" viewBox="-1.12 -1.12 2.24 2.24" aria-hidden="true">
      <path d={shape} fill={color} />
      {typeof portrait === "string" ? (
        <image href={portrait} x={-0.85} y={-0.85} width={1.7} height={1.7} style="clip-path: circle(50%)" />
      ) : (
        <path
          d={faces?.paths[faces.figures[name] ?? ""]}
          fill={look.rim}
          transform="scale(.003)translate(-256-256)"
        />
      )}
    </svg>
  );
}
