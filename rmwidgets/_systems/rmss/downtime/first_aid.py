"""First aid, and the GM's diagnosis of a wound."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rmwidgets._core import requests
from rmwidgets._core.cards import plural
from rmwidgets._core.errors import RulesError
from rmwidgets._core.modifiers import total
from rmwidgets._core.names import match
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Number, Words
from rmwidgets._systems.rmss.downtime import recovery
from rmwidgets._systems.rmss.downtime.charts import Severity
from rmwidgets._systems.rmss.fighter import Fighter, fighters
from rmwidgets._systems.rmss.maneuver_rolls import hindrances
from rmwidgets._systems.rolemaster import health
from rmwidgets._systems.rolemaster.health import USELESS, Course, Injury, Lasting
from rmwidgets._systems.shared import fight_end
from rmwidgets._tables.parsing import anatomy

SKILL = "first aid"
SLOWED = 5
"""The bleeding that first aid takes off a medium or severe wound."""


def first_aid(
    play: Play,
    *,
    name: Name,
    by: Words = "",
    wound: Count | None = None,
    difficulty: Name = "medium",
    bonus: Number | None = None,
    mod: Number = 0,
) -> None:
    """Bind a wound. By default, the side's best healer tends the wound that most needs it."""
    patient = Fighter(play.state, play.name(name))
    n = _most_in_need(patient) if wound is None else _wound_index(patient, wound)
    injury = patient.health.injuries[n]
    healer = Fighter(play.state, play.name(by or _best_healer(play, patient)))
    if not healer.conscious:
        play.warn(f"{healer.name} {healer.hindrance}.")
    if injury.aided:
        play.warn("First aid helps a wound only once.")
    if _too_deep(injury):
        play.warn(f"First aid cannot help {health.severity(injury)} {injury.wound} damage.")
    play.title = f"{healer.name} tends {patient.name}'s {injury.label}"
    passed = play.also(requests.maneuver(healer.name, SKILL, difficulty=difficulty, bonus=bonus, mod=mod))
    play.facts.actor, play.facts.target = healer.name, patient.name
    if passed:
        bound = _bandaged(injury)
        _replace_wound(patient, n, bound)
        play.outcome += f", {recovery.described(bound)}"
        play.say("note", "Strain, or more than a walk, reopens it.")


def _too_deep(injury: Injury) -> bool:
    return recovery.tissue(injury) == "organ" and health.severity(injury) != "light"


def _bandaged(injury: Injury) -> Injury:
    light = health.severity(injury) == "light"
    bleed = injury.bleed if light else min(SLOWED, injury.bleed)
    penalty = min(0, injury.penalty - injury.permanent) if light else 0
    return replace(
        injury,
        severity=health.severity(injury),
        aided=True,
        bleed=injury.bleed - bleed,
        penalty=injury.penalty - penalty,
        bound_bleed=injury.bound_bleed + bleed,
        bound_penalty=injury.bound_penalty + penalty,
    )


def can_be_aided(injury: Injury) -> bool:
    return not (injury.aided or _too_deep(injury)) and _bandaged(injury).bound


def _most_in_need(patient: Fighter) -> int:
    injuries = patient.health.injuries
    needs = [(can_be_aided(injury), injury.bleed, -injury.penalty) for injury in injuries]
    return needs.index(max(needs)) if needs else _wound_index(patient, 1)


def _wound_index(patient: Fighter, wound: int) -> int:
    count = len(patient.health.injuries)
    if not count:
        raise RulesError(f"{patient.name} has no wound that bleeds or hinders. Hits come back with rest.")
    if not 1 <= wound <= count:
        raise RulesError(f"{patient.name} has {plural(count, 'wound')}, so there is no wound {wound}.")
    return wound - 1


def _best_healer(play: Play, patient: Fighter) -> str:
    """The best at first aid on the patient's side, after wounds. The patient loses any tie.

    The party helps too if the patient is at peace with it, or the fight is over.
    """
    members = patient.state.all(ROSTER)
    side = members[patient.name].side
    merciful = members[patient.name].peaceful or not fight_end.is_on(play.rules, play.state)
    friends = [
        me
        for me in fighters(patient.state)
        if members[me.name].side == side or (merciful and members[me.name].ours)
    ]

    def fitness(me: Fighter) -> tuple[bool, int, bool]:
        return me.conscious, (me.sheet.skill(SKILL) or 0) + total(hindrances(me)), me.name != patient.name

    return max(friends or [patient], key=fitness).name


def _replace_wound(patient: Fighter, n: int, injury: Injury) -> None:
    injuries = patient.health.injuries
    patient.health = replace(patient.health, injuries=(*injuries[:n], injury, *injuries[n + 1 :]))


def diagnose(
    play: Play,
    *,
    name: Name,
    wound: Count | None = None,
    kind: Words = "",
    severity: Severity | None = None,
    useless: bool = False,
    days: Annotated[float, Meta(ge=0, le=100_000)] | None = None,
    permanent: Number | None = None,
    reopen: bool = False,
) -> None:
    """Rule on a wound, by default the newest, and list them all. With no `wound`, all bound ones reopen."""
    patient = Fighter(play.state, play.name(name))
    ruled = wound is not None or kind or severity or useless or days is not None or permanent is not None
    if patient.health.lasting and not (patient.health.injuries or ruled):
        play.title = f"{patient.name}'s lasting harm"
        play.outcome = ", ".join(map(str, patient.health.lasting))
        return
    n = _wound_index(patient, len(patient.health.injuries) if wound is None else wound)
    if days is not None:
        patient.health = replace(patient.health, injuries=tuple(recovery.restarted(patient.health.injuries)))
    injury = patient.health.injuries[n]
    if kind:
        injury = replace(injury, wound=match(kind, recovery.TISSUES, "kind of wound"))
    if useless:
        injury = replace(injury, penalty=USELESS, bound_penalty=0, severity="severe", course=None)
        if (part := anatomy.named_part(injury.location)) and not injury.maiming:
            patient.health = patient.health.maimed([Lasting(part, useless=True)])
            injury = replace(injury, maiming=True)
    if severity:
        injury = replace(injury, severity=severity)
    if permanent is not None:
        injury = replace(injury, permanent=-abs(permanent), penalty=min(injury.penalty, -abs(permanent)))
    if days is not None:
        course = Course(-injury.reopened().penalty, days) if days else Course()
        injury = replace(injury, severity=health.severity(injury), course=course)
    _replace_wound(patient, n, injury.reopened() if reopen else injury)
    if reopen and wound is None:
        reopen_all(patient)
    play.title = f"{patient.name}'s {injury.label}"
    play.outcome = recovery.described(patient.health.injuries[n])
    for number, each in enumerate(patient.health.injuries, 1):
        play.say("effect", f"{number}. {each.label}: {recovery.described(each)}")
    for harm in patient.health.lasting:
        play.say("effect", f"Lasting: {harm}")


def reopen_all(me: Fighter) -> None:
    me.health = replace(me.health, injuries=tuple(injury.reopened() for injury in me.health.injuries))
