"""A combatant's status in the tracker, and its numbers for `game[name]`."""

from typing import Any

from rmwidgets._core.forms import Badge, Status
from rmwidgets._core.state import State
from rmwidgets._systems.runequest import positions, schedule
from rmwidgets._systems.runequest.fighter import Fighter, fighter
from rmwidgets._systems.runequest.formulas import ROUND_SECONDS
from rmwidgets._systems.runequest.state import EFFECTS, NAMED_EFFECTS, Effect, Intent
from rmwidgets._systems.shared.effects import forms as effect_forms
from rmwidgets._systems.shared.effects import passing


def status(state: State, name: str) -> Status:
    me = fighter(state, name)
    intent = me.intent
    gone = me.standing and intent.target and not positions.is_quarry(state, intent.target)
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
        peril=next((each.removeprefix(f"{name} ") for each in passing.perils(state, name) if me.alive), ""),
        size=me.sheet.across,
    )


def _badges(me: Fighter) -> list[Badge]:
    if not me.alive:
        return [Badge("dead", "✝", "harm")]
    badges = []
    if (me.unconscious or me.incapacitated) and not me.heroic:
        badges.append(Badge("unconscious" if me.unconscious else "incapacitated", "z", "harm"))
    limb = "foreleg" if me.sheet.quadruped else "arm"
    badges += [Badge(f"{each.replace('arm', limb)} out", "↓", "harm") for each in me.disabled]
    for label, effect in me.effects.items():
        boon = label == "heroic" or effect.bonus > 0 or effect.armor or effect.raises
        text = f"{label} {effect.rounds}" if effect.rounds else label
        public = None if effect.known else label * is_evident(label, effect)
        badges.append(Badge(text, label[0], "boon" if boon else "daze", public))
    return [*badges, *effect_forms.badges(me.ongoing, ROUND_SECONDS)]


def is_evident(label: str, effect: Effect) -> bool:
    """Whether the players may know a named effect's name."""
    return label.casefold() in NAMED_EFFECTS if effect.known is None else effect.known


def forget_secrets(state: State, name: str) -> None:
    effect_forms.forget_secrets(state, name)
    known = ((label, each) for label, each in state[EFFECTS, name].items() if each.known is not False)
    state.put(
        EFFECTS, name, {label if is_evident(label, e) else effect_forms.UNNAMED: e for label, e in known}
    )


def numbers(state: State, name: str) -> dict[str, Any]:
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
        "effects": (*me.effects, *effect_forms.names(me.ongoing)),
        "engaged": tuple(positions.engaging(state, name)),
    }
