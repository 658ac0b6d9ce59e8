"""RuneQuest, as a game sees it."""

from itertools import groupby
from typing import Any

from rmwidgets._core import scene
from rmwidgets._core.checking import Name, Words, check
from rmwidgets._core.forms import Badge, Phase, Schedule, Slot, Status
from rmwidgets._core.names import match
from rmwidgets._core.ruleset import Ruleset, named
from rmwidgets._core.state import State
from rmwidgets._core.steps import Play, Request
from rmwidgets._systems import common, roster, tokens
from rmwidgets._systems.runequest import body, combat, describing
from rmwidgets._systems.runequest.body import INTENTS, LOCATIONS, SHEETS, WOUNDS, Wounds
from rmwidgets._systems.runequest.combat import likely_target, standing, weapon_in_hand


def _rank(state: State, name: str) -> tuple[int, int]:
    sheet = state[SHEETS, name]
    return sheet.strike_rank(weapon_in_hand(state, name)), -sheet.dexterity


def _schedule(state: State) -> Schedule:
    """Lowest strike rank first, then highest DEX. Those equal in both share a slot."""
    ranked = sorted(scene.present(state), key=lambda name: _rank(state, name))
    slots = []
    for _, equals in groupby(ranked, key=lambda name: _rank(state, name)):
        names = list(equals)
        done = tuple(name for name in names if state[INTENTS, name].acted)
        due = tuple(name for name in names if name not in done and standing(state, name))
        lost = tuple(name for name in names if name not in done + due)
        slots += [slot for slot in (Slot(done, "done"), Slot(due), Slot(lost, "lost")) if slot.names]
    return Schedule((Phase("melee", tuple(slots)),), tuple(ranked))


def _suggest(state: State, _tables: object) -> Request:
    due = _schedule(state).due()
    if not due:
        return Request("end_round")
    name = due[0][1].names[0]
    target = likely_target(state, name) if weapon_in_hand(state, name) else ""
    return Request("attack", {"attacker": name, "target": target}) if target else Request("next")


def next_(play: Play) -> None:
    due = _schedule(play.state).due()
    if not due:
        end_round(play)
        return
    name = play.name(due[0][1].names[0])
    play.state.update(INTENTS, name, acted=True)
    play.title = f"{name} passes"


def end_round(play: Play) -> None:
    number = scene.scene(play.state).round
    for name in list(play.state.all(INTENTS)):
        play.state.update(INTENTS, name, acted=False)
    play.state.update(scene.SCENE, "", round=number + 1)
    play.title = f"End of round {number}"


def declare(
    play: Play,
    *,
    who: tuple[Name, ...],
    attack: Words | None = None,
    target: Words | None = None,
    weapon: Words | None = None,
) -> None:
    foe = target if attack is None else attack
    for name in map(play.name, scene.called(play.state, who)):
        if foe is not None:
            play.state.update(INTENTS, name, target=foe and play.name(foe))
            scene.face(play.state, name, play.state[INTENTS, name].target)
        if weapon is not None:
            chosen = weapon and match(weapon, play.state[SHEETS, name].attacks, f"attack of {name}")
            play.state.update(INTENTS, name, weapon=chosen)
    play.title, play.outcome = f"Intent of {', '.join(who)}", ", ".join(filter(None, (foe, weapon)))


def move(play: Play, *, name: Name, to: tokens.Place, spend: bool | None = None) -> None:
    name = play.name(name)
    crossed = tokens.go(play, name, to, None, play.state[INTENTS, name].target)
    meters, allowed = (
        round(crossed * scene.scene(play.state).grid.width("m", 1), 1),
        play.state[SHEETS, name].move,
    )
    if meters:
        play.outcome = f"{meters:g} m"
    if meters > allowed and spend is not False:
        play.warn(f"{name} has a move of {allowed} m.")


def edit(play: Play, *, name: Name, numbers: dict[str, Any]) -> None:
    name = play.name(name)
    wounds = play.state[WOUNDS, name]
    now: dict[str, int] = {"general": wounds.general} | {each: wounds.at.get(each, 0) for each in LOCATIONS}
    damage = now | roster.edit(play, name, numbers, now)
    edited = {
        "general": damage.pop("general") or 0,
        "at": {each: points for each, points in damage.items() if points},
    }
    play.state.put(WOUNDS, name, check(edited, Wounds, name))


def _status(state: State, name: str) -> Status:
    sheet, wounds, intent = state[SHEETS, name], state[WOUNDS, name], state[INTENTS, name]
    conscious, alive = body.conscious(sheet, wounds), body.alive(sheet, wounds)
    badges = []
    if not conscious:
        badges.append(Badge("unconscious", "z", "harm") if alive else Badge("dead", "✝", "harm"))
    for location, damage in sorted(wounds.at.items()):
        badges.append(Badge(f"{location} {damage}/{sheet.points(location)}", "↓", "harm"))
    gone = conscious and intent.target and not standing(state, intent.target)
    return Status(
        health=sheet.hit_points - wounds.total,
        full_health=sheet.hit_points,
        conscious=conscious,
        alive=alive,
        order=str(_rank(state, name)[0]),
        plan=", ".join(filter(None, (intent.target, intent.weapon))),
        target="" if gone or not conscious else intent.target,
        badges=tuple(badges),
        attention=f"{intent.target} is out of the fight" if gone else "",
    )


def _numbers(state: State, name: str) -> dict[str, Any]:
    sheet, wounds = state[SHEETS, name], state[WOUNDS, name]
    return {
        "hits": sheet.hit_points,
        "hits_taken": wounds.total,
        "stun": 0,
        "bleed": 0,
        "penalty": 0,
        "conscious": body.conscious(sheet, wounds),
        "alive": body.alive(sheet, wounds),
        "strike_rank": _rank(state, name)[0],
        "wounds": dict(sorted(wounds.at.items())),
    }


RUNEQUEST = Ruleset(
    name="runequest",
    unit="m",
    hex_size=1,
    switches=(),
    sheets=SHEETS,
    parts=(*common.PARTS, SHEETS, WOUNDS, INTENTS),
    actions=common.ACTIONS | named(combat.attack, combat.wound, declare, move, edit, next_, end_round),
    validate=body.validate,
    join=lambda play, name: None,
    lacks=lambda sheet, tables: [],
    schedule=_schedule,
    suggest=_suggest,
    status=_status,
    numbers=_numbers,
    sheet=describing.sheet_of,
    orders=describing.orders_form,
    options=describing.options,
    stride=lambda state, name, distances: [(f"{m:g} m", m <= state[SHEETS, name].move) for m in distances],
)
