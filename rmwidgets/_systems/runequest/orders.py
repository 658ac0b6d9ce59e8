"""Declaring a statement of intent, which stands until it is changed."""

from typing import Literal

from rmwidgets._core import roster
from rmwidgets._core.names import match
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name, Words
from rmwidgets._maps import bodies
from rmwidgets._systems.runequest.fighter import fighter
from rmwidgets._systems.runequest.state import INTENTS, Defense, Intent, Style


def declare(
    play: Play,
    *,
    who: tuple[Name, ...],
    attack: Words | None = None,
    target: Words | None = None,
    weapon: Words | None = None,
    cast: Words | None = None,
    style: Literal[Style, ""] | None = None,
    defense: Literal[Defense, ""] | None = None,
    clear: bool = False,
) -> None:
    """Change only what is given, and reset it with "". Naming an `attack` or a weapon gives up a spell."""
    state, foe = play.state, target if attack is None else attack
    names = [play.name(name) for name in roster.called(state, who)]
    for name in names:
        body = fighter(state, name).body
        if clear:
            state.put(INTENTS, name, Intent())
        if attack or weapon:
            state.update(INTENTS, name, spell="")
        if foe is not None:
            state.update(INTENTS, name, target=foe and play.name(foe))
            bodies.face(state, name, state[INTENTS, name].target)
        if weapon is not None:
            state.update(
                INTENTS, name, weapon=weapon and match(weapon, body.all_weapons, f"attack of {name}")
            )
        if cast is not None:
            state.update(INTENTS, name, spell=cast and match(cast, body.sheet.spells, f"spell of {name}"))
        if defense is not None:
            state.update(INTENTS, name, defense=defense or None)
        if style is not None:
            before = fighter(state, name)
            state.update(INTENTS, name, style=style or Intent().style)
            if before.intent != state[INTENTS, name] and (before.turn.blows or before.turn.defenses):
                play.warn(f"{name} has already acted on another intent this round.")
    said = ", ".join(filter(None, (foe, weapon, cast, style, defense)))
    play.title, play.outcome = f"Intent of {', '.join(who)}", said or "cleared"
