"""The RMSS ruleset: its actions, parts, switches and views."""

from rmwidgets._core.ruleset import Roles, named
from rmwidgets._systems.rmss import (
    attack,
    awareness,
    casting,
    forms,
    maneuvers,
    movement,
    orders,
    other_actions,
    round,
    schedule,
    status,
    switches,
)
from rmwidgets._systems.rmss.character import registration as character
from rmwidgets._systems.rmss.downtime import registration as downtime
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.state import ORDERS, TURNS
from rmwidgets._systems.rmss.subject import RmssSubject
from rmwidgets._systems.rmss.tactics import AUTO_PLAYER
from rmwidgets._systems.rolemaster import gm_actions, resistance
from rmwidgets._systems.rolemaster.ruleset import PARTS, Rolemaster
from rmwidgets._systems.shared import actions
from rmwidgets._systems.shared.exploring import hooks

_ACTIONS = named(
    orders.declare,
    schedule.initiative,
    round.next_,
    round.end_round,
    attack.attack,
    casting.prepare,
    casting.cast,
    movement.move,
    other_actions.act,
    other_actions.load,
    other_actions.hold,
    other_actions.cancel,
    maneuvers.maneuver,
    awareness.alertness,
    awareness.orient,
    awareness.conflict,
    resistance.resist,
)


RMSS = Rolemaster(
    name="rmss",
    standing_orders=ORDERS,
    switches=(*switches.ALL, *downtime.SWITCHES),
    parts=(*actions.PARTS, *PARTS, ORDERS, TURNS, *character.PARTS, *downtime.PARTS),
    actions=hooks.wrapped(
        actions.ACTIONS | _ACTIONS | gm_actions.ACTIONS | character.ACTIONS | downtime.ACTIONS
    ),
    join=schedule.join,
    view=Fighter,
    subject=RmssSubject,
    cousins=("arms_law",),
    schedule=schedule.schedule,
    suggest=round.suggest,
    status=status.status,
    numbers=status.numbers,
    sheet=lambda state, tables, name: (
        *forms.sheet_of(state, tables, name),
        *downtime.sections(state, name),
    ),
    orders=forms.orders_form,
    options=lambda state, name, target: (
        *forms.options(state, name, target),
        *downtime.options(state, name),
    ),
    stride=movement.describe,
    auto_player=AUTO_PLAYER,
    roles=Roles(
        harm=("wound", "critical", "hazard"),
        deeds=("maneuver", "ask", "heal", "first_aid", "rest", "travel", *actions.DEALINGS),
        advancement=("level_up",),
        long=("rest", "travel", "pursue"),
        aid=("first_aid",),
        afterwards=("loot", "split", "experience", "rest"),
        table_roll="critical",
    ),
    characters=character.CHARACTERS,
    campaign=downtime.CAMPAIGN,
)
