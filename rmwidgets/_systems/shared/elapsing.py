"""Letting time pass as a part of another action. Each system's own `rest` says what that does."""

from typing import Literal

from rmwidgets._core import requests, roster
from rmwidgets._core.steps import Play
from rmwidgets._maps import game_time
from rmwidgets._systems.shared import clock

_LONGEST_ABSENCE = 1000 * game_time.DAY


def perils(play: Play) -> list[str]:
    """What may kill one of the party if nobody sees to it."""
    statuses = {name: play.rules.status(play.state, name) for name in roster.party(play.state)}
    return [f"{name} {each.peril}" for name, each in statuses.items() if each.peril]


def spend(
    play: Play, seconds: int, key: str, activity: Literal["active"] | None = "active", *, anyway: bool = True
) -> bool:
    """Let the time pass, and say what it did. Returns whether it has passed.

    Unless `anyway`, the GM is asked first if one of the party would drop or die in that time, is dying,
    or is down and in danger.
    """
    if not seconds:
        return True
    rules, before = play.rules, play.state
    with play.aside(f"{key} ") as side:
        side.request = requests.rest(seconds / game_time.HOUR, activity)
        side.also(side.request)
    lost = [
        name
        for name in roster.party(before)
        if name in side.facts.dead or (rules.stands(before, name) and not rules.stands(side.state, name))
    ]
    if not anyway:
        dangers = [f"{name} would not last {clock.in_words(seconds)}" for name in lost]
        dangers += filter(None, (_need(play, name) for name in roster.party(before) if name not in lost))
        if not clock.may_pass(play, dangers, anyway=False):
            return False
    play.state.apply(side.state.changes())
    card = side.card()
    if news := [line.text.rstrip(".") for line in card.lines if line.kind == "effect"]:
        play.say("effect", "; ".join(news))
    play.facts.dead += side.facts.dead
    play.facts.down += [name for name in lost if name not in side.facts.dead]
    play.facts.clock = side.facts.clock
    return True


def _need(play: Play, name: str) -> str:
    """Why one of the party should be seen to first. One who only bleeds can walk on."""
    rules, state = play.rules, play.state
    if not (peril := rules.status(state, name).peril):
        return ""
    if not rules.stands(state, name):
        return f"{name} is down, and {peril}"
    return f"{name} {peril}" if rules.numbers(state, name).get("dies_in") else ""


def catch_up(play: Play, seconds: int) -> None:
    """Let time pass for all but the party, which has spent it elsewhere."""
    members = play.state.all(roster.ROSTER)
    others = {name for name, member in members.items() if not member.ours}
    personal = {part.name for part in play.rules.parts if part.personal}
    with play.aside("meanwhile ") as side:
        for name in roster.party(side.state):
            side.state.update(roster.ROSTER, name, reserve=True)
        side.request = requests.rest(min(seconds, _LONGEST_ABSENCE) / game_time.HOUR, "active")
        side.also(side.request)
    play.state.apply([each for each in side.state.changes() if each.part in personal and each.key in others])
    play.say("note", f"{clock.in_words(seconds // 60 * 60).capitalize()} went by here meanwhile.")


def say_the_time(play: Play) -> None:
    play.say("note", f"It is now {game_time.shown(game_time.now(play.rules, play.state))}.")
