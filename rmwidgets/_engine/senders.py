"""Which seats sent an action and its dice. This is kept among its answers, and so outlasts amendments."""

from collections.abc import Mapping
from typing import Any

SENDER = "seat"
_ROLLS = "seat rolls"


def with_roll(answers: Mapping[str, Any], key: str, sender: str, *, typed: bool) -> dict[str, Any]:
    rolls = answers.get(_ROLLS, {})
    typed = typed or (key in rolls and rolls[key][1])
    return {**answers, _ROLLS: rolls | {key: [sender, typed, answers[key]]}}


def rollers(answers: Mapping[str, Any], *, typed: bool) -> list[str]:
    """The seats that typed real dice, or that tapped to roll. Dice that the GM has replaced do not count."""
    rolls = answers.get(_ROLLS, {}).items()
    names = (who for key, (who, by_hand, throws) in rolls if by_hand == typed and answers.get(key) == throws)
    return sorted(set(names))


def in_words(answers: Mapping[str, Any]) -> str:
    """A line for the card. It is blank if no seat had a part in it."""
    said = {
        "Sent by {}.": answers.get(SENDER, ""),
        "Dice typed by {}.": ", ".join(rollers(answers, typed=True)),
        "Rolled at a tap for {}.": ", ".join(rollers(answers, typed=False)),
    }
    return " ".join(words.format(names) for words, names in said.items() if names)
