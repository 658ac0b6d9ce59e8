"""How the simulator plays RuneQuest. Enter's suggestions already close in, stand up and reload."""

from typing import Any

from rmwidgets._core import requests
from rmwidgets._core.requests import Request
from rmwidgets._core.state import State
from rmwidgets._core.tactics import AutoPlayer, Boon, Tactics, holding_ground
from rmwidgets._systems.runequest.fighter import fighter
from rmwidgets._systems.runequest.state import Spell, Style

_STYLES: dict[float | None, Style] = {0: "all-out attack", 1: "all-out defense"}


def _hits_left(state: State, name: str) -> tuple[int, int] | None:
    me = fighter(state, name)
    return (me.body.hit_points - me.wounds.total, me.body.hit_points) if me.standing else None


def _style(chosen: Tactics) -> Style | None:
    return None if chosen.parry is None else _STYLES.get(chosen.parry, "attack and defend")


def _orders(state: State, _tables: object, name: str, target: str, chosen: Tactics) -> Request | None:
    me = fighter(state, name)
    wary = me.intent.style == "all-out attack" and 2 * me.wounds.total > me.body.hit_points
    usual = "attack and defend" if wary else me.intent.style
    wanted: dict[str, Any] = {"target": target, "style": _style(chosen) or usual}
    said = {order: value for order, value in wanted.items() if value != getattr(me.intent, order)}
    if me.intent.spell and (not chosen.cast or me.body.spell(me.intent.spell).helps):
        said["cast"] = ""
    return requests.declare(name, said) if said else None


def _boons(state: State, name: str) -> list[Boon]:
    """A caster keeps a point, since at none it would faint. A stat line's own numbers are put as effects."""
    me = fighter(state, name)
    spells = ((title, me.body.spell(title)) for title in me.body.sheet.spells)
    return [
        Boon(title, _as_effects(spell), spell.duration or str(spell.rounds), spell.range)
        for title, spell in spells
        if spell.helps and spell.points < me.magic_points
    ]


def _as_effects(spell: Spell) -> str:
    plain = (
        spell.healing and f"heal {spell.healing}",
        spell.armor and "armor +1",
        spell.bonus > 0 and "ob +1",
    )
    return spell.effects or ", ".join(each for each in plain if isinstance(each, str) and each)


AUTO_PLAYER = AutoPlayer(
    hits_left=_hits_left,
    target=lambda state, name: fighter(state, name).intent.target,
    orders=_orders,
    instead=lambda _state, _tables, request, chosen: holding_ground(request, chosen),
    guarding=lambda chosen: f"fight {'by ' + style if (style := _style(chosen)) else 'as ordered'}",
    left_out=(
        "attack spells other than one that was ordered",
        "heroic efforts, and items other than lights and those that heal",
    ),
    boons=_boons,
    power="MP",
    power_left=lambda state, name: fighter(state, name).magic_points,
)
