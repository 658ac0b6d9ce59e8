"""Resistance rolls."""

import re

from rmwidgets._core.dice import OPEN, nearest
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.names import match
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, Number
from rmwidgets._systems.rolemaster import charts, switches
from rmwidgets._systems.rolemaster.fighter import BaseFighter, view_of
from rmwidgets._systems.rolemaster.maneuvers import group_of, record_score, set_title
from rmwidgets._systems.rolemaster.odds import maneuvers
from rmwidgets._systems.rolemaster.sheet import Stat
from rmwidgets._systems.shared.rolling import steady_sum
from rmwidgets._tables.parsing.clause_notation import REALMS

STATS: dict[str, tuple[Stat, ...]] = {
    "essence": ("Em",),
    "channeling": ("In",),
    "mentalism": ("Pr",),
    "arcane": ("Em", "In", "Pr"),
    "poison": ("Co",),
    "disease": ("Co",),
    "fear": ("SD",),
}


def resist(
    play: Play, *, who: tuple[Name, ...], level: Count, against: Name = "essence", mod: Number = 0
) -> None:
    """`against` is a realm, two realms as "essence/mentalism", poison, disease or fear."""
    kinds = tuple(dict.fromkeys(match(kind, STATS, "resistance") for kind in re.split(r"[/+]", against)))
    group = group_of(play, who, view_of(play))
    set_title(play, group, who, f"resisting level {level} {'/'.join(kinds)}")
    quiet = len(group) > 1
    failed = [me.name for me in group if roll_resistance(play, me, level, kinds, mod=mod, quiet=quiet)]
    if len(group) == 1:
        play.outcome = "fails" if failed else "resists"
    else:
        play.outcome = f"failed by {', '.join(failed)}" if failed else "all resist"


def roll_resistance(
    play: Play,
    me: BaseFighter,
    level: int,
    kinds: tuple[str, ...],
    extra: Bonus = (),
    *,
    mod: int | None = None,
    quiet: bool = False,
    key: str = "",
) -> int | None:
    """Returns the margin by which it fails, or None if it resists."""
    key, needed = key or f"resistance {me.name}", charts.resistance_target(level, me.sheet.level)
    bonus = steady_sum(play, key, (*bonus_of(me, kinds), *extra), mod, me.name)
    roll = play.roll(
        key,
        OPEN,
        f"Resistance roll for {me.name}, needing {needed}",
        me.name,
        quiet=quiet,
        odds=lambda: maneuvers.of_resistance(needed, total(bonus)),
    )
    score = roll.total + total(bonus)
    verdict = "resists" if score >= needed else "fails"
    play.say("roll", f"{roll} {total(bonus):+} = {score} against {needed}: {verdict}", me.name)
    record_score(play, me, score, bonus, passed=score >= needed)
    return None if score >= needed else needed - score


def bonus_of(me: BaseFighter, kinds: tuple[str, ...]) -> Bonus:
    sheet = me.sheet
    stats = [stat for kind in kinds for stat in STATS[kind]]
    bonuses = sum(map(sheet.bonus, stats))
    if len(stats) > 1 and switches.HYBRID_RR.on(me.state):
        from_stats = Modifier("+".join(stats), bonuses)
    else:
        times = f"{me.STAT_WEIGHT} × " if me.STAT_WEIGHT > 1 else ""
        from_stats = Modifier(times + "/".join(stats), nearest(me.STAT_WEIGHT * bonuses / len(stats)))
    special = sum(value for kind, value in sheet.resist.items() if kind in kinds)
    shares_a_realm = any(kind in sheet.realm for kind in kinds)
    return (
        from_stats,
        *adding(
            ("race and items", nearest(special / len(kinds))), ("same realm", 15 if shares_a_realm else 0)
        ),
        *me.boosts("rr", *kinds, "magic" * (kinds[0] in REALMS)),
    )
