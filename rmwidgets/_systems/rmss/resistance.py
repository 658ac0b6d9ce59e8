"""Resistance rolls."""

import re
from typing import cast

from rmwidgets._core.checking import Count, Name, Number
from rmwidgets._core.dice import OPEN, nearest
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.names import match
from rmwidgets._core.steps import Play
from rmwidgets._systems.rmss import charts, switches
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rmss.maneuvers import group_of, keep_score, title_for
from rmwidgets._systems.rolemaster.sheet import Stat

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
    kinds = tuple(match(kind, STATS, "resistance") for kind in re.split(r"[/+]", against))
    group = group_of(play, who)
    play.title = f"{title_for(group, who)}: resisting level {level} {'/'.join(kinds)}"
    failed = [me.name for me in group if not resists(play, me, level, kinds, (), mod, quiet=len(group) > 1)]
    alone = "fails" if failed else "resists"
    play.outcome = alone if len(group) == 1 else f"failed by {', '.join(failed)}" if failed else "all resist"


def resists(
    play: Play,
    me: Fighter,
    level: int,
    kinds: tuple[str, ...],
    extra: Bonus,
    mod: int | None,
    *,
    quiet: bool = False,
) -> bool:
    sheet = me.sheet
    stats = [stat for kind in kinds for stat in STATS[kind]]
    bonuses = sum(map(sheet.bonus, stats))
    once_each = len(stats) > 1 and switches.HYBRID_RR.on(play.state)
    special = cast(dict[str, int], sheet.resist)
    steps = (
        Modifier(
            "+".join(stats) if once_each else f"3 × {'/'.join(stats)}",
            bonuses if once_each else nearest(3 * bonuses / len(stats)),
        ),
        *adding(
            ("race and items", nearest(sum(special.get(kind, 0) for kind in kinds) / len(kinds))),
            ("same realm", 15 * any(kind in sheet.realm for kind in kinds)),
        ),
        *extra,
    )
    bonus, needed = play.sum(steps, mod, me.name), charts.resistance_target(level, sheet.level)
    roll = play.roll(
        f"resistance {me.name}",
        OPEN,
        f"Resistance roll for {me.name}, needing {needed}",
        me.name,
        quiet=quiet,
    )
    score = roll.total + total(bonus)
    verdict = "resists" if score >= needed else "fails"
    play.say("roll", f"{roll} {total(bonus):+} = {score} against {needed}: {verdict}", me.name)
    keep_score(play, me, score, score >= needed)
    play.facts.setdefault("modifiers", bonus)
    return score >= needed
