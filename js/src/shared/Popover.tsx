import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  /** It opens below this, or above where there is more room. */
  beside: { left: number; top: number; bottom: number };
  /** Given if a click elsewhere should close it. */
  onClose?(): void;
  children: ComponentChildren;
}

/** A box above everything else, so that no pane cuts it off. */
export function Popover({ beside, onClose, children }: Props) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = element.current as HTMLDivElement;
    if (!box.matches(":popover-open")) {
      box.showPopover();
      box.querySelector("input")?.focus({ preventScroll: true });
    }
    const below = beside.bottom + box.offsetHeight <= innerHeight || beside.top < box.offsetHeight;
    const top = below ? beside.bottom : beside.top - box.offsetHeight;
    box.style.top = `${Math.max(0, Math.min(top, innerHeight - box.offsetHeight))}px`;
    box.style.left = `${Math.max(0, Math.min(beside.left, innerWidth - box.offsetWidth))}px`;
  });
  useLayoutEffect(() => {
    const outside = ({ target }: Event) => element.current?.contains(target as Node) || onClose?.();
    document.addEventListener("pointerdown", outside, true);
    return () => document.removeEventListener("pointerdown", outside, true);
  });
  return (
    <div ref={element} popover="manual" class="rm-popover">
      {children}
    </div>
  );
}

/** Those that have every word typed, with the ones that begin so first. */
export function matching<T>(all: T[], typed: string, text: (each: T) => string): T[] {
  const wanted = typed.trim().toLowerCase();
  const begins = (each: T) => Number(text(each).toLowerCase().startsWith(wanted));
  return all
    .filter((each) => wanted.split(/\s+/).every((word) => text(each).toLowerCase().includes(word)))
    .sort((a, b) => begins(b) - begins(a));
}
