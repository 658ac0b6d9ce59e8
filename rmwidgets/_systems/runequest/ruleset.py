"""The RuneQuest ruleset: its parts, its actions and the functions that a game calls."""

from rmwidgets._core.library import Library
from rmwidgets._core.ruleset import Campaign, Roles, Ruleset, named
from rmwidgets._maps import game_time
from rmwidgets._systems.runequest import (
    attack,
    casting,
    editing,
    forms,
    gm_actions,
    maneuvers,
    movement,
    orders,
    other_actions,
    positions,
    resting,
    round,
    schedule,
    state,
    status,
    switches,
)
from rmwidgets._systems.runequest.body import UNKNOWN, Body
from rmwidgets._systems.runequest.character import registration as character
from rmwidgets._systems.runequest.charts import OWN_CHARTS, load_charts, with_charts
from rmwidgets._systems.runequest.fighter import fighter
from rmwidgets._systems.runequest.formulas import ROUND_SECONDS
from rmwidgets._systems.runequest.spellbook import spells_of
from rmwidgets._systems.runequest.state import Sheet
from rmwidgets._systems.runequest.subject import HITS_PER_POINT, RuneQuestSubject
from rmwidgets._systems.runequest.tactics import AUTO_PLAYER
from rmwidgets._systems.shared import actions
from rmwidgets._systems.shared.exploring import hooks
from rmwidgets._systems.shared.group_actions import several
from rmwidgets._systems.shared.situation import map_options, situation


def _lacks(sheet: Sheet, tables: Library) -> list[str]:
    weapons = Body(sheet, load_charts(tables.charts)).weapons
    return [name for name, each in weapons.items() if each.damage == UNKNOWN]


_ACTIONS = named(
    attack.attack,
    casting.cast,
    several(editing.edit, "edited"),
    editing.enter,
    editing.revise,
    gm_actions.effect,
    several(gm_actions.heal, "healed"),
    several(gm_actions.wound, "wounded"),
    maneuvers.conflict,
    maneuvers.maneuver,
    maneuvers.resist,
    movement.move,
    orders.declare,
    other_actions.act,
    other_actions.hold,
    resting.rest,
    round.end_round,
    round.next_,
)

RUNEQUEST = Ruleset(
    name="runequest",
    unit=positions.UNIT,
    hex_size=positions.HEX_SIZE,
    switches=switches.ALL,
    sheets=state.SHEETS,
    standing_orders=state.INTENTS,
    parts=(*actions.PARTS, *state.PARTS, *character.PARTS, OWN_CHARTS, game_time.CLOCK),
    actions={
        name: with_charts(do)
        for name, do in hooks.wrapped(actions.ACTIONS | character.ACTIONS | _ACTIONS).items()
    },
    validate=state.validate,
    join=lambda play, name: fighter(play.state, name).body.check_gear(),
    lacks=_lacks,
    schedule=schedule.schedule,
    suggest=round.suggest,
    status=status.status,
    numbers=status.numbers,
    sheet=forms.sheet_of,
    orders=forms.orders_form,
    options=forms.options,
    stride=movement.stride,
    auto_player=AUTO_PLAYER,
    subject=RuneQuestSubject,
    spells_of=spells_of,
    settle=hooks.settle,
    forget_secrets=status.forget_secrets,
    situation=situation,
    map_options=map_options,
    bestiary="runequest",
    hits_per_point=HITS_PER_POINT,
    roles=Roles(
        harm=("wound", "hazard"),
        deeds=("maneuver", "ask", "heal", "rest", "travel", "improve", *actions.DEALINGS),
        long=("rest", "travel"),
        afterwards=("loot", "split", "rest"),
    ),
    characters=character.CHARACTERS,
    campaign=Campaign(round_seconds=ROUND_SECONDS),
)
