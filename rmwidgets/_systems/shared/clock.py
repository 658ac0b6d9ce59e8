"""Lengths of time, and moving the clock."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from rmwidgets._core.cards import plural
from rmwidgets._core.steps import Play
from rmwidgets._maps.game_time import CLOCK, DAY, HOUR, MINUTE, now, shown

_STOP, _GO_ON = "Stop and tend them", "Let the time pass"

Hours = Annotated[float, Meta(ge=0, le=100_000)]
Days = Annotated[float, Meta(ge=0, le=10_000)]


def span(*, hours: float = 0, days: float = 0) -> int:
    """A length of time in seconds."""
    return round(hours * HOUR + days * DAY)


def in_words(seconds: int) -> str:
    """As in "2 days 3 hours"."""
    words = []
    for unit, length in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        count, seconds = divmod(seconds, length)
        if count:
            words.append(plural(count, unit))
    return " ".join(words) or "no time"


def rounds_in_words(rounds: int, round_seconds: int) -> str:
    """As in "6 rounds" or "1 hour 5 minutes". A long time is cut to its two largest units."""
    seconds = rounds * round_seconds
    if rounds <= 12:
        return plural(rounds, "round")
    return " ".join(in_words(seconds // MINUTE * MINUTE).split()[:4])


def may_pass(play: Play, perils: Sequence[str], *, anyway: bool) -> bool:
    """Whether time may pass. If anyone is in peril the GM is asked, and a cell stops unless `anyway`."""
    for peril in perils:
        play.warn(f"{peril}.")
    # An amendment that takes the wound away must not set off a rest that never began.
    if anyway or not play.should_ask("peril", needed=bool(perils)):
        return True
    if play.choose("peril", "Someone is in danger", (_STOP, _GO_ON)) == _GO_ON:
        return True
    play.outcome, play.facts.halted = "; ".join(["not begun", *perils]), True
    if play.from_cell:
        play.say("note", "No time has passed. In a new cell, tend them and try again, or give anyway=True.")
    return False


def advance(play: Play, seconds: int) -> None:
    """Move the clock, and say on the card what it reads."""
    play.state.put(CLOCK, "", play.state[CLOCK, ""] + seconds)
    play.facts.clock = reading = shown(now(play.rules, play.state))
    play.say("note", f"It is now {reading}.")
