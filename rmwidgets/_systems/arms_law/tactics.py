"""Arms Law played by tactics. The console's own suggestions already close in and reload."""

from collections.abc import Mapping

from rmwidgets._core.state import State
from rmwidgets._core.steps import Request
from rmwidgets._core.tactics import PASS, Drill, Tactics
from rmwidgets._systems.arms_law import arms
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.arms_law.turn import ATTACK
from rmwidgets._systems.rolemaster import tactics
from rmwidgets._tables.library import Library


def _orders(state: State, tables: Library, name: str, target: str, chosen: Tactics) -> Request | None:
    me = Fighter(state, name)
    return tactics.declaration(
        me, me.orders, tables, target, chosen, engaged=lambda: me.engaged, rounds_for=lambda spell: 1
    )


def _instead(state: State, tables: Library, request: Request, chosen: Mapping[str, Tactics]) -> Request:
    args = request.args
    if request.do == "move":
        me = Fighter(state, args["name"])
        return request if chosen[me.name].close and not me.hindrance else PASS
    if request.do == "cast":
        me = Fighter(state, args["caster"])
        feet, spell = me.feet_to(args["target"]) or 0, me.sheet.spells[args["spell"]]
        hidden = feet and tactics.out_of_sight(me, Fighter(state, args["target"]))
        return PASS if hidden or feet > (spell.range or feet) else request
    if request.do != "attack":
        return request
    me, foe = Fighter(state, args["attacker"]), Fighter(state, args["target"])
    if chore := tactics.recovery(me):
        return Request("act", {"name": me.name, "what": chore}) if me.left >= ATTACK else PASS
    weapon = args.get("weapon")
    shoots = weapon and not arms.arm(me, tables, weapon).melee
    distracted = me.turn.moved and me.turn.used > me.turn.moved
    if me.under(f"broken {weapon}") or (shoots and me.engaged) or distracted or tactics.out_of_sight(me, foe):
        return PASS
    return request


DRILL = Drill(
    hits_left=lambda state, name: tactics.hits_left(Fighter(state, name)),
    target=lambda state, name: Fighter(state, name).orders.target,
    orders=_orders,
    instead=_instead,
    guarding=tactics.guarding,
    left_out=(*tactics.LEFT_OUT, "preparing spells, for which Arms Law has no rule"),
)
