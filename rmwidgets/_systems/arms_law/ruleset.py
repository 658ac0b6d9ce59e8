"""The Arms Law ruleset: its actions, parts, switches and views."""

from rmwidgets._core.ruleset import Roles, named
from rmwidgets._maps.game_time import CLOCK
from rmwidgets._systems.arms_law import (
    attack,
    casting,
    forms,
    maneuvers,
    movement,
    orders,
    other_actions,
    resting,
    round,
    schedule,
    status,
    switches,
)
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.arms_law.state import ORDERS, ROUND, TURNS, WEAR
from rmwidgets._systems.arms_law.tactics import AUTO_PLAYER
from rmwidgets._systems.rolemaster import gm_actions, resistance
from rmwidgets._systems.rolemaster.ruleset import PARTS, Rolemaster
from rmwidgets._systems.shared import actions
from rmwidgets._systems.shared.exploring import hooks

_ROUND = named(
    orders.declare,
    schedule.initiative,
    round.next_,
    round.end_round,
    other_actions.hold,
    other_actions.cancel,
)
_DEEDS = named(attack.attack, casting.prepare, casting.cast, movement.move, other_actions.act, resting.rest)
_ROLLS = named(maneuvers.maneuver, maneuvers.orient, maneuvers.conflict, resistance.resist)

ARMS_LAW = Rolemaster(
    name="arms_law",
    standing_orders=ORDERS,
    cousins=("rmss",),
    view=Fighter,
    switches=switches.ALL,
    parts=(*actions.PARTS, CLOCK, *PARTS, ORDERS, TURNS, ROUND, WEAR),
    actions=hooks.wrapped(actions.ACTIONS | _ROUND | _DEEDS | _ROLLS | gm_actions.ACTIONS),
    join=schedule.join,
    schedule=schedule.schedule,
    suggest=round.suggest,
    status=status.status,
    numbers=status.numbers,
    sheet=forms.sheet_of,
    orders=forms.orders_form,
    options=forms.options,
    stride=movement.describe,
    auto_player=AUTO_PLAYER,
    roles=Roles(
        harm=("wound", "critical", "hazard"),
        deeds=("maneuver", "ask", "heal", "rest", "travel", *actions.DEALINGS),
        long=("rest", "travel"),
        afterwards=("loot", "split", "rest"),
        table_roll="critical",
    ),
)
