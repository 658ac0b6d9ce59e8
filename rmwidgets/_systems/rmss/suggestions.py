"""What Enter offers in RMSS for a turn to attack or cast: the action, or whatever makes it legal."""

from rmwidgets._core import requests
from rmwidgets._core.library import Library
from rmwidgets._core.objections import ObjectionKind, kinds
from rmwidgets._core.requests import PASS, Request
from rmwidgets._systems.rmss import charts, movement, objections, weapons
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.weapons import Swing
from rmwidgets._systems.rolemaster import positions, spell_costs, suggestions
from rmwidgets._systems.rolemaster.fighter import REACH, hex_feet
from rmwidgets._systems.rolemaster.movement import FAR
from rmwidgets._systems.rolemaster.sheet import Spell
from rmwidgets._systems.rolemaster.state import PREPARE


def attack(me: Fighter, tables: Library) -> Request:
    """The attacker keeps to a declared foe while it can get nearer. Otherwise a foe in reach comes first."""
    if spell := suggestions.take_up_a_spell(me, preparation):
        return spell
    if not (me.sheet.attacks and (first := me.likely_target())):
        return PASS
    bound, distant = me.standing(me.orders.target), []
    for name in suggestions.foes_to_try(me, first):
        foe = Fighter(me.state, name)
        swing = weapons.swing(me, tables, weapons.choose_weapon(me, tables, name), name)
        against = kinds(objections.to_attack(me, tables, foe, swing, me.feet_to(name)))
        if remedy := _remedy(me, tables, swing, against):
            return remedy
        if not against:
            return _step_in(me, tables, foe, swing) or requests.attack(me.name, name)
        if against == {"target"} and bound and not me.standing(me.turn.parried):
            return suggestions.declare(me, target=name)
        if "place" not in against and name == first:
            return PASS
        if bound and name == first and (move := _move_into_range(me, tables, foe, swing)):
            return move
        if "place" in against and not bound:
            distant.append((foe, swing))
    return next(filter(None, (_move_into_range(me, tables, *each) for each in distant)), PASS)


def _remedy(me: Fighter, tables: Library, swing: Swing, against: set[ObjectionKind]) -> Request | None:
    if remedy := suggestions.get_ready(me, against, lambda what: charts.common_actions()[what].activity):
        return remedy
    if "weapon" in against:
        return suggestions.switch_weapon(me, tables, swing.name) or PASS
    if "unloaded" not in against:
        return None
    hurried = "crossbow" in swing.name.lower() and me.turn.too_busy_for_a_crossbow
    return PASS if hurried else requests.load(me.name)


def _move_into_range(me: Fighter, tables: Library, foe: Fighter, swing: Swing) -> Request | None:
    weapon = swing.weapon
    if swing.kind != "melee":
        feet = weapon.ranges[-1][0] if weapon.ranges else FAR
    else:
        feet = REACH if positions.has_long_reach(me, weapon) else 0
    return movement.move_towards(me, tables, foe.name, feet)


def _step_in(me: Fighter, tables: Library, foe: Fighter, swing: Swing) -> Request | None:
    """Step next to the foe first: a short weapon may attack at 10 ft, but is fought from the next hex."""
    apart = (me.feet_to(foe.name) or 0) > round(hex_feet(me.state))
    if not apart or swing.kind != "melee" or me.turn.used or positions.has_long_reach(me, swing.weapon):
        return None
    return _move_into_range(me, tables, foe, swing)


def cast(me: Fighter, tables: Library) -> Request:
    """Cast the declared spell, or move into range. A caster with too few PP turns to its weapons."""
    if not (meant := spell_costs.declared_cast(me)):
        return PASS
    request, against = meant
    spell = me.sheet.spells[me.orders.spell]
    if against & {"power", "unable"}:
        return suggestions.declare(me, action="attack") if me.sheet.attacks else PASS
    if "place" in against:
        return (
            movement.move_towards(me, tables, request.args["target"], spell.range or spell.around or FAR)
            or PASS
        )
    if me.turn.cast or me.left < spell_costs.casting_activity(spell):
        return PASS
    # A player chooses whether to risk a hurried spell. The GM's casters take their time.
    return request if me.member.player else preparing(me) or request


def preparation(me: Fighter, spell: Spell) -> int:
    """The rounds that make a spell automatic."""
    return 0 if spell.instant or spell.item else charts.preparation_needed(me.sheet.level - spell.level)


def preparing(me: Fighter) -> Request | None:
    """A round of preparing the declared spell, if it needs more."""
    if me.turn.prepared >= preparation(me, me.sheet.spells[me.orders.spell]):
        return None
    return requests.prepare(me.name) if me.left >= PREPARE else PASS
