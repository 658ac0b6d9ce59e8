"""Hits, wounds and everything that runs out by the round."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rmwidgets._core.names import fold
from rmwidgets._core.state import Part
from rmwidgets._core.table_results import Effects
from rmwidgets._tables.parsing import anatomy

TimerKind = Literal[
    "stun", "no parry", "must parry", "no attack", "penalty", "bonus", "dies", "dying", "soul", "effect"
]

FATAL: tuple[TimerKind, ...] = ("dies", "dying")
"""A mortal wound's count, and the count that too many hits start."""
SOUL_GONE = "soul gone"
COMA = "coma"
USELESS = -100
"""The penalty of a useless limb or organ, and of a coma."""
PRESERVATION = "preservation"
"""The named effect that keeps a dead body's stats from decaying."""
LIFEKEEPING = "lifekeeping"
"""The named effect that holds a soul in a dead body."""


class Timer(Struct, frozen=True, omit_defaults=True):
    """Something that lasts `rounds` more rounds, or until it is ended. One that `waits` starts next round.

    A named effect is `known` to the players or not. With None, they know of it if it is plain to see.
    """

    kind: TimerKind
    rounds: int | None
    waits: bool = False
    value: int = 0
    label: str = ""
    db: int = 0
    known: bool | None = None


class TimerTotals(NamedTuple):
    """The sums of some timers. Of the bonuses earned by maneuvers, only the best counts."""

    running: frozenset[TimerKind]
    effects: frozenset[str]
    dazed: int
    momentum: int
    penalty: int


@lru_cache(maxsize=4096)
def total_timers(timers: tuple[Timer, ...]) -> TimerTotals:
    """This is cached because the same few timers come up in fight after fight."""
    running = [timer for timer in timers if not timer.waits]
    bonuses = [timer for timer in running if timer.kind == "bonus"]
    best_earned = max((timer.value for timer in bonuses if timer.label), default=0)
    return TimerTotals(
        running=frozenset(timer.kind for timer in running),
        effects=frozenset(fold(timer.label) for timer in timers if timer.kind == "effect"),
        dazed=max(
            sum(each.rounds or 0 for each in timers if each.kind == kind) for kind in ("stun", "no parry")
        ),
        momentum=best_earned + sum(timer.value for timer in bonuses if not timer.label),
        penalty=sum(timer.value for timer in running if timer.kind == "penalty"),
    )


class Course(Struct, frozen=True, omit_defaults=True):
    """A recovery from so many `points` of penalty in so many `days`, of which `passed` seconds have gone."""

    points: int = 0
    days: float = 0
    passed: int = 0


class Injury(Struct, frozen=True, omit_defaults=True):
    """A wound that lasts until it is healed. It does not bleed in the round in which it is `fresh`.

    `bleed` and `penalty` are what it does now. First aid holds back the `bound` amounts, until it reopens.
    It has a `course` once its recovery is rolled; `nerve` runs beside that, and `permanent` outlasts both.
    It is `mortal` until its victim is saved, and `maiming` if it has cost a limb, an eye or an organ.
    """

    bleed: int = 0
    penalty: int = 0
    location: str = ""
    wound: str = ""
    fresh: bool = False
    severity: str = ""
    aided: bool = False
    bound_bleed: int = 0
    bound_penalty: int = 0
    course: Course | None = None
    nerve: Course | None = None
    permanent: int = 0
    mortal: bool = False
    maiming: bool = False

    @property
    def label(self) -> str:
        return f"{self.location} {self.wound}".strip() or "wound"

    @property
    def bound(self) -> bool:
        return bool(self.bound_bleed or self.bound_penalty)

    def reopened(self) -> "Injury":
        bleed, penalty = self.bleed + self.bound_bleed, self.penalty + self.bound_penalty
        return replace(self, bleed=bleed, penalty=penalty, bound_bleed=0, bound_penalty=0)


def severity(injury: Injury) -> str:
    """A wound's class: the worst that its penalty, bleeding or kind gives, unless it has been recorded."""
    if injury.severity:
        return injury.severity
    if injury.penalty < -50 or injury.bleed > 10:
        return "severe"
    if injury.penalty < -20 or injury.bleed > 5 or injury.wound in ("bone", "sprain"):
        return "medium"
    return "light"


class Lasting(Struct, frozen=True, omit_defaults=True):
    """A part of the body that is gone, or there but `useless`. No rest brings it back."""

    part: str
    useless: bool = False

    def __str__(self) -> str:
        return f"{'useless' if self.useless else 'lost'} {self.part}"


class Health(Struct, frozen=True, omit_defaults=True):
    """`fatigue` counts sixtieths of an exhaustion point, the cost of a round's walk."""

    taken: int = 0
    injuries: tuple[Injury, ...] = ()
    timers: tuple[Timer, ...] = ()
    dead: bool = False
    pp_spent: int = 0
    fatigue: int = 0
    lasting: tuple[Lasting, ...] = ()

    def lost(self, part: str) -> int:
        """How many arms (or hands), legs (or feet) or eyes are lost or useless, from 0 to 2."""
        return anatomy.count_lost([each.part for each in self.lasting], part) if self.lasting else 0

    def maimed(self, harms: Iterable[Lasting]) -> "Health":
        """Add lasting harm.

        A part such as the left arm is listed once, though it can go from useless to lost.
        """
        lasting = list(self.lasting)
        for harm in harms:
            same = [each for each in lasting if each.part == harm.part and " " in harm.part]
            if not same:
                lasting.append(harm)
            elif not harm.useless:
                lasting[lasting.index(same[0])] = harm
        return replace(self, lasting=tuple(lasting))

    def comatose(self) -> "Health":
        coma = Timer("effect", None, value=USELESS, label=COMA)
        return self.under(coma).under(Timer("effect", None, label="out"))

    @property
    def bleed(self) -> int:
        return sum(injury.bleed for injury in self.injuries)

    @property
    def lasting_penalty(self) -> int:
        return sum(injury.penalty for injury in self.injuries)

    @property
    def dazed(self) -> int:
        """Rounds until neither stun nor no parry is left. The two run side by side."""
        return total_timers(self.timers).dazed

    @property
    def dies_in(self) -> int | None:
        return min((timer.rounds or 0 for timer in self.timers if timer.kind in FATAL), default=None)

    def of(self, kind: TimerKind) -> list[Timer]:
        return [timer for timer in self.timers if timer.kind == kind] if self.timers else []

    def running(self, kind: TimerKind) -> list[Timer]:
        return [timer for timer in self.timers if timer.kind == kind and not timer.waits]

    def rounds(self, kind: TimerKind) -> int:
        return sum(timer.rounds or 0 for timer in self.of(kind))

    def effect(self, label: str) -> Timer | None:
        if not self.timers:
            return None
        return next((timer for timer in self.of("effect") if fold(timer.label) == fold(label)), None)

    def adding(self, *timers: Timer) -> "Health":
        return replace(self, timers=self.timers + timers)

    def without(self, *kinds: TimerKind) -> "Health":
        return replace(self, timers=tuple(timer for timer in self.timers if timer.kind not in kinds))

    def ending(self, label: str) -> "Health":
        ended = self.effect(label)
        return replace(self, timers=tuple(timer for timer in self.timers if timer is not ended))

    def under(self, effect: Timer) -> "Health":
        """Add a named effect, in place of any other of that name."""
        return self.ending(effect.label).adding(effect)


HEALTH = Part("health", Health, Health(), travels=True)


def hurt(
    health: Health, effects: Effects, *, late: bool, location: str = "", wound: str = "", secret: bool = False
) -> Health:
    """The health after some effects. Their durations start next round if they came `late` in this one.

    The players are not shown a `secret` roll's timed penalty, which would tell them how it went.
    """
    if effects.lost or effects.useless:
        health = health.maimed([*map(Lasting, effects.lost), *(Lasting(p, True) for p in effects.useless)])
    health = replace(
        health,
        taken=health.taken + effects.hits,
        injuries=health.injuries + _injuries(effects, location, wound),
        timers=health.timers + _timers(effects, late, secret),
        dead=health.dead or effects.dies_in == 0,
    )
    if not (effects.out or effects.prone or effects.disarmed):
        return health
    for label, happens in (("out", effects.out), ("prone", effects.prone), ("disarmed", effects.disarmed)):
        if happens:
            health = health.under(Timer("effect", None, label=label))
    return health.ending("mounted") if effects.prone else health


@lru_cache(maxsize=4096)
def _injuries(effects: Effects, location: str, wound: str) -> tuple[Injury, ...]:
    """The injury that a result leaves, if any. A fracture is an injury even with no penalty."""
    parts, wound = effects.lost + effects.useless, effects.wound or wound
    location = location or next(iter(parts), "")
    # A death that the GM decrees, with no location or kind of wound, leaves no injury.
    mortal, maiming = effects.dies_in is not None and bool(location or wound), anatomy.any_major(parts)
    penalty = 0 if effects.penalty_rounds else effects.penalty
    if maiming and not (penalty or mortal):
        penalty = USELESS
    severity = effects.severity or ("severe" if mortal or maiming else "")
    if not (effects.bleed or penalty or severity or parts or wound in ("bone", "sprain")):
        return ()
    return (Injury(effects.bleed, penalty, location, wound, True, severity, mortal=mortal, maiming=maiming),)


@lru_cache(maxsize=4096)
def _timers(effects: Effects, late: bool, secret: bool) -> tuple[Timer, ...]:
    durations: tuple[tuple[TimerKind, int | None, int], ...] = (
        ("stun", effects.stun, 0),
        ("no parry", effects.no_parry, 0),
        ("must parry", effects.must_parry, effects.parry_penalty),
        ("no attack", effects.no_attack, 0),
        ("penalty", effects.penalty_rounds if effects.penalty else 0, effects.penalty),
        ("dies", effects.dies_in, 0),
    )
    return tuple(
        Timer(kind, rounds, late, value, known=False if secret and kind == "penalty" else None)
        for kind, rounds, value in durations
        if rounds
    )


def count_down(health: Health) -> tuple[Health, tuple[Timer, ...]]:
    """Take a round off every duration. Returns the new health, and the timers that ran out."""
    timers, expired = _count_down_timers(health.timers)
    injuries = tuple([replace(injury, fresh=False) for injury in health.injuries])
    return replace(health, timers=timers, injuries=injuries), expired


@lru_cache(maxsize=4096)
def _count_down_timers(before: tuple[Timer, ...]) -> tuple[tuple[Timer, ...], tuple[Timer, ...]]:
    """Stuns add up and run off one a round, worst first: stun and no parry side by side, then must parry."""
    health = Health(timers=before)
    dazed = health.running("stun") or health.running("no parry")
    served: set[TimerKind] = {"must parry"} if dazed else set()
    if health.effect(LIFEKEEPING):
        served.add("soul")
    timers, expired = [], []
    for timer in health.timers:
        if timer.waits or timer.rounds is None or timer.kind in served:
            timers.append(replace(timer, waits=False))
            continue
        if timer.kind in ("stun", "no parry", "must parry", "no attack"):
            served.add(timer.kind)
        if timer.rounds > 1:
            timers.append(replace(timer, rounds=timer.rounds - 1))
        else:
            expired.append(timer)
    return tuple(timers), tuple(expired)


def mended(health: Health, *, bleed: int = 0, penalty: int = 0) -> Health:
    """Heal this much bleeding and penalty, from the oldest wounds first.

    A wound with neither, such as a plain fracture, is healed if any healing of penalties is left over.
    """
    injuries, timers = [], []
    for injury in health.injuries:
        stopped, eased = min(bleed, injury.bleed), min(penalty, -injury.penalty)
        bleed, penalty = bleed - stopped, penalty - eased
        now = replace(injury, bleed=injury.bleed - stopped, penalty=injury.penalty + eased)
        if _is_active(now) or (not eased and (not stopped or injury.wound == "bone")):
            injuries.append(now)
    for timer in health.timers:
        if timer.kind != "penalty":
            timers.append(timer)
            continue
        eased = min(penalty, -timer.value)
        penalty -= eased
        if timer.value + eased:
            timers.append(replace(timer, value=timer.value + eased))
    left = tuple(injury for injury in injuries if _is_active(injury) or not penalty)
    return replace(health, injuries=left, timers=tuple(timers))


def _is_active(injury: Injury) -> bool:
    return bool(injury.bleed or injury.penalty or injury.bound or injury.mortal)


def shortened(health: Health, kind: TimerKind, rounds: int) -> Health:
    """Take rounds off a duration, from its latest timers first."""
    timers = []
    for timer in reversed(health.timers):
        if timer.kind != kind or timer.rounds is None:
            timers.append(timer)
            continue
        if timer.rounds > rounds:
            timers.append(replace(timer, rounds=timer.rounds - rounds))
        rounds = max(0, rounds - timer.rounds)
    return replace(health, timers=tuple(reversed(timers)))
