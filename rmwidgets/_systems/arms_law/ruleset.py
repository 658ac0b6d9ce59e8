"""Arms Law, as a game sees it."""

from rmwidgets._core.ruleset import named
from rmwidgets._systems import common
from rmwidgets._systems.arms_law import (
    attack,
    casting,
    deeds,
    describing,
    maneuvers,
    movement,
    orders,
    resting,
    round,
    schedule,
    switches,
)
from rmwidgets._systems.arms_law.fighter import Fighter
from rmwidgets._systems.arms_law.tactics import DRILL
from rmwidgets._systems.arms_law.turn import ORDERS, ROUND, TURNS, WEAR
from rmwidgets._systems.clock import CLOCK
from rmwidgets._systems.rolemaster import gm, resistance, spells
from rmwidgets._systems.rolemaster.being import HEX_FEET, Rolemaster
from rmwidgets._systems.rolemaster.glances import across
from rmwidgets._systems.rolemaster.health import HEALTH
from rmwidgets._systems.rolemaster.martial import FLURRIES
from rmwidgets._systems.rolemaster.routines import FOLLOW_UPS
from rmwidgets._systems.rolemaster.sheet import SHEETS, validate

_ROUND = named(orders.declare, schedule.initiative, round.next_, round.end_round, deeds.hold, deeds.cancel)
_DEEDS = named(attack.attack, casting.prepare, casting.cast, movement.move, deeds.act, resting.rest)
_ROLLS = named(maneuvers.maneuver, maneuvers.orient, maneuvers.conflict, resistance.resist)

ARMS_LAW = Rolemaster(
    name="arms_law",
    cousins=("rmss",),
    view=Fighter,
    unit="ft",
    hex_size=HEX_FEET,
    switches=switches.ALL,
    sheets=SHEETS,
    parts=(*common.PARTS, CLOCK, SHEETS, HEALTH, FLURRIES, FOLLOW_UPS, ORDERS, TURNS, ROUND, WEAR),
    actions=common.ACTIONS | _ROUND | _DEEDS | _ROLLS | gm.ACTIONS,
    validate=validate,
    lacks=spells.lacks,
    join=schedule.join,
    schedule=schedule.schedule,
    suggest=round.suggest,
    status=describing.status,
    numbers=describing.numbers,
    sheet=describing.sheet_of,
    orders=describing.orders_form,
    options=describing.options,
    stride=movement.describe,
    drill=DRILL,
    across=across,
)
