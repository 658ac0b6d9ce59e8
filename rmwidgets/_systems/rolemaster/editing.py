"""The `edit` action, with which the GM sets any number of a sheet or of its wounds."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rmwidgets._core.steps import Play
from rmwidgets._core.table_results import Effects
from rmwidgets._core.validation import Count, Name, Number, check
from rmwidgets._systems.rolemaster import harm
from rmwidgets._systems.rolemaster.fighter import fighter_of
from rmwidgets._systems.rolemaster.health import Timer, TimerKind, hurt, mended, shortened
from rmwidgets._systems.shared import arrivals

_DURATIONS: dict[str, TimerKind] = {"stun": "stun", "no_parry": "no parry", "must_parry": "must parry"}


class _Condition(Struct):
    hits_taken: Count | None = None
    stun: Count | None = None
    no_parry: Count | None = None
    must_parry: Count | None = None
    bleed: Count | None = None
    penalty: Number | None = None
    pp_spent: Count | None = None
    initiative: Number | None = None


def edit(play: Play, *, name: Name, numbers: dict[str, Any]) -> None:
    me = fighter_of(play, name)
    was_conscious, before = me.conscious, play.rules.numbers(play.state, me.name)
    given = arrivals.edit(play, me.name, numbers, {f: before[f] for f in _Condition.__struct_fields__})
    now, health = check(given, _Condition, me.name), me.health
    if now.hits_taken is not None:
        health = replace(health, taken=now.hits_taken)
    if now.pp_spent is not None:
        health = replace(health, pp_spent=now.pp_spent)
    if now.initiative is not None:
        me.set_initiative(now.initiative)
    for field, kind in _DURATIONS.items():
        if (rounds := getattr(now, field)) is None:
            continue
        more = rounds - before[field]
        health = health.adding(Timer(kind, more, me.late)) if more > 0 else shortened(health, kind, -more)
    # What goes down is healed, and what goes up is a new wound.
    more_bleed = 0 if now.bleed is None else now.bleed - before["bleed"]
    more_penalty = 0 if now.penalty is None else abs(now.penalty) - abs(before["penalty"])
    health = mended(health, bleed=max(0, -more_bleed), penalty=max(0, -more_penalty))
    me.health = hurt(health, Effects(bleed=max(0, more_bleed), penalty=-max(0, more_penalty)), late=me.late)
    harm.check_condition(play, me, was_conscious)
