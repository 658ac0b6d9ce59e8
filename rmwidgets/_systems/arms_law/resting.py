"""Resting in Arms Law: hits and exhaustion points come back, and armor ages and is repaired."""

import math
from typing import Literal

from rmwidgets._core import requests
from rmwidgets._core.cards import plural
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import Modifier
from rmwidgets._core.roster import called
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name
from rmwidgets._maps.game_time import HOUR
from rmwidgets._systems.arms_law import armor_wear, charts, maneuvers
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.arms_law.state import ROUND, TURNS, WEAR
from rmwidgets._systems.rolemaster import bleeding_out
from rmwidgets._systems.rolemaster.bonus_items import SLEEP, choose_bonus_item
from rmwidgets._systems.rolemaster.fighter import those_in_time
from rmwidgets._systems.rolemaster.idle_rounds import rest_seconds
from rmwidgets._systems.shared import clock
from rmwidgets._systems.shared.clock import Days, Hours
from rmwidgets._systems.shared.gear import supplies


def rest(
    play: Play,
    *,
    hours: Hours | None = None,
    days: Days | None = None,
    who: tuple[Name, ...] | None = None,
    activity: Literal["sleep", "rest", "active"] = "rest",
    anyway: bool = False,
) -> None:
    """Rest, by default for a night. Those of the party who are not named are active."""
    state, everyone = play.state, those_in_time(play.state, Fighter)
    seconds = rest_seconds(hours, days)
    party = [me.name for me in everyone if me.member.ours]
    named = called(state, who) if who else party or [me.name for me in everyone]
    play.title = title = "Time passes" if activity == "active" else "Rest"
    if not bleeding_out.may_go_on(play, named, seconds, anyway=anyway):
        return
    supplies.gather_after_fight(play)
    supplies.keep_lights_burning(play, seconds * (activity == "active"))
    # Haste can open a wound that was not bleeding when the rest began.
    seconds, dangers = bleeding_out.run_rounds(play, seconds, () if anyway else [*named, *party])
    rounds = seconds // play.rules.campaign.round_seconds
    for me in everyone:
        state.put(TURNS, me.name, None)
    state.update(ROUND, "", reached=None)
    for me in everyone:
        if me.health.dead or not (me.name in named or me.name in party):
            continue
        resting = me.name in named and activity != "active"
        if resting and seconds >= SLEEP:
            choose_bonus_item(play, me)
        hits = min(me.health.taken, seconds // (HOUR if resting else 3 * HOUR))
        breath = min(math.ceil(me.health.fatigue / 60), rounds if resting else 0)
        if hits or breath:
            play.also(requests.heal(me.name, hits=hits, exhaustion=breath))
            rate = "1 an hour" if resting else "1 in 3 hours"
            play.say("effect", f"{me.name}: regains {hits} hits at {rate}, and {breath} exhaustion points")
        armor_wear.age(play, me, seconds)
    supplies.pass_days(play, seconds)
    clock.advance(play, seconds)
    play.title, play.outcome = title, clock.in_words(seconds)
    if dangers:
        play.outcome = "; ".join([f"stopped after {plural(rounds, 'round')}", *dangers])
        for danger in dangers:
            play.warn(f"{danger}.")


def repair(play: Play, me: Fighter, smith: str) -> None:
    """Repair armor in full, or roll for one day's work by a `smith` who is in the game."""
    percent, damage = armor_wear.percent_damaged(me), me.state[WEAR, me.name].damage
    if not (damage and armor_wear.wears_out(me)):
        raise RulesError(f"{me.name}'s armor is not damaged.")
    play.title = f"{me.name}'s armor is repaired"
    whole = charts.armor_repair(percent)
    if not smith:
        me.state.update(WEAR, me.name, damage=0)
        hands = "a craftsman" if whole.craftsman else me.name
        play.outcome = f"{percent}% by {hands}, in {whole.hours:g} hours, for {whole.cost:g}% of its price"
        return
    worker = Fighter(play.state, play.name(smith))
    craft = "smithing" if me.sheet.at > 12 else "leather-working"
    if (skill := worker.sheet.skill(craft)) is None:
        play.warn(f"{worker.name} has no {craft}.")
    play.title = f"{worker.name} works a day on {me.name}'s armor"
    if not maneuvers.succeeds(play, worker, "repair", "medium", (Modifier(craft, skill or 0),)):
        play.outcome = "no progress"
        return
    mended = math.ceil(armor_wear.endurance(me) * (5 if percent > charts.COSTLY_REPAIR else 10) / 100)
    me.state.update(WEAR, me.name, damage=max(0, damage - mended))
    play.outcome = f"from {percent}% damaged to {armor_wear.percent_damaged(me)}%"
