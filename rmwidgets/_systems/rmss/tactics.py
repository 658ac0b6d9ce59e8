"""RMSS played by tactics."""

from collections.abc import Mapping

from rmwidgets._core.state import State
from rmwidgets._core.steps import Request
from rmwidgets._core.tactics import PASS, Drill, Tactics
from rmwidgets._systems.rmss import charts, movement, swings
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rolemaster import tactics
from rmwidgets._systems.rolemaster.being import REACH
from rmwidgets._systems.rolemaster.sheet import Spell
from rmwidgets._tables.library import Library


def _preparation(me: Fighter, spell: Spell) -> int:
    return 0 if spell.instant or spell.item else charts.preparation_needed(me.sheet.level - spell.level)


def _orders(state: State, tables: Library, name: str, target: str, chosen: Tactics) -> Request | None:
    me = Fighter(state, name)
    return tactics.declaration(
        me,
        me.orders,
        tables,
        target,
        chosen,
        engaged=lambda: me.engaged,
        rounds_for=lambda spell: 1 + _preparation(me, spell),
    )


def _instead(state: State, tables: Library, request: Request, chosen: Mapping[str, Tactics]) -> Request:
    if request.do == "attack":
        name = request.args["attacker"]
        return _attack(Fighter(state, name), tables, request, chosen[name])
    if request.do == "cast":
        name = request.args["caster"]
        return _cast(Fighter(state, name), request, chosen[name])
    return PASS if request.do == "move" and not chosen[request.args["name"]].close else request


def _attack(me: Fighter, tables: Library, request: Request, chosen: Tactics) -> Request:
    if chore := tactics.recovery(me):
        has_time = charts.usual_deeds()[chore].activity <= me.left
        return Request("act", {"name": me.name, "what": chore}) if has_time else PASS
    foe = Fighter(me.state, request.args["target"])
    swing = swings.swing(me, tables, swings.choose_weapon(me, tables, foe.name), foe.name)
    if (feet := me.feet_to(foe.name)) is not None:
        farthest = (
            REACH if swing.kind == "melee" else swing.weapon.ranges[-1][0] if swing.weapon.ranges else feet
        )
        if feet > farthest or tactics.out_of_sight(me, foe):
            return _close(me, foe, chosen)
    if me.under(f"broken {swing.name}") or (swing.kind == "missile" and me.engaged):
        return PASS
    too_late = me.turn.used and swings.activity(me, swing) < swings.LEAST_ACTIVITY[swing.kind]
    return PASS if too_late else request


def _cast(me: Fighter, request: Request, chosen: Tactics) -> Request:
    spell, target = me.sheet.spells[request.args["spell"]], request.args["target"]
    if me.turn.used:
        return PASS
    if me.turn.prepared < _preparation(me, spell):
        return Request("prepare", {"caster": me.name})
    if (feet := me.feet_to(target)) is not None:
        foe = Fighter(me.state, target)
        if feet > (spell.range or feet) or tactics.out_of_sight(me, foe):
            return _close(me, foe, chosen)
    return request


def _close(me: Fighter, foe: Fighter, chosen: Tactics) -> Request:
    return movement.closing(me, foe.name) if chosen.close else PASS


DRILL = Drill(
    hits_left=lambda state, name: tactics.hits_left(Fighter(state, name)),
    target=lambda state, name: Fighter(state, name).orders.target,
    orders=_orders,
    instead=_instead,
    guarding=tactics.guarding,
    left_out=tactics.LEFT_OUT,
)
