"""A request names an action and gives its arguments. Code makes one with the typed functions here."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from rmwidgets._core.table_results import Critical

Action = Callable[..., object]


class Request(Struct, frozen=True, omit_defaults=True):
    """An action, its arguments, and the modifiers that the GM has overridden, by label.

    `secret` is the GM's word on whether the players are told. Without it, the action decides.
    """

    do: str
    args: dict[str, Any] = {}
    override: dict[str, int] = {}
    secret: bool | None = None

    def with_secret(self, secret: bool | None) -> "Request":
        """Notes, labels and doors take the GM's word as an argument, since they keep it."""
        if secret is None:
            return self
        if self.do in ("note", "label", "door", "set_door"):
            return msgspec.structs.replace(self, args=self.args | {"secret": secret})
        return msgspec.structs.replace(self, secret=secret)


@cache
def arguments(action: Action) -> type[Struct]:
    """An action's keyword arguments as a struct, so that cells and clicks are checked alike."""
    keywords = [p for p in inspect.signature(action).parameters.values() if p.kind is p.KEYWORD_ONLY]
    fields = [
        (p.name, p.annotation, msgspec.NODEFAULT if p.default is p.empty else p.default) for p in keywords
    ]
    return msgspec.defstruct(action.__name__, fields, kw_only=True)


PASS, INITIATIVE, END_ROUND = Request("next"), Request("initiative"), Request("end_round")


def _request(do: str, /, **args: object) -> Request:
    return Request(do, {key: value for key, value in args.items() if value is not None})


def declare(who: str, orders: Mapping[str, Any]) -> Request:
    return Request("declare", {"who": (who,), **orders})


def attack(attacker: str, target: str, weapon: str | None = None) -> Request:
    return _request("attack", attacker=attacker, target=target, weapon=weapon)


def prepare(caster: str) -> Request:
    return _request("prepare", caster=caster)


def cast(caster: str, spell: str, target: str) -> Request:
    return _request("cast", caster=caster, spell=spell, target=target)


def move(name: str, to: str | tuple[int, int], *, spend: bool | None = None) -> Request:
    return _request("move", name=name, to=to, spend=spend)


def approach(name: str, foe: str) -> Request:
    return _request("move", name=name, towards=foe)


def open_door(door: str, by: str) -> Request:
    return _request("swing", door=door, open=True, by=by)


def act(name: str, what: str) -> Request:
    return _request("act", name=name, what=what)


def load(name: str) -> Request:
    return _request("load", name=name)


def maneuver(
    who: str | tuple[str, ...],
    skill: str,
    *,
    difficulty: str | None = None,
    bonus: int | None = None,
    mod: int | None = None,
) -> Request:
    return _request("maneuver", who=who, skill=skill, difficulty=difficulty, bonus=bonus, mod=mod)


def orient(who: str, difficulty: str) -> Request:
    return _request("orient", who=who, difficulty=difficulty)


def resist(who: str, level: int, against: str) -> Request:
    return _request("resist", who=who, level=level, against=against)


def heal(name: str, *, hits: int, exhaustion: int, pp: int | None = None) -> Request:
    return _request("heal", name=name, hits=hits, pp=pp, exhaustion=exhaustion)


def effect(who: tuple[str, ...], name: str, rounds: int | None = None) -> Request:
    return _request("effect", who=who, name=name, rounds=rounds)


def rest(hours: float, activity: str | None) -> Request:
    return _request("rest", hours=hours, activity=activity, anyway=True)


def edit(name: str, numbers: Mapping[str, Any]) -> Request:
    return _request("edit", name=name, numbers=numbers)


def settle(name: str, result: Critical, *, about: str, known: str, entry: str, by: str) -> Request:
    wound = {"text": result.text, "location": result.location, "kind": result.wound}
    return _request("settle", name=name, about=about, known=known, entry=entry, by=by, **wound)


def reinforce(group: str) -> Request:
    return _request("reinforce", group=group)


def remove(who: tuple[str, ...]) -> Request:
    return _request("remove", who=who)
