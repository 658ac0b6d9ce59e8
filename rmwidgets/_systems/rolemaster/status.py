"""The parts of a combatant's status and roster numbers that both systems share."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from rmwidgets._core.cards import plural
from rmwidgets._core.forms import Badge, Status
from rmwidgets._core.state import State
from rmwidgets._maps.scene import scene
from rmwidgets._systems.rolemaster import attack_sequence
from rmwidgets._systems.rolemaster.charts import spent_penalty
from rmwidgets._systems.rolemaster.fighter import BaseFighter
from rmwidgets._systems.rolemaster.harm import NAMED_EFFECTS
from rmwidgets._systems.rolemaster.health import COMA, FATAL, HEALTH, SOUL_GONE, Timer, TimerKind
from rmwidgets._systems.rolemaster.orders import why_outdated
from rmwidgets._systems.rolemaster.state import ROUND_SECONDS
from rmwidgets._systems.shared.effects import forms, passing

_VISIBLE = (*NAMED_EFFECTS, SOUL_GONE, COMA)
_DAZES: dict[TimerKind, str] = {"stun": "✶", "no parry": "⊗", "must parry": "⊘", "no attack": "⊖"}


def _span(first: int, rounds: int | None) -> str:
    """The rounds that something covers, as in " R3-4"."""
    if rounds is None:
        return ""
    return f" R{first}" if rounds == 1 else f" R{first}-{first + rounds - 1}"


def _start(timer: Timer, now: int) -> int:
    return now + 1 if timer.waits else now


def _end(timer: Timer, now: int) -> int:
    return _start(timer, now) + (timer.rounds or 0) - 1


def _deadline(timer: Timer, now: int) -> str:
    """As in "in 3 (R5)". The count is for a party that is exploring, when no round is shown."""
    return f"in {timer.rounds or 0} (R{_end(timer, now)})"


def is_evident(timer: Timer) -> bool:
    """Whether the players may know a named effect's name."""
    plain = timer.label in (*_VISIBLE, "out") or timer.label.startswith("broken ")
    return plain if timer.known is None else timer.known


def forget_secrets(state: State, name: str) -> None:
    forms.forget_secrets(state, name)
    known = (each for each in state[HEALTH, name].timers if each.known is not False)
    timers = (t if t.kind != "effect" or is_evident(t) else replace(t, label=forms.UNNAMED) for t in known)
    state.update(HEALTH, name, timers=tuple(timers))


def _badges(me: BaseFighter) -> Iterator[Badge]:
    health, now = me.health, scene(me.state).round
    if health.dead:
        soul = health.of("soul")
        leaves = f", soul leaves {_deadline(soul[0], now)}" if soul and soul[0].rounds else ""
        yield Badge(f"dead{leaves}", "✝", "harm")
        return
    if not me.conscious:
        yield Badge("unconscious", "z", "harm")
    if fatal := [timer for timer in health.timers if timer.kind in FATAL]:
        soonest = min(fatal, key=lambda timer: _end(timer, now))
        yield Badge(f"dies {_deadline(soonest, now)}", "✝", "harm")
    if health.bleed:
        yield Badge(f"bleed {health.bleed}", "♦", "harm")
    yield from _daze_badges(me, now)
    for harm in health.lasting:
        yield Badge(str(harm), "✕", "harm")
    if me.conscious and (penalty := health.lasting_penalty + spent_penalty(health.taken, me.sheet.hits)):
        yield Badge(str(penalty), "↓", "harm")
    for timer in health.timers:
        if timer.kind in ("penalty", "bonus"):
            text = f"{timer.value:+}{_span(_start(timer, now), timer.rounds)}"
            public = "" if timer.known is False else None
            yield Badge(text, "↑", "boon", public) if timer.value > 0 else Badge(text, "↓", "daze", public)
        elif timer.kind == "effect" and timer.label != "out":
            # Any effect but haste is in force at once, even if this round is not counted against it.
            first = _start(timer, now) if timer.label == "haste" else now
            covered = None if timer.rounds is None else _end(timer, now) - first + 1
            public = None if timer.known else timer.label * is_evident(timer)
            yield Badge(timer.label + _span(first, covered), "•", public=public)
    yield from forms.badges(me.ongoing, ROUND_SECONDS)
    if earned := attack_sequence.pending_follow_up(me):
        yield Badge(f"{me.sheet.pattern[earned.bout].attacks[0]} R{earned.round}", "√", "boon")


def _daze_badges(me: BaseFighter, now: int) -> Iterator[Badge]:
    """Badges for stun and the like. Must parry starts only when stun and no parry have run off."""
    health, clear = me.health, now
    for kind, mark in _DAZES.items():
        if rounds := health.rounds(kind):
            first = now if health.running(kind) else now + 1
            if kind == "must parry" and not me.must_parry:
                first = max(first, clear)
            clear = max(clear, first + rounds)
            yield Badge(kind + _span(first, rounds), mark, "daze")


def _pending_harm(me: BaseFighter) -> Iterator[str]:
    return (each.removeprefix(f"{me.name} ") for each in passing.perils(me.state, me.name))


def _danger_text(me: BaseFighter) -> str:
    bleed, rounds = me.health.bleed, me.health.dies_in
    perils = [f"bleeds {bleed} a round"] if bleed else []
    return " and ".join([*perils, f"has {plural(rounds, 'round')} to live"] if rounds else perils) or next(
        _pending_harm(me), ""
    )


def base_status(me: BaseFighter, order: int | None, plan: str, busy: Iterable[Badge]) -> Status:
    """`order` is the initiative, `plan` the orders in words, and `busy` the system's own badges."""
    sheet, health, conscious = me.sheet, me.health, me.conscious
    target = me.orders.target or me.turn.foe
    if not me.orders.target and me.standing(target):
        # Orders that name no target are shown with whoever is being fought.
        plan = ", ".join(filter(None, (target, plan)))
    return Status(
        health=sheet.hits - health.taken,
        full_health=sheet.hits,
        conscious=conscious,
        alive=not health.dead,
        order="" if order is None else str(order),
        plan=plan if conscious else "",
        target=target if conscious and me.standing(target) else "",
        badges=(*_badges(me), *(() if health.dead else busy)),
        attention=why_outdated(me),
        size=sheet.across,
        peril="" if health.dead else _danger_text(me),
    )


def base_numbers(me: BaseFighter, initiative: int | None, *, tiring: bool) -> dict[str, Any]:
    sheet, health = me.sheet, me.health
    return {
        "level": sheet.level,
        "hits": sheet.hits,
        "hits_taken": health.taken,
        "at": sheet.at,
        "db": sheet.db,
        "stun": health.rounds("stun"),
        "no_parry": health.rounds("no parry"),
        "must_parry": health.rounds("must parry"),
        "bleed": health.bleed,
        "penalty": health.lasting_penalty + sum(timer.value for timer in health.of("penalty")),
        "dies_in": health.dies_in,
        "conscious": me.conscious,
        "alive": not health.dead,
        "initiative": initiative,
        "activity": me.turn.used,
        "pp_spent": health.pp_spent,
        "exhaustion_spent": health.fatigue / 60 if tiring else 0.0,
        "effects": (*(timer.label for timer in health.of("effect")), *forms.names(me.ongoing)),
    }
