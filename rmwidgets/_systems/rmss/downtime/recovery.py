"""How bad a wound is, how long it takes, and how its penalty falls as the days go by."""

import math
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rmwidgets._core.dice import D100, OPEN, nearest
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.ruleset import Switch
from rmwidgets._core.steps import Play
from rmwidgets._maps.game_time import DAY, HOUR
from rmwidgets._systems.rmss.downtime import charts
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rolemaster.health import USELESS, Course, Injury, severity

NERVES = Switch("nerve damage", True, "A wound may damage a nerve, which heals slowly and perhaps never")

_KINDS = {
    "skin": ("cut", "puncture", "bruise"),
    "burn": ("burn", "frostbite"),
    "muscle": ("muscle", "tendon", "joint", "sprain"),
    "bone": ("bone",),
    "head": ("concussion",),
    "organ": ("organ", "nerve"),
}
TISSUES = {kind: tissue for tissue, kinds in _KINDS.items() for kind in kinds}
"""The part of the healing chart for each kind of wound."""


def tissue(injury: Injury) -> str:
    if injury.wound in TISSUES:
        return TISSUES[injury.wound]
    if not (injury.penalty or injury.bound_penalty):
        return "skin"
    return "head" if injury.location == "head" else "muscle"


# The prognosis


def assess(play: Play, me: Fighter) -> None:
    """Roll the recovery of each wound that has none yet. The others start afresh from where they are."""
    if all(injury.course for injury in me.health.injuries):
        return
    injuries = [
        injury if injury.course else _prognosis(play, me, injury, f"{me.name} wound {n}")
        for n, injury in enumerate(restarted(me.health.injuries), 1)
    ]
    me.health = replace(me.health, injuries=tuple(injuries))
    if len(_courses(injuries)) > 1:
        together = _combined_course(injuries)
        play.say("effect", f"{me.name}: {-together.points} in all, over {in_days(together.days)}")


def _prognosis(play: Play, me: Fighter, injury: Injury, key: str) -> Injury:
    injury = replace(injury, severity=severity(injury))
    about, points = f"{me.name}, {injury.severity} {injury.label}", -injury.penalty
    nerve_damaged = bool(points) and _hits_a_nerve(play, me, injury, key, about)
    days = _roll_days(play, me, f"{key} days", f"{about}, recovery", tissue(injury), injury.severity)
    injury = replace(injury, course=Course(points - injury.bound_penalty, days))
    if nerve_damaged and injury.wound != "nerve":
        days = _roll_days(
            play, me, f"{key} nerve days", f"{about}, nerve's recovery", "organ", injury.severity
        )
        injury = replace(injury, nerve=Course(points, days))
    if nerve_damaged:
        score, sum_ = _open_roll(
            play, me, f"{key} nerve for good", f"{about}, lasting nerve damage", _constitution_bonus(me)
        )
        lasting = 0 if score > points else points if points - score > 50 else nearest(points / 2)
        outcome = f"{-lasting} for good" if lasting else "none"
        play.say("roll", f"{sum_} against {points}: {outcome}", f"{about}, lasting nerve damage")
        injury = replace(injury, permanent=-lasting)
    if injury.severity == "severe":
        constitution = (Modifier("Constitution", me.sheet.constitution),)
        score, sum_ = _open_roll(play, me, f"{key} for good", f"{about}, lasting harm", constitution)
        outcome = "none" if score >= 100 else f"short by {100 - score}; the GM says what it leaves"
        play.say("roll", f"{sum_} against 100: {outcome}", f"{about}, lasting harm")
    return injury


def _hits_a_nerve(play: Play, me: Fighter, injury: Injury, key: str, about: str) -> bool:
    if not NERVES.on(play.state):
        return False
    if injury.wound == "nerve" or injury.maiming or injury.penalty <= USELESS:
        return True
    roll = play.roll(f"{key} nerve", D100, f"{about}, nerve damage", me.name, quiet=True).total
    damaged = roll <= -injury.penalty
    outcome = "damaged" if damaged else "unharmed"
    play.say("roll", f"{roll} against {-injury.penalty}%: {outcome}", f"{about}, nerve")
    return damaged


def _constitution_bonus(me: Fighter) -> Bonus:
    return adding(("3 × Co", 3 * me.sheet.bonus("Co")))


def _open_roll(play: Play, me: Fighter, key: str, about: str, bonus: Bonus) -> tuple[int, str]:
    """An open-ended roll's total, and its arithmetic."""
    roll = play.roll(key, OPEN, about, me.name, quiet=True)
    score = roll.total + total(bonus)
    return score, " ".join([str(roll), *map(str, bonus), "=", str(score)]) if bonus else str(roll)


def _roll_days(play: Play, me: Fighter, key: str, about: str, part: str, how_bad: str) -> float:
    score, sum_ = _open_roll(play, me, key, about, _constitution_bonus(me))
    usual, percent = charts.healing_days(part, how_bad, score), charts.race_healing(me.sheet.race).recovery
    days = usual * percent / 100
    racial = "" if percent == 100 else f"{usual} ×{percent}% {me.sheet.race} = "
    play.say("roll", f"{sum_} as {part}: {racial}{in_days(days)}", about)
    return days


def in_days(days: float) -> str:
    return f"{round(days, 2):g} {'day' if days == 1 else 'days'}"


# The recovery


def _courses(injuries: Iterable[Injury]) -> list[Course]:
    return [injury.course for injury in injuries if injury.course and injury.course.days]


def _combined_course(injuries: Iterable[Injury]) -> Course:
    """All wounds heal together, in the longest one's time plus half of each other's."""
    courses = _courses(injuries)
    days = [course.days for course in courses]
    return Course(
        sum(course.points for course in courses),
        (max(days, default=0) + sum(days)) / 2,
        max((course.passed for course in courses), default=0),
    )


def days_left(course: Course) -> float:
    return max(0, course.days - course.passed / DAY)


def days_to_mend(injuries: Iterable[Injury]) -> float:
    return days_left(_combined_course(injuries))


def _points_left(course: Course) -> int:
    """The penalty left. It falls evenly by the day, any remainder first, or by the hour if short."""
    if not days_left(course):
        return 0
    daily, days = int(course.points // course.days), course.passed // DAY
    if course.days <= 2 or not daily:
        step = HOUR if course.days <= 2 else DAY
        return course.points - int(course.points * (course.passed // step * step) / (course.days * DAY))
    remainder = math.floor(course.points - daily * course.days)
    return course.points - daily * days - (remainder if days else 0)


def restarted(injuries: Sequence[Injury]) -> list[Injury]:
    """The wounds, each starting a new course of the time that it has left, so that another can join."""
    together = _combined_course(injuries)
    if not together.passed:
        return list(injuries)
    share = days_left(together) / together.days
    return [
        replace(injury, course=Course(points, injury.course.days * share)) if injury.course else injury
        for injury, points in zip(injuries, _points_each(injuries), strict=True)
    ]


def _points_each(injuries: Sequence[Injury]) -> Iterable[int]:
    weights = {n: injury.course.points if injury.course else 0 for n, injury in enumerate(injuries)}
    return charts.shares(_points_left(_combined_course(injuries)), weights).values()


def mend(play: Play, me: Fighter, seconds: int) -> None:
    before = me.health
    older = [
        replace(i, course=_advanced(i.course, seconds), nerve=_advanced(i.nerve, seconds))
        for i in before.injuries
    ]
    closed, kept, news = not days_to_mend(older), [], []
    for injury, points in zip(older, _points_each(older), strict=True):
        now = _eased(injury, points, closed=closed) if injury.course else injury
        if now.course != Course() or now.penalty:
            kept.append(now)
        else:
            news.append(f"{now.label} healed")
    me.health = after = replace(before, injuries=tuple(kept))
    if after.lasting_penalty != before.lasting_penalty:
        news.insert(0, f"penalty {before.lasting_penalty} → {after.lasting_penalty}")
    if not closed and (news or seconds >= DAY):
        news.append(f"{in_days(days_to_mend(kept))} to mend")
    if news:
        play.say("effect", f"{me.name}: {', '.join(news)}")


def _advanced(course: Course | None, seconds: int) -> Course | None:
    return replace(course, passed=course.passed + seconds) if course and course.days else course


def _eased(injury: Injury, points: int, *, closed: bool) -> Injury:
    """A wound with its penalty lowered to the worst of flesh, nerve and permanent harm. It never rises."""
    nerve = injury.nerve if injury.nerve and days_left(injury.nerve) else None
    worst = min(-points, -_points_left(nerve) if nerve else 0, injury.permanent)
    penalty = max(injury.penalty, worst)
    if closed:
        return replace(injury, penalty=penalty, nerve=nerve, course=Course(), bound_bleed=0, bound_penalty=0)
    bound_penalty = max(injury.bound_penalty, worst - penalty)
    return replace(injury, penalty=penalty, nerve=nerve, bound_penalty=bound_penalty)


def described(injury: Injury) -> str:
    """As in "medium, -30, bleed 2, nerve 30 days"."""
    open_course = injury.course and injury.course.days
    words = [
        "mortal" if injury.mortal else severity(injury),
        injury.penalty and str(injury.penalty),
        injury.bleed and f"bleed {injury.bleed}",
        "bound" if injury.bound else injury.aided and "first aid spent",
        open_course and "mending",
        injury.nerve and f"nerve {in_days(days_left(injury.nerve))}",
        injury.permanent and f"{injury.permanent} for good",
    ]
    return ", ".join(str(word) for word in words if word)
