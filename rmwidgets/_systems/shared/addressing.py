"""Speaking to single players: a whisper, or a call for a roll."""

import re

from rmwidgets._core import requests, roster
from rmwidgets._core.cards import list_briefly
from rmwidgets._core.errors import RulesError
from rmwidgets._core.state import Part
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name, Words
from rmwidgets._systems.shared.rolling import throw

WHISPERS = Part("whispers", tuple[str, ...], (), travels=True)
_KEPT = 20


def _players(play: Play, who: tuple[str, ...]) -> list[str]:
    names = [name for name in roster.called(play.state, who) if play.state[roster.ROSTER, name].player]
    if not names:
        raise RulesError(f"No player has {', '.join(who)}.")
    return [play.name(name) for name in names]


def whisper(play: Play, *, who: tuple[Name, ...], text: Words) -> None:
    names = _players(play, who)
    for name in names:
        play.state.put(WHISPERS, name, (*play.state[WHISPERS, name], text)[-_KEPT:])
    play.title, play.outcome, play.secret = f"Whisper to {list_briefly(names)}", text, True


def ask(play: Play, *, who: tuple[Name, ...], what: Name, difficulty: Words = "") -> None:
    """`what` is dice, such as "3d6", or else a skill."""
    names = _players(play, who)
    if not re.fullmatch(r"[0-9]*d[0-9].*|open-ended", what.strip().lower()):
        play.also(requests.maneuver(tuple(names), what, difficulty=difficulty or None))
        return
    play.title = f"Roll {what}"
    play.facts.totals = {name: throw(play, f"roll {name}", what, name, name) for name in names}
    play.outcome = ", ".join(f"{name} {total}" for name, total in play.facts.totals.items())
