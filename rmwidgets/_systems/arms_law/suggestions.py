"""What Enter offers in Arms Law for a turn to attack, cast or move: the action, or what makes it legal."""

from rmwidgets._core import requests
from rmwidgets._core.library import Library
from rmwidgets._core.objections import ObjectionKind, kinds
from rmwidgets._core.requests import PASS, Request
from rmwidgets._core.roster import ROSTER
from rmwidgets._maps.scene import TOKENS
from rmwidgets._systems.arms_law import movement, objections, offense, weapons
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.arms_law.state import ATTACK, OTHER, Step
from rmwidgets._systems.rolemaster import hands, spell_costs, suggestions
from rmwidgets._systems.shared import approaching


def attack(me: Fighter, tables: Library, step: Step) -> Request:
    """Shots are simultaneous, so a shot at a foe whom another has just felled is still made."""
    if spell := suggestions.take_up_a_spell(me, lambda *_: 0):
        return spell
    first = me.orders.target or me.turn.against
    aimed = step.phase != "melee" and first in me.state.all(ROSTER)
    if not (aimed and Fighter(me.state, first).at_start_of(step.phase).conscious):
        first = me.likely_target()
    if not first or step.weapon not in me.sheet.attacks:
        return PASS
    held = weapons.lookup(me, tables, step.weapon)
    swing = offense.swing(me, tables, held, step.phase, other_hand=step.key == OTHER)
    for name in suggestions.foes_to_try(me, first):
        against = kinds(
            objections.to_attack(me, tables, Fighter(me.state, name), swing, step, me.feet_to(name))
        )
        if not against:
            # A creature's weapon is left for its pattern to choose.
            weapon = None if me.sheet.pattern and held.melee else held.name
            return requests.attack(me.name, name, weapon)
        if not against <= {"place", "target"}:
            return _remedy(me, tables, held.name, against) or PASS
    return approaching.opening(me.state, me.name, first, opens_doors=hands.can_open_doors(me, tables)) or PASS


def _remedy(me: Fighter, tables: Library, weapon: str, against: set[ObjectionKind]) -> Request | None:
    if remedy := suggestions.get_ready(me, against, lambda _: ATTACK):
        return remedy
    if "weapon" in against and not (me.turn.parried or me.turn.swung):
        return suggestions.switch_weapon(me, tables, weapon)
    return None


def cast(me: Fighter) -> Request:
    """Cast the declared spell. A caster with too few PP turns to its weapons."""
    if not (meant := spell_costs.declared_cast(me)):
        return PASS
    request, against = meant
    if "power" in against and me.sheet.attacks:
        return suggestions.declare(me, action="attack")
    return PASS if against else request


def move(me: Fighter, tables: Library) -> Request:
    """Move towards a foe who is out of reach. Any other move is for the GM to make on the map."""
    if spell := suggestions.take_up_a_spell(me, lambda *_: 0):
        return spell
    first, places = me.likely_target(), me.state.all(TOKENS)
    if me.hindrance or me.name not in places or first not in places or not _must_move(me, tables, first):
        return PASS
    if me.under("prone"):
        return _remedy(me, tables, "", {"down"}) or PASS
    for name in suggestions.foes_to_try(me, first):
        if name != first and (name not in places or not _must_move(me, tables, name)):
            break
        if movement.approach(me, tables, name) != places[me.name].hex:
            return requests.approach(me.name, name)
        if door := approaching.opening(me.state, me.name, name, opens_doors=hands.can_open_doors(me, tables)):
            return door
    return PASS


def _must_move(me: Fighter, tables: Library, target: str) -> bool:
    if me.orders.action == "cast":
        meant = spell_costs.declared_cast(me)
        return meant is not None and meant[1] == {"place"}
    step = me.next_step("attack")
    if step is None or step.weapon not in me.sheet.attacks:
        return False
    return weapons.must_move(me, weapons.lookup(me, tables, step.weapon), target)
