"""What every casting needs: the spell, its targets and its power points."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rmwidgets._core import requests, roster
from rmwidgets._core.cards import plural
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import unknown
from rmwidgets._core.objections import Objection, ObjectionKind, kinds
from rmwidgets._core.requests import Request
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Effects
from rmwidgets._maps.grid import Hex
from rmwidgets._systems.rolemaster import positions, spell_effects
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.sheet import Spell
from rmwidgets._systems.rolemaster.state import CAST, CAST_INSTANTLY, LIGHT_EFFORT
from rmwidgets._systems.shared.tokens import Place


def spell_of(me: BaseFighter, name: str, **said: int | str | None) -> Spell:
    """The sheet's spell, with any figures given at the casting in place of its own."""
    given = {field: value for field, value in said.items() if value is not None}
    if name not in me.sheet.spells and "level" not in given:
        error = unknown(name, me.sheet.spells, f"spell of {me.name}")
        raise RulesError(f"{error} For a new one, give its level and kind.")
    return replace(me.sheet.spells.get(name, Spell(1)), **given)


def pay(play: Play, me: BaseFighter, cost: int, failure: Effects | None) -> None:
    """Record whether the spell worked, and spend its PP unless its `failure` says that they are kept."""
    play.facts.cast = failure is None
    if cost and not (failure and failure.keeps_pp):
        me.health = replace(me.health, pp_spent=me.health.pp_spent + cost)
        left = f", {me.pp_left} left" if me.sheet.pp else ""
        play.say("effect", f"{me.name}: {cost} PP{left}")


def add_preparation(play: Play, me: BaseFighter) -> None:
    """Count one more round of preparing a spell."""
    me.set_turn(prepared=me.turn.prepared + 1, preparing=True, effort=me.turn.effort + LIGHT_EFFORT)
    play.title, play.outcome = f"{me.name} prepares a spell", plural(me.turn.prepared, "round")
    play.facts.actor = me.name


def find_targets(
    play: Play,
    me: BaseFighter,
    name: str,
    known: Spell,
    target: tuple[str, ...],
    center: Place | None,
    feet: int | None,
) -> tuple[Hex | None, list[str], int | None]:
    """Title the card. Returns the center of an area spell, the targets, and the distance in feet."""
    said = [each for each in target if each]
    names = [play.name(each) for each in roster.called(play.state, said)] if said else []
    if center is not None and known.kind != "area":
        raise RulesError(f"{name} is not an area spell, so it has no center.")
    if known.kind != "utility" and not names and center is None:
        raise RulesError(f"{name} is an attack, so it needs a target.")
    play.title = f"{me.name} casts {name} on {', '.join(names)}" if names else f"{me.name} casts {name}"
    play.facts.actor, play.facts.target = me.name, next(iter(names), None)
    play.facts.spell, play.facts.level = name, known.level
    burst = None
    if known.kind == "area":
        burst, names = spell_effects.area_targets(play, me.name, known, names, center)
        members = play.state.all(roster.ROSTER)
        if friends := [each for each in names if members[each].side == members[me.name].side]:
            play.say("note", f"It will catch {', '.join(friends)}, of {me.name}'s own side.")
    if feet is None:
        feet = me.feet_from(burst) if burst else me.feet_to(names[0]) if names else None
    return burst, names, feet


def objections(
    me: BaseFighter, spell: Spell, cost: int, feet: int | None, targets: Iterable[str]
) -> Iterator[Objection]:
    """Object to too few PP, or a target out of range or sight. `area_targets` checks a ball's center."""
    if not me.can_afford(cost):
        yield Objection("power", f"{me.name} has {me.pp_left} PP left, and needs {cost}.")
    if spell.range is not None and (feet or 0) > spell.range:
        yield Objection("place", f"{feet} ft is beyond the spell's {spell.range} ft.")
    for name in targets if spell.kind in ("basic", "directed") else ():
        yield from positions.out_of_sight(me, type(me)(me.state, name))


def declared_cast(me: BaseFighter) -> tuple[Request, set[ObjectionKind]] | None:
    """The request for the declared spell, and the objections to it. None without a spell or a target."""
    orders = me.orders
    spell = me.sheet.spells.get(orders.spell)
    if spell is None:
        return None
    if spell.kind == "utility":
        target = orders.target if orders.target in me.state.all(roster.ROSTER) else ""
    elif not (target := me.likely_target()):
        return None
    against = kinds(objections(me, spell, spell.cost, me.feet_to(target), [target]))
    if spell.kind == "area":
        against |= kinds(positions.out_of_sight(me, type(me)(me.state, target)))
    return requests.cast(me.name, orders.spell, target), against


def casting_activity(spell: Spell | None) -> int:
    return CAST_INSTANTLY if spell and spell.instant else CAST
