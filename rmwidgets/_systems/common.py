"""The actions that are the same in every system."""

from typing import Any

from rmwidgets._core import board, scene
from rmwidgets._core.checking import Name, Words
from rmwidgets._core.dice import formula
from rmwidgets._core.modifiers import Bonus
from rmwidgets._core.names import match
from rmwidgets._core.ruleset import named
from rmwidgets._core.state import SWITCHES, Part
from rmwidgets._core.steps import Play
from rmwidgets._systems import characters, copies, drawing, notes, roster, settled, tokens


def roll(play: Play, *, dice: Name = "d100", label: Words = "") -> None:
    play.title = label or f"Roll {dice}"
    play.facts["total"] = total = throw(play, "roll", dice, label or "Roll")
    play.outcome = str(total)


def throw(play: Play, key: str, dice: str, label: str, who: str = "") -> int:
    """Roll a formula, one kind of dice at a time, and show the sum."""
    parsed = formula(dice)
    total, terms = parsed.constant, []
    for n, (sign, each) in enumerate(parsed.dice):
        rolled = play.roll(f"{key} {n} {each}", each, label, who)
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


def switch(play: Play, *, settings: dict[Name, bool]) -> None:
    known = {each.name: each for each in play.rules.switches}
    chosen = {match(name, known, "switch"): on for name, on in settings.items()}
    changed = {name: on for name, on in chosen.items() if on != known[name].on(play.state)}
    for name, on in chosen.items():
        play.state.put(SWITCHES, name, on)
    play.title = "Switches"
    play.outcome = ", ".join(f"{name} {'on' if on else 'off'}" for name, on in changed.items()) or "unchanged"


def use_tables(play: Play, *, files: tuple[str, ...]) -> None:
    play.state.put(scene.TABLE_FILES, "", files)
    play.title, play.outcome = "Tables", ", ".join(file.rpartition("/")[2] for file in files) or "built-in"


PARTS: tuple[Part[Any], ...] = (
    scene.FIGURES,
    scene.TOKENS,
    scene.PORTRAITS,
    characters.AS_PREPPED,
    copies.LINES_AS_PREPPED,
    copies.FOREBEARS,
    copies.DEPARTED,
    notes.UNSHOWN,
    roster.LAST_FOG,
    roster.RETIRED,
    settled.SETTLED,
    scene.SCENE,
    SWITCHES,
    scene.TABLE_FILES,
    scene.SHELF,
    board.BOARD,
    board.WALLS,
    board.DOORS,
    board.LABELS,
    board.TERRAIN,
    board.SEEN,
)
ACTIONS = drawing.ACTIONS | named(
    roster.add,
    roster.start,
    roster.reinforce,
    roster.remove,
    roster.arm,
    characters.revise,
    tokens.face,
    tokens.march,
    notes.note,
    notes.show,
    characters.restore,
    roll,
    switch,
    use_tables,
)
