"""RuneQuest, as a game sees it."""

from typing import Any

from rmwidgets._core.forms import Badge, Status
from rmwidgets._core.library import Library
from rmwidgets._core.ruleset import Campaign, Characters, Roles, Ruleset, named
from rmwidgets._core.state import State
from rmwidgets._systems.runequest import (
    attack,
    casting,
    editing,
    forms,
    harm,
    maneuvers,
    movement,
    positions,
    round,
    schedule,
    state,
    switches,
)
from rmwidgets._systems.runequest.body import UNKNOWN, Body
from rmwidgets._systems.runequest.character import improvement, record
from rmwidgets._systems.runequest.character.pages import PAGES
from rmwidgets._systems.runequest.charts import OWN_CHARTS, compiled, with_charts
from rmwidgets._systems.runequest.fighter import Fighter, fighter, standing
from rmwidgets._systems.runequest.formulas import ROUND_SECONDS
from rmwidgets._systems.runequest.state import Intent, Sheet
from rmwidgets._systems.runequest.tactics import AUTO_PLAYER
from rmwidgets._systems.shared import actions, clock
from rmwidgets._systems.shared.group_actions import several


def _badges(me: Fighter) -> list[Badge]:
    if not me.alive:
        return [Badge("dead", "✝", "harm")]
    badges = []
    if (me.unconscious or me.incapacitated) and not me.heroic:
        badges.append(Badge("unconscious" if me.unconscious else "incapacitated", "z", "harm"))
    badges += [Badge(f"{each} out", "↓", "harm") for each in me.disabled]
    for label, effect in me.effects.items():
        boon = label == "heroic" or effect.bonus > 0 or effect.armor or effect.raises
        text = f"{label} {effect.rounds}" if effect.rounds else label
        evident = effect.known is None and label.casefold() in forms.NAMED_EFFECTS
        public = None if effect.known else label * evident
        badges.append(Badge(text, label[0], "boon" if boon else "daze", public))
    return badges


def _status(state: State, name: str) -> Status:
    me = fighter(state, name)
    intent = me.intent
    gone = me.standing and intent.target and not standing(state, intent.target)
    attention = f"{intent.target} is out of the fight" if gone else ""
    if me.standing and intent.spell and not me.spell:
        attention = f"too few MP for {intent.spell}"
    style = intent.style if intent.style != Intent().style else ""
    points = f"MP {me.magic_points}" if me.magic_points != me.sheet.power else ""
    return Status(
        health=me.body.hit_points - me.wounds.total,
        full_health=me.body.hit_points,
        conscious=me.standing,
        alive=me.alive,
        order=str(schedule.first_rank(state, name)),
        plan=", ".join(filter(None, (intent.target, intent.spell or intent.weapon, style, points))),
        target="" if gone or not me.standing else intent.target,
        badges=tuple(_badges(me)),
        attention=attention,
    )


def _numbers(state: State, name: str) -> dict[str, Any]:
    me = fighter(state, name)
    return {
        "hits": me.body.hit_points,
        "hits_taken": me.wounds.total,
        "stun": 0,
        "bleed": 0,
        "penalty": 0,
        "conscious": me.standing,
        "alive": me.alive,
        "strike_rank": schedule.first_rank(state, name),
        "move": me.move,
        "mp": me.magic_points,
        "wounds": dict(sorted(me.wounds.at.items())),
        "effects": tuple(me.effects),
        "engaged": tuple(positions.engaging(state, name)),
    }


def _lacks(sheet: Sheet, tables: Library) -> list[str]:
    return [
        name for name, each in Body(sheet, compiled(tables.charts)).weapons.items() if each.damage == UNKNOWN
    ]


_ACTIONS = actions.ACTIONS | named(
    attack.attack,
    several(editing.edit, "edited"),
    editing.enter,
    editing.revise,
    harm.effect,
    several(harm.heal, "healed"),
    several(harm.wound, "wounded"),
    improvement.improve,
    improvement.roll_stats,
    casting.cast,
    casting.rest,
    movement.move,
    maneuvers.conflict,
    maneuvers.maneuver,
    maneuvers.resist,
    round.act,
    round.declare,
    round.end_round,
    round.hold,
    round.next_,
)

RUNEQUEST = Ruleset(
    name="runequest",
    unit=positions.UNIT,
    hex_size=positions.HEX_SIZE,
    switches=switches.ALL,
    sheets=state.SHEETS,
    parts=(*actions.PARTS, *state.PARTS, record.RECORDS, OWN_CHARTS, clock.CLOCK),
    actions={name: with_charts(action) for name, action in _ACTIONS.items()},
    validate=state.validate,
    join=lambda play, name: fighter(play.state, name).body.check_gear(),
    lacks=_lacks,
    schedule=schedule.schedule,
    suggest=round.suggest,
    status=_status,
    numbers=_numbers,
    sheet=forms.sheet_of,
    orders=forms.orders_form,
    options=forms.options,
    stride=movement.stride,
    auto_player=AUTO_PLAYER,
    roles=Roles(
        harm=("wound",), deeds=("maneuver", "heal", "rest", "improve"), long=("rest",), afterwards=("rest",)
    ),
    characters=Characters(
        part=record.RECORDS,
        pages=PAGES,
        read=record.read,
        npc=record.npc,
        numbers=record.numbers,
        totals=record.totals,
        explain=record.explain,
        objections=record.objections,
    ),
    campaign=Campaign(round_seconds=ROUND_SECONDS),
)
