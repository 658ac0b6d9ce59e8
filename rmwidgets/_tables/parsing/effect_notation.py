"""Parsing and writing effects, in plain English, the signs of either book, or a mixture."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import structs

from rmwidgets._core.cards import plural
from rmwidgets._core.errors import RulesError
from rmwidgets._core.table_results import Branch, Effects
from rmwidgets._tables.parsing import anatomy
from rmwidgets._tables.parsing.attack_cells import DASHES
from rmwidgets._tables.parsing.gear_branches import LABEL, make_branches

_MAX_LENGTH = 400
NO_EFFECT = Effects()

# Every sign becomes its Arms Law form. This comes before lowering the case, which would turn Π into π.
_SIGNS = str.maketrans("Σ☆★Π⨂⊗⚔💧" + DASHES, "∑∑∑∏∏∏π∫" + "-" * len(DASHES), "\ufe0e\ufe0f")

_N = r"\d{1,4}(?!\d)"
_ROUNDS = r"(?:rounds?|rnds?|rds?|r)\b"
_PER_ROUND = rf" ?(?:/ ?|per |a |each ){_ROUNDS}"
_HITS = r"(?:(?:extra )?hits?|hp|h)\b"
_FOR = rf"(?:(?: for | ?(?=\d))(?P<n>{_N})(?: ?{_ROUNDS})?| (?:for a|next) round\b)?"
_COUNT = rf"(?P<n>{_N}) ?(?:{_ROUNDS} (?:of )?)?"
_LASTING = rf"(?: for (?P<n>{_N})(?: ?{_ROUNDS})?| (?P<m>{_N}) ?{_ROUNDS})?"
_STUN = r"stun(?:ned|s)?(?![a-z])"
_NO_PARRY = r"(?:no[ -]?parry|np|(?:cannot|can't|unable to) parry)(?![a-z])"
_BOTH = rf"{_STUN}(?: and | & | |/){_NO_PARRY}"
_MUST_PARRY = r"must[ -]?parry(?![a-z])"
_AT = rf"(?: at -?(?P<size>{_N}))?"
_NO_ATTACK = r"(?:no attacks?|(?:cannot|can't) attack)(?![a-z])"
_BLEED = r"bleed(?:s|ing)?(?![a-z])"
_SIGN_COUNT = rf"(?:(?P<n>{_N}) ?)?"
_TO_ACTIONS = r"(?: penalty)?(?: to (?:all )?(?:actions?|activity))?"
_NEXT_SWING = r" (?:(?:to|on) )?(?:your )?next (?:swing|attack|roll|round)\b"
_TABLE = r"(?P<table>[a-z]+(?:-[a-z]+)?)"
_PART = (
    rf"(?:both (?P<both>{'|'.join(anatomy.PLURALS)})|(?:an? )?(?P<part>"
    rf"(?:(?:{'|'.join(anatomy.SIDES)}) )?(?:{'|'.join(anatomy.PAIRED)})"
    rf"|{'|'.join((*anatomy.ORGANS, *anatomy.MINOR_PARTS))}))\b"
)
_SEVERITY = rf"(?P<severity>{'|'.join(anatomy.WOUND_SEVERITIES)})"
_KIND = rf"(?P<kind>{'|'.join(anatomy.WOUND_KINDS)})"

_Builder = Callable[[re.Match[str]], Effects]


def _number(found: re.Match[str], *groups: str, default: int) -> int:
    values = found.groupdict()
    return next((int(values[each]) for each in groups if values.get(each)), default)


def _counts(*fields: str) -> _Builder:
    """A builder that sets these fields to the count in a match, or to 1 if it has none."""

    def meaning(found: re.Match[str]) -> Effects:
        values: dict[str, Any] = dict.fromkeys(fields, _number(found, "n", default=1))
        return Effects(**values)

    return meaning


def _must_parry(found: re.Match[str]) -> Effects:
    size = _number(found, "size", "first", default=0)
    return Effects(must_parry=_number(found, "n", default=1), parry_penalty=-size)


def _penalty(found: re.Match[str]) -> Effects:
    return Effects(penalty=-int(found["size"]), penalty_rounds=_number(found, "n", "m", default=0))


def _bonus(found: re.Match[str]) -> Effects:
    return Effects(bonus=int(found["size"]), bonus_rounds=_number(found, "n", "m", default=0))


def _critical(found: re.Match[str]) -> Effects:
    return Effects(critical=f"{found['severity'].upper()} {found['table']}")


def _parts(found: re.Match[str]) -> tuple[str, ...]:
    if both := anatomy.PLURALS.get(found["both"]):
        return f"left {both}", f"right {both}"
    return (found["part"],)


def _wound(found: re.Match[str]) -> Effects:
    return Effects(wound=found["kind"] or "", severity=found["severity"] or "")


# The first pattern that matches wins, so a longer phrase stands before any phrase that begins it.
_PHRASES: tuple[tuple[str, _Builder | Effects], ...] = (
    (r"[,;.&! ]+", NO_EFFECT),
    (rf"\+?(?P<n>{_N}) ?(?:{_HITS})?{_PER_ROUND}", _counts("bleed")),
    (rf"(?:\+ ?|takes? )?(?P<n>{_N}) ?{_HITS}", _counts("hits")),
    (rf"{_SIGN_COUNT}(?:∑∏|∏∑)", _counts("stun", "no_parry")),
    (rf"{_BOTH}{_FOR}", _counts("stun", "no_parry")),
    (rf"{_COUNT}{_BOTH}(?! ?\d{{1,4}} ?(?:$|[,;]))", _counts("stun", "no_parry")),
    (rf"{_SIGN_COUNT}∑", _counts("stun")),
    (rf"{_SIGN_COUNT}∏", _counts("no_parry")),
    (rf"{_SIGN_COUNT}∫", _counts("bleed")),
    (rf"{_SIGN_COUNT}\( ?π ?(?:- ?(?P<size>{_N}) ?)?\)", _must_parry),
    (rf"{_SIGN_COUNT}π", _must_parry),
    (rf"{_SIGN_COUNT}\( ?- ?(?P<size>{_N}) ?\)", _penalty),
    (rf"{_SIGN_COUNT}\( ?\+ ?(?P<size>{_N}) ?\)", _bonus),
    (rf"{_STUN}{_FOR}", _counts("stun")),
    (rf"{_COUNT}{_STUN}", _counts("stun")),
    (rf"{_NO_PARRY}{_FOR}", _counts("no_parry")),
    (rf"{_COUNT}{_NO_PARRY}", _counts("no_parry")),
    (rf"{_MUST_PARRY}(?: at -?(?P<first>{_N}))?{_FOR}{_AT}", _must_parry),
    (rf"{_COUNT}{_MUST_PARRY}{_AT}", _must_parry),
    (rf"{_NO_ATTACK}{_FOR}", _counts("no_attack")),
    (rf"{_COUNT}{_NO_ATTACK}", _counts("no_attack")),
    (rf"{_BLEED}(?: ?(?:at )?(?P<n>{_N})(?:(?: ?{_HITS})?{_PER_ROUND})?)?", _counts("bleed")),
    (rf"(?P<n>{_N}) ?{_BLEED}", _counts("bleed")),
    (rf"penalty (?:of )?-?(?P<size>{_N}){_TO_ACTIONS}{_LASTING}", _penalty),
    # A dash that joins two effects, as in "+5H-2∑", is not a minus.
    (rf"(?:at |(?<![^ ,;:]))-(?P<size>{_N})(?![∑∏π∫(]){_TO_ACTIONS}{_LASTING}", _penalty),
    (rf"(?P<size>{_N}) penalty\b{_LASTING}", _penalty),
    (rf"bonus (?:of )?\+?(?P<size>{_N})(?:{_NEXT_SWING})?{_LASTING}", _bonus),
    (rf"(?:add )?\+(?P<size>{_N})(?: bonus\b(?:{_NEXT_SWING})?|{_NEXT_SWING}){_LASTING}", _bonus),
    (rf"(?:dies|dead|death) (?:in|after) (?P<n>{_N})(?: ?{_ROUNDS})?", _counts("dies_in")),
    (r"(?:instant death|dead|killed|dies)(?: instantly| at once| immediately)?\b", Effects(dies_in=0)),
    (r"(?:knocked out|unconscious|out)\b", Effects(out=True)),
    (r"(?:knocked down|knocked prone|prone)\b", Effects(prone=True)),
    (r"(?:disarmed|drops weapon)\b", Effects(disarmed=True)),
    (r"weapon (?:breaks|broken)\b", Effects(weapon_breaks=True)),
    (r"keeps (?:pp|power points)\b", Effects(keeps_pp=True)),
    (rf"crit(?:ical)? (?P<severity>[a-e]) {_TABLE}", _critical),
    (rf"(?:an? )?['\"]?(?P<severity>[a-e])['\"]? {_TABLE} crit(?:ical)?\b", _critical),
    (rf"(?:lost|loses|severed) {_PART}", lambda found: Effects(lost=_parts(found))),
    (rf"useless {_PART}", lambda found: Effects(useless=_parts(found))),
    (rf"(?!wound)(?:{_SEVERITY} )?(?:{_KIND} )?wound\b", _wound),
    (r"(?:no effect|none|nothing)\b", NO_EFFECT),
    (r"(?:and|foe is|foe)\b|-+", NO_EFFECT),
)
_PATTERNS = tuple((re.compile(pattern), meaning) for pattern, meaning in _PHRASES)


def parse_effects(text: str) -> Effects:
    """Read effects such as "+5 hits, stun 2", "+8H – 3∑ – ∏" or "+5H 2 stun 3 bleed -10"."""
    plain = _normalize(text)
    effects, position = NO_EFFECT, 0
    while position < len(plain):
        for pattern, meaning in _PATTERNS:
            if found := pattern.match(plain, position):
                part = meaning if isinstance(meaning, Effects) else meaning(found)
                effects, position = combine(effects, part), found.end()
                break
        else:
            rest = re.split(r"[,;]| - ", plain[position:])[0]
            raise RulesError(
                f"Cannot read {rest[:60]!r} as an effect. "
                "Write effects like '+5 hits, stun 2, bleed 3, penalty -10, bonus +10'."
            )
    return effects


def parse_outcome(text: str) -> tuple[Effects, tuple[Branch, ...]]:
    """Read effects that may branch, as in "with helm: stun 1 / without helm: dead".

    The effects returned are those on a victim without the gear. Any written before the first branch
    belong to every branch.
    """
    common, *pieces = LABEL.split(_normalize(text))
    shared = parse_effects(common.rstrip("/ "))
    options = [
        (label, combine(shared, parse_effects(effects.rstrip("/ "))))
        for label, effects in zip(pieces[::2], pieces[1::2], strict=True)
    ]
    return make_branches(shared, options)


def describe(effects: Effects) -> str:
    """Effects in the plain notation, which `parse_effects` reads back."""
    at = f" at {effects.parry_penalty}" if effects.parry_penalty else ""
    parts = (
        (effects.hits, f"+{plural(effects.hits, 'hit')}"),
        (effects.stun, f"stun {effects.stun}"),
        (effects.no_parry, f"no parry {effects.no_parry}"),
        (effects.must_parry or at, f"must parry {effects.must_parry}{at}"),
        (effects.no_attack, f"no attack {effects.no_attack}"),
        (effects.bleed, f"bleed {effects.bleed}"),
        (effects.penalty, f"penalty {effects.penalty}{_duration_text(effects.penalty_rounds)}"),
        (effects.bonus, f"bonus +{effects.bonus}{_duration_text(effects.bonus_rounds)}"),
        (effects.dies_in is not None, f"dies in {effects.dies_in}" if effects.dies_in else "dead"),
        (effects.out, "out"),
        (effects.prone, "prone"),
        (effects.disarmed, "disarmed"),
        (effects.weapon_breaks, "weapon breaks"),
        (effects.keeps_pp, "keeps pp"),
        (effects.critical, f"critical {effects.critical}"),
        (effects.severity or effects.wound, f"{effects.severity} {effects.wound}".strip() + " wound"),
        *((True, f"lost {part}") for part in effects.lost),
        *((True, f"useless {part}") for part in effects.useless),
    )
    return ", ".join(words for present, words in parts if present) or "no effect"


def combine(first: Effects, second: Effects) -> Effects:
    """Add two sets of effects together. It is an error if one `Effects` cannot hold both."""
    if NO_EFFECT in (first, second):
        return second if first == NO_EFFECT else first
    if first.penalty and second.penalty and first.penalty_rounds != second.penalty_rounds:
        raise RulesError("One result cannot hold two penalties of different durations.")
    if first.bonus and second.bonus and first.bonus_rounds != second.bonus_rounds:
        raise RulesError("One result cannot hold two bonuses of different durations.")
    if first.critical and second.critical:
        raise RulesError("One result cannot hold two further criticals.")
    merged = structs.asdict(first)
    for field, value in structs.asdict(second).items():
        if field in ("dies_in", "parry_penalty"):
            merged[field] = min((each for each in (merged[field], value) if each is not None), default=None)
        elif type(value) is tuple or (type(value) is int and not field.endswith("_rounds")):
            merged[field] += value
        elif field in ("wound", "severity"):
            # A branch's wound overrides that of the whole entry.
            merged[field] = value or merged[field]
        else:
            merged[field] = merged[field] or value
    return Effects(**merged)


def _duration_text(rounds: int) -> str:
    return f" for {rounds}" if rounds else ""


def _normalize(text: str) -> str:
    if len(text) > _MAX_LENGTH:
        raise RulesError(f"Effects can be at most {_MAX_LENGTH:,} characters long.")
    return " ".join(text.translate(_SIGNS).replace("’", "'").lower().split())
