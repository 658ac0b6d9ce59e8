"""RMSS, as a game sees it."""

from rmwidgets._core.ruleset import Ruleset, named
from rmwidgets._systems import common
from rmwidgets._systems.rmss import (
    attack,
    awareness,
    casting,
    deeds,
    describing,
    editing,
    gm,
    maneuvers,
    movement,
    orders,
    resistance,
    round,
    schedule,
    spells,
    status,
    switches,
)
from rmwidgets._systems.rmss.character import kit as character
from rmwidgets._systems.rmss.downtime import kit as downtime
from rmwidgets._systems.rmss.fighter import HEX_FEET
from rmwidgets._systems.rmss.turn import ORDERS, TURNS
from rmwidgets._systems.rolemaster.health import HEALTH
from rmwidgets._systems.rolemaster.sheet import SHEETS, Sheet, validate
from rmwidgets._tables.library import Library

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
    gm.wound,
    gm.critical,
    gm.settle,
    gm.heal,
    gm.effect,
    editing.edit,
)


def _lacks(sheet: Sheet, tables: Library) -> list[str]:
    wanted = [sheet.table(name) for name in sheet.attacks]
    for name, spell in sheet.spells.items():
        if spell.kind in ("directed", "area"):
            wanted.append(spells.table_for(tables, name, spell))
    return [name for name in wanted if tables.weapon(name) is None]


RMSS = Ruleset(
    name="rmss",
    unit="ft",
    hex_size=HEX_FEET,
    switches=(*switches.ALL, *downtime.SWITCHES),
    sheets=SHEETS,
    parts=(*common.PARTS, SHEETS, HEALTH, ORDERS, TURNS, *character.PARTS, *downtime.PARTS),
    actions=common.ACTIONS | _ACTIONS | character.ACTIONS | downtime.ACTIONS,
    validate=validate,
    join=schedule.join,
    lacks=_lacks,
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
    characters=character.CHARACTERS,
)
