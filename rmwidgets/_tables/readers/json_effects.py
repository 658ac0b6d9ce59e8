"""Reading effects from the two JSON layouts, Foundry and core. Numbers arrive here as strings."""

import re
from collections.abc import Callable
from typing import Any

from rmwidgets._core.errors import RulesError
from rmwidgets._core.table_results import Effects
from rmwidgets._tables.parsing.drafts import Outcome
from rmwidgets._tables.parsing.effect_notation import NO_EFFECT, combine
from rmwidgets._tables.parsing.gear_branches import make_branches
from rmwidgets._tables.parsing.spellings import key, words

# These repeat what the text says, and change no number.
_DESCRIPTIVE = ("desc", "injuries", "othereffects", "hasinitiative", "conditionaleffects")
_AMOUNT = ("value", "penalty", "bonus")


def foundry_outcome(metadata: object) -> Outcome | None:
    """Read a list of effects, in which those with a `DESC` are branches. None if it is empty."""
    items = [item for item in (metadata if isinstance(metadata, list) else [metadata]) if item]
    return _outcome([(str(_field(item, "desc") or "").strip(), item) for item in items])


def core_outcome(fields: dict[str, Any]) -> Outcome | None:
    """Read an entry's fields, apart from its text. None if there are none."""
    conditions = fields.get("conditionaleffects") or {}
    if not isinstance(conditions, dict):
        return Outcome(doubt="Its 'conditionalEffects' were not understood.")
    branches = [(words(label), item) for label, item in conditions.items()]
    return _outcome([("", fields), *branches] if fields else [])


def _outcome(items: list[tuple[str, object]]) -> Outcome | None:
    if not items:
        return None
    faults: list[str] = []
    shared = NO_EFFECT
    for label, item in items:
        if not label:
            shared = _add_effects(shared, item, faults)
    options = [(label, _add_effects(shared, item, faults)) for label, item in items if label]
    try:
        effects, branches = make_branches(shared, options)
    except RulesError as error:
        return Outcome(shared, doubt=str(error))
    return Outcome(effects, branches, " ".join(dict.fromkeys(faults))[:300])


def _add_effects(effects: Effects, item: object, faults: list[str]) -> Effects:
    if not isinstance(item, dict):
        faults.append(f"The effect {item!r:.40} was not understood.")
        return effects
    for name, value in item.items():
        if key(name) in _DESCRIPTIVE or value in (None, "", {}, []):
            continue
        if key(name) in ("buffs", "debuffs"):
            effects = _add_effects(effects, value, faults)
            if effects.dies_in is None and re.fullmatch(r"\d\d?", str(_field(value, "shock"))):
                faults.append("The victim is out for only some rounds, which the effects cannot say.")
            continue
        try:
            effects = combine(effects, _BUILDERS[key(name)](value))
        except (KeyError, ValueError):
            faults.append(f"The effect {name!r:.40} of {value!r:.60} was not understood.")
    return effects


def _field(item: object, *names: str) -> object:
    fields = item.items() if isinstance(item, dict) else ()
    return next((value for name, value in fields if key(name) in names), None)


def _magnitude(value: object) -> int:
    """A whole number without its sign, since files write a penalty either way."""
    found = re.fullmatch(r"[+−-]?([0-9]{1,5})", str(value or 0).strip())
    if not found:
        raise ValueError(value)
    return int(found[1])


def _amount_and_rounds(value: object) -> tuple[int, int | None]:
    """The amount and the rounds in {"VALUE": -20, "ROUNDS": 2}."""
    if not isinstance(value, dict) or not {key(name) for name in value} <= {*_AMOUNT, "rounds"}:
        raise ValueError(value)
    amount, rounds = _magnitude(_field(value, *_AMOUNT)), _field(value, "rounds")
    return amount, None if rounds in (None, "") else _magnitude(_refuse_negative(rounds))


def _refuse_negative(value: object) -> object:
    """Raise for a negative value, in a field where dropping the minus would change the meaning."""
    amount = _field(value, *_AMOUNT) if isinstance(value, dict) else value
    if re.match(r"\s*[−-]0*[1-9]", str(amount)):
        raise ValueError(value)
    return value


def _count(value: object) -> int:
    """A number, given bare or as {"VALUE": 3} or {"ROUNDS": 3}."""
    if not isinstance(value, dict):
        return _magnitude(value)
    amount, rounds = _amount_and_rounds(value)
    if amount and rounds:
        raise ValueError(value)
    return amount or rounds or 0


def _must_parry(value: object) -> Effects:
    penalty, rounds = _amount_and_rounds(value) if isinstance(value, dict) else (0, _magnitude(value))
    return Effects(must_parry=int(bool(penalty)) if rounds is None else rounds, parry_penalty=-penalty)


def _penalty(value: object) -> Effects:
    size, rounds = _amount_and_rounds(value) if isinstance(value, dict) else (_magnitude(value), None)
    if rounds and not size:
        raise ValueError(value)
    return Effects(penalty=-size, penalty_rounds=rounds or 0)


def _bonus(value: object) -> Effects:
    penalty = _penalty(_refuse_negative(value))
    return Effects(bonus=-penalty.penalty, bonus_rounds=penalty.penalty_rounds)


def _is_yes(value: object) -> bool:
    return value if isinstance(value, bool) else bool(_count(value))


_BUILDERS: dict[str, Callable[[object], Effects]] = {
    name: meaning
    for names, meaning in {
        "hp": lambda value: Effects(hits=_count(value)),
        "hpr bleeding": lambda value: Effects(bleed=_count(value)),
        "stun stunned": lambda value: Effects(stun=_count(_refuse_negative(value))),
        "np cantparry": lambda value: Effects(no_parry=_count(_refuse_negative(value))),
        "p mustparry": _must_parry,
        "pe penalty": _penalty,
        "bonus": _bonus,
        "dead mortaldamage": lambda value: Effects(dies_in=_count(_refuse_negative(value))),
        "instantdeath": lambda value: Effects(dies_in=0 if _is_yes(value) else None),
        "shock unconscious": lambda value: Effects(out=_is_yes(value)),
        "downed prone": lambda value: Effects(prone=_is_yes(value)),
    }.items()
    for name in names.split()
}
