"""Healing, protecting and making light. What will serve is read from the effects, in any system."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal

from rmwidgets._core import requests
from rmwidgets._core.library import Library
from rmwidgets._core.requests import Request
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import State
from rmwidgets._core.tactics import AutoPlayer, Boon, Tactics
from rmwidgets._maps import bodies, light
from rmwidgets._systems.shared.effects.ongoing import ONGOING
from rmwidgets._systems.shared.equipping import at_hand, first_light, gear_of
from rmwidgets._systems.shared.things import as_listed, is_ammunition
from rmwidgets._tables.parsing.amounts import parse_span
from rmwidgets._tables.parsing.clause_notation import parse_effect

Hits = Mapping[str, tuple[int, int]]
"""The hits left and in all of each who is standing."""

_LONG_ENOUGH = 4
_FAR_OFF = 12


@lru_cache(maxsize=4096)
def use_of(effects: str, duration: str = "") -> Literal["", "heal", "buff"]:
    """What an effect is good for in a fight: it heals hits at once, or it lasts and helps to fight."""
    effect = parse_effect(effects)
    if not effect.stages or effect.onset or effect.stages[0].after or any(c.hurts for c in effect.clauses):
        return ""
    clauses, span = effect.stages[0].clauses, parse_span(duration)
    if any((c.verb, c.what) == ("heal", "hits") and c.each in (None, "round") for c in clauses):
        return "heal"
    if not (span and span.amount and not span.hold):
        return ""
    lasts = span.unit != "round" or span.amount.per or not span.amount.base.isdecimal()
    lasts = lasts or int(span.amount.base) >= _LONG_ENOUGH
    return "buff" if lasts and any(c.verb in ("ob", "db", "armor", "damage") for c in clauses) else ""


def remedies(state: State, tables: Library, name: str) -> list[str]:
    """The things at hand that heal, and that it knows for what they are."""
    things = (
        (item, as_listed(item, own, tables.lists)) for item, own in at_hand(gear_of(state, name)).items()
    )
    return [
        item
        for item, thing in things
        if use_of(thing.effects) == "heal" and not (thing.looks or thing.daily or thing.charges == 0)
    ]


def spells(player: AutoPlayer, state: State, name: str, use: str) -> list[Boon]:
    return [each for each in player.boons(state, name) if use_of(each.effects, each.duration) == use]


def herb(state: State, tables: Library, name: str, hits: Hits) -> Request | None:
    """One who has less than half its hits takes a remedy."""
    if 2 * hits[name][0] < hits[name][1] and (items := remedies(state, tables, name)):
        return Request("use", {"name": name, "item": items[0]})
    return None


def is_in_the_dark(state: State, party: Sequence[str], everyone: Sequence[str]) -> bool:
    """Whether the party carries no light, and darkness hides someone from one of it."""
    if not light.has_darkness(state) or any(state[light.SENSES, name].light for name in party):
        return False
    return any(light.cannot_see(state, name, other) for name in party for other in everyone)


def torch(state: State, tables: Library, party: Sequence[str]) -> Request | None:
    found = first_light(state, tables.lists, party)
    return Request("use", {"name": found[0], "item": found[1]}) if found else None


def orders(
    player: AutoPlayer, state: State, name: str, hits: Hits, tactics: Tactics, round_: int
) -> Request | None:
    """Heal the worst hurt friend at hand, or else, as the fight opens and no foe is near, protect oneself."""
    members = state.all(ROSTER)
    friends = [each for each in hits if members[each].side == members[name].side]

    foes = [each for each in hits if each not in friends]
    if any(bodies.hexes_between(state, name, each) in (0, 1) for each in foes):
        return None

    def is_beside(other: str) -> bool:
        return (bodies.hexes_between(state, name, other) or 0) <= 1

    if tactics.heal and (
        hurt := [each for each in friends if 2 * hits[each][0] < hits[each][1] and is_beside(each)]
    ):
        for patient in sorted(hurt, key=lambda each: hits[each][0] / hits[each][1]):
            fit = [each for each in spells(player, state, name, "heal") if each.range != 0 or patient == name]
            if fit:
                return _casting(name, min(reversed(fit), key=lambda each: each.preparation), patient)
    if tactics.buff and not round_ and _has_time_to_spare(state, name, foes):
        under = {each.name for each in state[ONGOING, name]}
        quick = [each for each in spells(player, state, name, "buff") if not each.preparation]
        if quick and under.isdisjoint(each.name for each in quick):
            return _casting(name, quick[-1], name)
    return None


def _has_time_to_spare(state: State, name: str, foes: list[str]) -> bool:
    """Whether every foe is far off, and it has nothing to shoot at them."""
    far = all((bodies.hexes_between(state, name, each) or 0) >= _FAR_OFF for each in foes)
    return far and not any(map(is_ammunition, at_hand(gear_of(state, name))))


def _casting(name: str, boon: Boon, target: str) -> Request:
    return requests.declare(name, {"cast": boon.name, "target": "" if target == name else target})
