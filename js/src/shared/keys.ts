// Shortcuts, whatever the keyboard's layout.

/** What these keys give on a US keyboard, without Shift and with it. Other scripts put letters on them. */
const SIGNS: Record<string, string> = { BracketLeft: "[{", BracketRight: "]}", Comma: ",<", Period: ".>" };

/** The key as the shortcuts name it. "^z" is Ctrl+Z or Cmd+Z. */
export function chordOf(event: KeyboardEvent): string {
  let { key } = event;
  if (/^[\p{L}\p{M}]$/u.test(key)) {
    const capital = event.getModifierState("CapsLock")
      ? event.shiftKey
      : event.shiftKey || key !== key.toLowerCase();
    if (!/[a-z]/i.test(key))
      key = /^Key(.)$/.exec(event.code)?.[1] ?? SIGNS[event.code]?.[+event.shiftKey] ?? key;
    key = capital ? key.toUpperCase() : key.toLowerCase();
  }
  // AltGr arrives as Ctrl with Alt.
  return (event.ctrlKey && !event.altKey) || event.metaKey ? `^${key}` : key;
}

/** Some layouts need Option or AltGr for a sign such as [. With anything else, Alt is the browser's. */
export const isForBrowser = (event: KeyboardEvent) => event.altKey && !/^[\p{P}\p{S}]$/u.test(event.key);

/** A key that is held down plays one step. Only those that move about repeat. */
export const isHeld = (event: KeyboardEvent) => event.repeat && !/^(Arrow|Page)/.test(event.key);

/** Runs the function bound to a key. Returns whether there was one. */
export function runBinding(
  event: KeyboardEvent,
  bindings: Record<string, (() => unknown) | undefined>,
): boolean {
  const chord = chordOf(event);
  const action = Object.hasOwn(bindings, chord) ? bindings[chord] : undefined;
  if (!isHeld(event)) action?.();
  return Boolean(action);
}
