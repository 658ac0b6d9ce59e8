"""RMSS, as a game sees it."""

from rmwidgets._core.ruleset import named
from rmwidgets._systems import common
from rmwidgets._systems.rmss import (
    attack,
    awareness,
    casting,
    deeds,
    describing,
    maneuvers,
    movement,
    orders,
    round,
    schedule,
    status,
    switches,
)
from rmwidgets._systems.rmss.character import kit as character
from rmwidgets._systems.rmss.downtime import kit as downtime
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.tactics import DRILL
from rmwidgets._systems.rmss.turn import ORDERS, TURNS
from rmwidgets._systems.rolemaster import gm, resistance, spells
from rmwidgets._systems.rolemaster.being import HEX_FEET, Rolemaster
from rmwidgets._systems.rolemaster.glances import across
from rmwidgets._systems.rolemaster.health import HEALTH
from rmwidgets._systems.rolemaster.martial import FLURRIES
from rmwidgets._systems.rolemaster.routines import FOLLOW_UPS
from rmwidgets._systems.rolemaster.sheet import SHEETS, validate

_ACTIONS = named(
    orders.declare,
    schedule.initiative,
    round.next_,
    round.end_round,
    attack.attack,
    casting.prepare,
    casting.cast,
    movement.move,
    deeds.act,
    deeds.load,
    deeds.hold,
    deeds.cancel,
    maneuvers.maneuver,
    awareness.alertness,
    awareness.orient,
    awareness.conflict,
    resistance.resist,
)


RMSS = Rolemaster(
    name="rmss",
    unit="ft",
    hex_size=HEX_FEET,
    switches=(*switches.ALL, *downtime.SWITCHES),
    sheets=SHEETS,
    parts=(
        *common.PARTS,
        SHEETS,
        HEALTH,
        FLURRIES,
        FOLLOW_UPS,
        ORDERS,
        TURNS,
        *character.PARTS,
        *downtime.PARTS,
    ),
    actions=common.ACTIONS | _ACTIONS | gm.ACTIONS | character.ACTIONS | downtime.ACTIONS,
    validate=validate,
    join=schedule.join,
    view=Fighter,
    cousins=("arms_law",),
    lacks=spells.lacks,
    schedule=schedule.schedule,
    suggest=round.suggest,
    status=status.status,
    numbers=status.numbers,
    sheet=lambda state, tables, name: (
        *describing.sheet_of(state, tables, name),
        *downtime.sections(state, name),
    ),
    orders=describing.orders_form,
    options=lambda state, name, target: (
        *describing.options(state, name, target),
        *downtime.options(state, name),
    ),
    stride=movement.describe,
    drill=DRILL,
    across=across,
    characters=character.CHARACTERS,
    campaign=downtime.CAMPAIGN,
)
