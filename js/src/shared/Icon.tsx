/** Strokes in a square of 16. */
const ICONS = {
  move: "M4 2l8 6-3.6.8 2 4-1.7.9-2-4L4 12z",
  select: "M2.5 5V2.5H5M11 2.5h2.5V5M13.5 11v2.5H11M5 13.5H2.5V11M7.5 2.5h1M7.5 13.5h1M2.5 7.5v1M13.5 7.5v1",
  target: "M8 3.5a4.5 4.5 0 1 0 .01 0M8 1v4M8 11v4M1 8h4M11 8h4",
  ruler: "M1.5 11L11 1.5 14.5 5 5 14.5zM5 7.5L6.5 9M7.5 5L9 6.5",
  point:
    "M8 7a1 1 0 1 0 .01 0M4.8 4.8a4.5 4.5 0 0 0 0 6.4M11.2 4.8a4.5 4.5 0 0 1 0 6.4M2.8 2.8a7.4 7.4 0 0 0 0 10.4M13.2 2.8a7.4 7.4 0 0 1 0 10.4",
  together: "M5.5 3a2 2 0 1 0 .01 0M1.5 13a4 4 0 0 1 8 0M10.5 3.2a2 2 0 0 1 0 3.7M11.5 9.2a4 4 0 0 1 3 3.8",
  edit: "M2.5 13.5l.8-3.3L11 2.5 13.5 5l-7.7 7.7zM9.5 4L12 6.5",
  screen: "M1.5 3h13v8h-13zM5.5 14h5M8 11v3",
  eye: "M1 8q7-9 14 0-7 9-14 0M8 6a2 2 0 1 0 .01 0",
  curtain: "M1.5 2.5h13M3 2.5v11h2.5q0-3-2-4 4-2 4.5-7M13 2.5v11h-2.5q0-3 2-4-4-2-4.5-7",
  lead: "M6.8 2.3a4.5 4.5 0 1 0 .01 0M10 10l4.2 4.2M4.8 6.8h4M6.8 4.8v4",
  picture: "M2 3h12v10H2zM2 11.5L6 7.5l3 3 2-1.5 3 2.5M10.8 5.3a.6.6 0 1 0 .01 0",
  undo: "M5.5 3L2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H6",
  redo: "M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H10",
  secret: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  history: "M2.2 8A5.8 5.8 0 1 0 4 3.8L2.2 5.6M2.2 2.6v3h3M8 5v3.2l2.2 1.4",
  dock: "M1.5 3h13v10h-13zM9 3v10M11 6h1.5M11 8.5h1.5",
  full: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  keys: "M5.5 5.5a2.5 2.5 0 1 1 3.7 2.2Q8 8.4 8 10M8 12.7v.1",
  menu: "M4 6l4 4 4-4",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="rm-icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface Props {
  icon: IconName;
  label: string;
  hint?: string;
  pressed?: boolean;
  expanded?: boolean;
  disabled?: boolean;
  onClick(): unknown;
}

export function IconButton({ icon, label, hint, pressed, expanded, ...rest }: Props) {
  return (
    <button
      type="button"
      class="rm-icon-button"
      aria-label={label}
      title={hint ? `${label}: ${hint}` : label}
      aria-pressed={pressed}
      aria-expanded={expanded}
      {...rest}
    >
      <Icon name={icon} />
    </button>
  );
}
