"""Rolling any dice formula, and showing rolls and their bonuses on a card."""

from rmwidgets._core.dice import formula
from rmwidgets._core.modifiers import Bonus
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name, Words


def roll(play: Play, *, dice: Name = "d100", label: Words = "") -> None:
    play.title = label or f"Roll {dice}"
    play.facts.total = total = throw(play, "roll", dice, label or "Roll")
    play.outcome = str(total)


def throw(play: Play, key: str, dice: str, label: str, who: str = "", *, quiet: bool = False) -> int:
    """Roll a formula, one kind of dice at a time, and show the sum."""
    parsed = formula(dice)
    total, terms = parsed.constant, []
    for n, (sign, each) in enumerate(parsed.dice):
        rolled = play.roll(f"{key} {n} {each}", each, label, who, quiet=quiet)
        total += sign * rolled.total
        terms.append(f"+{rolled}" if sign > 0 else f"-{rolled}")
    if parsed.constant:
        terms.append(f"{parsed.constant:+}")
    arithmetic = " ".join(terms).removeprefix("+")
    shown = str(total) if arithmetic in ("", str(total)) else f"{arithmetic} = {total}"
    play.say("roll", shown, f"{label}, {dice}")
    return total


def steady_sum(play: Play, key: str, bonus: Bonus, mod: int | None = None, label: str = "") -> Bonus:
    """Show the bonus of the roll with this key. Once that is made, the bonus holds while the action waits."""
    return play.sum(play.keep(key, bonus, Bonus), mod, label)


def sentence(text: str) -> str:
    """With a capital at the start and, unlike `str.capitalize`, the rest as it was typed."""
    return text[:1].upper() + text[1:]
