"""What every casting needs: the spell, its targets and its power points."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rmwidgets._core import requests, roster
from rmwidgets._core.cards import plural
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, fold, unknown
from rmwidgets._core.objections import Objection, ObjectionKind, kinds
from rmwidgets._core.requests import Request
from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Effects
from rmwidgets._maps import map_state
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.rolemaster import positions, spell_effects, spellbook
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.sheet import Spell, check_spells
from rmwidgets._systems.rolemaster.state import CAST, CAST_INSTANTLY, LIGHT_EFFORT
from rmwidgets._systems.shared.effects.subject import is_among
from rmwidgets._systems.shared.tokens import Place
from rmwidgets._tables.parsing.clause_notation import parse_effect


def spell_of(
    play: Play, me: BaseFighter, name: str, *, item: bool, **said: int | str | None
) -> tuple[str, Spell]:
    """A spell's name and figures: the sheet's, or else the lists', with any that are given at the casting."""
    given = {field: value for field, value in said.items() if value is not None}
    lists, own = play.tables.lists, find(name, me.sheet.spells)
    listed = lists.spells.get(fold(name))
    if own and not (item and listed):
        name, spell = own, me.sheet.spells[own]
    elif listed and not given.keys() & {"kind", "rounds", "effects"}:
        name, spell = listed.name, spellbook.as_spell(listed, lists, listed.level if item else me.sheet.level)
        if "level" in given and not item:
            spell = spellbook.acting_as(Spell(1), listed, lists, me.sheet.level)
        elif not item:
            play.warn(f"{me.name} does not know {name}.")
    elif "level" in given:
        spell = Spell(1)
    else:
        error = unknown(name, me.sheet.spells, f"spell of {me.name}")
        raise RulesError(f"{error} For a new one, give its level and kind.")
    spell = replace(spell, **given, item=item or spell.item)
    check_spells(me.name, {name: spell})
    return name, spell


def price(me: BaseFighter, spell: Spell, pp: int | None, *, adder: bool) -> tuple[int, bool]:
    """The PP that a casting costs, and whether the spell adder pays instead."""
    if pp is None and adder and spell.cost and me.free_spells:
        return 0, True
    return spell.cost if pp is None else pp, False


def pay(play: Play, me: BaseFighter, cost: int, failure: Effects | None, *, by_adder: bool) -> None:
    """Record whether the spell worked, and pay for it unless its `failure` says that the PP are kept."""
    play.facts.cast = failure is None
    if failure and failure.keeps_pp:
        return
    if by_adder and me.bonus_item:
        play.state.update(spellbook.BONUS_ITEM, me.name, used=me.bonus_item.used + 1)
        play.say("effect", f"{me.name}: no PP, by {me.bonus_item.name}, {me.free_spells} left")
    elif cost:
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
    # The title leaves out those who are only caught, since the players may not see them.
    play.title = f"{me.name} casts {name} on {', '.join(names)}" if names else f"{me.name} casts {name}"
    if known.around:
        names = _within(me, known, names)
    if known.kind != "utility" and not names and center is None:
        raise RulesError(f"{name} is an attack, so it needs a target.")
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


def _within(me: BaseFighter, spell: Spell, named: list[str]) -> list[str]:
    """Those named, and all of the right side within the spell's radius of the first, or of the caster.

    Off the map, it reaches only those who are named, or if nobody is, the whole side.
    """
    state, hostile = me.state, spell.kind == "basic" or parse_effect(spell.effects).harmful
    center = type(me)(state, named[0]) if named and spell.range != 0 else me
    others = (type(me)(state, name) for name in roster.present(state))
    side = [
        each for each in others if (each.member.side != me.member.side) == hostile and not each.health.dead
    ]
    if center.name not in state.all(TOKENS):
        return named or [
            each.name for each in side if not (hostile and (each.member.hidden or each.member.stance))
        ]
    near = [each for each in side if (feet := center.feet_to(each.name)) is not None and feet <= spell.around]
    ground, tokens = map_state.ground(state), state.all(TOKENS)
    seen = (each.name for each in near if ground.sees(tokens[center.name].hex, tokens[each.name].hex))
    return list(dict.fromkeys([*named, *seen]))


def objections(
    me: BaseFighter, spell: Spell, cost: int, feet: int | None, targets: Sequence[str]
) -> Iterator[Objection]:
    """Object to too few PP, or a target out of range or sight. `area_targets` checks a ball's center."""
    if not me.can_afford(cost):
        yield Objection("power", f"{me.name} has {me.pp_left} PP left, and needs {cost}.")
    if (
        why := ""
        if me.hindrance
        else me.influences.why("no casting") or (spell.kind != "utility" and me.influences.why("no attack"))
    ):
        yield Objection("unable", f"{me.name} {why}.")
    if spell.targets is not None and len(targets) > spell.targets:
        yield Objection("target", f"The spell takes {plural(spell.targets, 'target')}, not {len(targets)}.")
    if spell.range == 0 and spell.effects and not spell.around and set(targets) - {me.name, ""}:
        yield Objection("target", "The spell works only on its caster.")
    elif spell.range is not None and (feet or 0) > (spell.range or spell.around):
        yield Objection("place", f"{feet} ft is beyond the spell's {spell.range or spell.around} ft.")
    for name in targets if spell.kind in ("basic", "directed") else ():
        yield from positions.out_of_sight(me, type(me)(me.state, name))


def declared_cast(me: BaseFighter) -> tuple[Request, set[ObjectionKind]] | None:
    """The request for the declared spell, and the objections to it. None without a spell or a target."""
    orders = me.orders
    spell = me.sheet.spells.get(orders.spell)
    if spell is None:
        return None
    if spell.kind == "utility":
        # A target that stands from an earlier attack is not meant to have a blessing.
        target = orders.target if orders.target in me.state.all(roster.ROSTER) else ""
        effect = parse_effect(spell.effects)
        foe = target and me.state[roster.ROSTER, target].side != me.member.side
        if spell.range == 0 or (foe and effect.automatic and not effect.harmful):
            target = ""
    elif not (target := me.likely_target()):
        return None
    against = kinds(objections(me, spell, me.cost_of(spell), me.feet_to(target), [target]))
    if _is_needless(me, orders.spell, spell, target):
        against.add("power")
    if spell.kind == "area":
        against |= kinds(positions.out_of_sight(me, type(me)(me.state, target)))
    return requests.cast(me.name, orders.spell, target), against


def _is_needless(me: BaseFighter, name: str, spell: Spell, target: str) -> bool:
    """Whether its effect is on the target already, or the target is immune to all that it would do."""
    bearer, clauses = type(me)(me.state, target or me.name), parse_effect(spell.effects).clauses
    if spell.kind in ("directed", "area"):
        return False
    immune = [each.verb == "condition" and is_among(each.what, bearer.sheet.immune) for each in clauses]
    return find(name, [each.name for each in bearer.ongoing]) is not None or (any(immune) and all(immune))


def casting_activity(spell: Spell | None) -> int:
    return CAST_INSTANTLY if spell and spell.instant else CAST
