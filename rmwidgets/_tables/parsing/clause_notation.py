"""The notation for what spells, herbs, poisons and talents do. It takes in the notation of criticals.

An effect is stages parted by semicolons, and a stage is clauses parted by commas, as in
"resist poison level 5, onset 2 rounds; actions -10 for 1 hour; by 51: held for 1d10 minutes".
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from rmwidgets._core.clauses import Clause, Effect, Span, Stage, Verb
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find
from rmwidgets._core.table_results import Effects
from rmwidgets._tables.conditions import condition_named
from rmwidgets._tables.parsing import anatomy
from rmwidgets._tables.parsing.amounts import AMOUNT, UNIT, parse_amount, parse_span, unit_named
from rmwidgets._tables.parsing.attack_cells import DASHES
from rmwidgets._tables.parsing.effect_notation import describe, parse_effects

LONGEST = 1000
REALMS = ("essence", "channeling", "mentalism", "arcane")
RESISTANCES = (*REALMS, "magic", "poison", "disease", "fear")
STATS = {
    **{"Ag": "agility", "Co": "constitution", "Me": "memory", "Re": "reasoning", "SD": "self discipline"},
    **{"Em": "empathy", "In": "intuition", "Pr": "presence", "Qu": "quickness", "St": "strength"},
    **{"STR": "strength", "CON": "constitution", "SIZ": "size", "INT": "intelligence", "POW": "power"},
    **{"DEX": "dexterity", "APP": "appearance", "CHA": "charisma"},
}

_N = rf"(?P<n>{AMOUNT})"
_SIGNED = rf"(?P<sign>[+-]) ?{_N}"
_SOME = rf"(?:all|{_N})"
_NAME = r"(?P<what>[^\W\d][\w '/()-]*?)"
_ONLY = r"(?: (?:against |from |with |vs\.? )?(?:the )?(?P<what>{})s?(?: only)?)?"
_SEVERITY, _KIND = "|".join(anatomy.WOUND_SEVERITIES), "|".join(anatomy.WOUND_KINDS)
_WOUND = rf"(?:all )?(?:(?:{_SEVERITY}) )?(?:(?:{_KIND}) )?wounds?"

# Each phrase has a pattern, its verb and the object that it implies. The first that matches wins.
_PHRASES: tuple[tuple[str, Verb, str], ...] = (
    (rf"ob {_SIGNED}{_ONLY.format('melee|missile|spell')}", "ob", ""),
    (rf"db {_SIGNED}{_ONLY.format('front|melee|missile|spell')}", "db", ""),
    (rf"rr {_SIGNED}{_ONLY.format('|'.join(RESISTANCES))}", "rr", ""),
    (rf"(?:actions|all) {_SIGNED}", "actions", ""),
    (rf"maneuvers {_SIGNED}", "maneuvers", ""),
    (rf"skill {_NAME} {_SIGNED}", "skill", ""),
    (rf"stat {_NAME} {_SIGNED}", "stat", ""),
    (rf"(?:pace|move) {_N} ?%", "pace", ""),
    (rf"move {_SIGNED}", "move", ""),
    (r"armou?r type (?P<n>20|1\d|[1-9])", "armor type", ""),
    (rf"armou?r {_SIGNED}", "armor", ""),
    (rf"damage {_SIGNED}{_ONLY.format('melee|missile')}", "damage", ""),
    (rf"initiative {_SIGNED}", "initiative", ""),
    (rf"light {_N}(?: ?(?:ft|feet|'))?", "light", ""),
    (rf"night ?vision {_N}(?: ?(?:ft|feet|'))?", "night vision", ""),
    (rf"immune to {_NAME}", "immune", ""),
    (rf"heals? {_SOME}(?: hits?| hp)?", "heal", "hits"),
    (rf"(?:stops?|heals?) bleed(?:ing)?(?: {_SOME})?", "heal", "bleed"),
    (rf"(?:stops?|heals?) stun(?: {_SOME})?", "heal", "stun"),
    (rf"heals? (?P<what>penalty|pp|mp|exhaustion)(?: {_SOME})?", "heal", ""),
    (rf"drains? (?P<what>pp|mp|exhaustion) {_N}", "drain", ""),
    (rf"(?:mends?|heals?) (?P<what>{_WOUND})", "mend", ""),
    (r"restores? (?P<what>limb|eye|ear|organ|soul|all)", "restore", ""),
    (r"revives?", "revive", ""),
    (r"dispels?", "cure", "spells"),
    (rf"cures? {_NAME}", "cure", ""),
    (r"identify|identifies", "identify", ""),
    (rf"attack {_NAME} {_SIGNED}", "attack", ""),
)
_PATTERNS = tuple((re.compile(pattern), verb, what) for pattern, verb, what in _PHRASES)
_WRITTEN: dict[Verb, str] = {
    **dict.fromkeys(("ob", "db", "rr", "actions", "maneuvers", "move"), "{verb} {signed} {what}"),
    **dict.fromkeys(("armor", "damage", "initiative"), "{verb} {signed} {what}"),
    **dict.fromkeys(("skill", "stat", "attack"), "{verb} {what} {signed}"),
    **dict.fromkeys(("armor type", "light", "night vision", "heal", "drain"), "{verb} {what} {amount}"),
    **dict.fromkeys(("mend", "restore", "revive", "cure", "identify"), "{verb} {what}"),
    "pace": "pace {amount}%",
    "immune": "immune to {what}",
    "condition": "{what}",
    "words": '"{what}"',
}
_COUNTED = ("hits", "stun", "no_parry", "must_parry", "no_attack", "bleed", "dies_in")
_PIECE = re.compile(r'"[^"]*"|[^",;:]+|[,;:"]')
_PLAIN = str.maketrans("“”„’" + DASHES, '"""\'' + "-" * len(DASHES))


@lru_cache(maxsize=4096)
def parse_effect(text: str) -> Effect:
    """Read an effect, or say which words of it cannot be read. Nothing is guessed."""
    if len(text) > LONGEST:
        raise RulesError(f"An effect can be at most {LONGEST:,} characters long.")
    effect = Effect()
    for guard, phrases in _split(text):
        clauses: list[Clause] = []
        for phrase in phrases:
            if header := _header(phrase):
                effect = replace(effect, **header)
            else:
                _add(clauses, phrase)
        if clauses:
            effect = replace(effect, stages=(*effect.stages, _stage(guard, tuple(clauses))))
        elif guard:
            raise RulesError(f"Nothing follows {guard!r}.")
    return effect


def is_effect(text: str) -> bool:
    try:
        return bool(parse_effect(text).stages)
    except RulesError:
        return False


def _split(text: str) -> Iterator[tuple[str, list[str]]]:
    """Each stage's guard, such as "by 26", and its phrases."""
    guard, phrases = "", list[str]()
    for piece in [*_PIECE.findall(text.translate(_PLAIN)), ";"]:
        if piece == '"':
            raise RulesError("A quotation mark in the effect is never closed.")
        if piece == ";":
            yield guard, phrases
            guard, phrases = "", []
        elif piece == ":" and (guard or len(phrases) != 1):
            raise RulesError("Put a semicolon before each 'by 26:', 'resisted:' or 'after 3 rounds:'.")
        elif piece == ":":
            guard = phrases.pop()
        elif piece.strip('" \t\r\n') and piece.startswith('"'):
            phrases.append(" ".join(piece.split()))
        elif phrase := " ".join(piece.lower().split()).strip('.," '):
            phrases.append(phrase)


def _stage(guard: str, clauses: tuple[Clause, ...]) -> Stage:
    found = re.fullmatch(r"(?:(resisted)|(?:fail(?:ed|s)? )?by (\d{1,3})\+?)? ?(?:after (.+))?", guard)
    if not found:
        raise RulesError(
            f"Cannot read {guard[:60]!r}. Before a colon, write 'by 26', 'resisted' or 'after 3'."
        )
    return Stage(clauses, int(found[2] or 0), bool(found[1]), _delay(found[3]) if found[3] else None)


def _delay(text: str) -> Span:
    span = parse_span(text)
    if span is None or span.hold:
        raise RulesError(f"Cannot read {text[:60]!r} as a time. Write it like '3 rounds' or '1d10 minutes'.")
    return span


def _header(phrase: str) -> dict[str, Any]:
    """The fields that a phrase sets for the whole effect, if it is of that kind."""
    if found := re.fullmatch(
        rf"resists? ({'|'.join(RESISTANCES)})(?: (?:level |potency )?(\d{{1,3}}))?", phrase
    ):
        return {"resist": found[1], "level": int(found[2]) if found[2] else None}
    if found := re.fullmatch(r"onset (.+)", phrase):
        return {"onset": _delay(found[1])}
    if found := re.fullmatch(rf"(?:levels {_N}|affects (?P<m>{AMOUNT}) levels?)", phrase):
        return {"levels": parse_amount(found["n"] or found["m"])}
    if found := re.fullmatch(r"only ([\w' -]+)", phrase):
        return {"only": tuple(found[1].split(" or "))}
    return {}


def _add(clauses: list[Clause], phrase: str) -> None:
    """Add a phrase's clause. Its duration also goes to those before it that last and have none."""
    clause = parse_clause(phrase)
    if clause.harm == Effects():
        return
    if clause.span:
        clauses[:] = [replace(c, span=clause.span) if c.lasts and not c.span else c for c in clauses]
    clauses.append(clause)


@lru_cache(maxsize=4096)
def parse_clause(phrase: str) -> Clause:
    """One phrase in lower case, or words in quotation marks."""
    if phrase.startswith('"'):
        return Clause("words", phrase.strip('" '))
    body, span = phrase, None
    if found := re.fullmatch(r"(.+?) (?:for (.+)|(while .+))", phrase):
        span = parse_span(found[2] or found[3])
        body = found[1] if span else phrase
    again = re.fullmatch(rf"(.+) (?:each|every) ({UNIT})", body)
    clause = _bare(again[1] if again else body, timed=span is not None and not again)
    if clause and again and clause.verb in ("harm", "heal", "drain", "attack"):
        return replace(clause, each=unit_named(again[2]), span=span)
    if clause and not again and (clause.lasts or not span):
        return replace(clause, span=span)
    # In "stun for 2" the rounds are the harm itself.
    if not again and (harm := _harm(phrase)):
        return harm
    raise RulesError(
        f"Cannot read {phrase[:60]!r} as an effect. Write effects like 'db +10 for 6', 'heal 2d10' "
        "or 'asleep for 1 minute/level', and put anything else in double quotes."
    )


def _bare(text: str, *, timed: bool) -> Clause | None:
    """A clause with no duration. A penalty is a wound, unless it is `timed`."""
    if condition := condition_named(text):
        return Clause("condition", condition.name, minus=condition.harmful)
    if timed and (found := re.fullmatch(rf"(?:(?:penalty|bonus|at) )?{_SIGNED}", text)):
        return Clause("actions", amount=parse_amount(found["n"]), minus=found["sign"] == "-")
    if found := re.fullmatch(rf"([+-] ?{AMOUNT}) (?:to )?(ob|db|rr|initiative)", text):
        text = f"{found[2]} {found[1]}"
    for pattern, verb, implied in _PATTERNS:
        if found := pattern.fullmatch(text):
            said = found.groupdict()
            what = _object(verb, said.get("what") or implied)
            return Clause(
                verb, what, parse_amount(said["n"]) if said.get("n") else None, said.get("sign") == "-"
            )
    return _harm(text)


def _object(verb: Verb, what: str) -> str:
    if verb == "stat":
        stat = STATS.get(find(what, STATS) or "") or find(what, list(STATS.values()))
        if stat is None:
            raise RulesError(f"There is no stat called {what[:40]!r}.")
        return stat
    if verb in ("cure", "immune") and (condition := condition_named(what)):
        return condition.name
    return "pp" if what == "mp" else what


def _harm(text: str) -> Clause | None:
    """What a critical could do. One count in it may be dice, or go by level or by failure."""
    found = next((each for each in re.finditer(AMOUNT, text) if not each[0].isdecimal()), None)
    with suppress(RulesError):
        return Clause("harm", harm=parse_effects(text))
    if found:
        amount = parse_amount(found[0])
        with suppress(RulesError):
            harm = parse_effects(f"{text[: found.start()]}1{text[found.end() :]}")
            if any(harm == Effects(**{field: 1}) for field in _COUNTED):  # type: ignore[arg-type]
                return Clause("harm", amount=amount, harm=harm)
    return None


def multiplied(harm: Effects, times: int) -> Effects:
    """The same harm with each of its counts so many times over."""
    return replace(harm, **{field: count * times for field in _COUNTED if (count := getattr(harm, field))})


def write_clause(clause: Clause) -> str:
    """A clause in the plainest notation, which `parse_clause` reads back."""
    amount = "all" if clause.amount is None else str(clause.amount)
    if clause.harm:
        text = describe(clause.harm).replace(",", "")
        text = text.replace("1 hit", "1 hits").replace("1", amount, 1) if clause.amount else text
    elif clause.verb == "heal" and clause.what in ("hits", "bleed"):
        text = f"heal {amount}" if clause.what == "hits" else f"stop bleed {amount}"
    else:
        signed = f"{'-' if clause.minus else '+'}{amount}"
        text = _WRITTEN[clause.verb].format(verb=clause.verb, what=clause.what, amount=amount, signed=signed)
    words = [text, f"each {clause.each}" if clause.each else ""]
    if clause.span:
        words.append(f"for {clause.span}" if clause.span.amount else str(clause.span))
    return " ".join(" ".join(words).split())
