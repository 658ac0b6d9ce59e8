"""What the words of a GM's critical say that its numbers may not. In doubt, the GM is asked."""

import re

from msgspec import structs

from rmwidgets._core.errors import RulesError
from rmwidgets._tables.drafts import Outcome
from rmwidgets._tables.notation import parse_outcome
from rmwidgets._tables.results import Effects

ONLY_PROSE = Outcome(doubt="The table gives only words here, so the effects must be entered.")

# English, Spanish and German: the languages in which tables are passed around.
_DEATH = re.compile(
    r"\b(?:die[sd]|dying|dead|death|kill\w*|slain|slays?|expires?|perish\w*|fatal\w*|mortal\w*|lifeless|corpse"
    r"|(?:will|to|and|then|you) die|decapitat\w*|behead\w*|(?:is|are) no more|finished"
    r"|muer[et]\w*|morir\w*|mata\w*|fallece\w*|tot|tod\w*|töd\w*|töte\w*|stirbt|sterben)\b"
)
_OUT = re.compile(
    r"\b(?:unconscious\w*|coma\w*|paraly[sz]\w*|(?:knock\w*|pass\w*) (?:\w+ ){0,2}out|down and out|out cold"
    r"|inconsciente|paraliza\w*|koma|bewusstlos|gelähmt)\b"
)
_CONDITION = re.compile(
    r"\b(?:if|unless|with(?:out)?|w/o|no|si|sin|con|mit|ohne|wenn)\b[^.!]{0,40}?\b(?:helm\w*|greaves?|shield"
    r"|armou?r\w*|yelmo|casco|grebas|escudo|armadura|\w{0,4}schienen|schild|panzer|rüstung)\b"
    r"|\b(?:if|unless)\b[^.!]{0,30}?\b(?:wear\w*|has|have|exposed)\b"
)
_HARM = re.compile(
    r"\d|\b(?:stun\w*|bleed\w*|parry|penalty|sever(?:s|ed)?|break\w*|broken|shatter\w*|destroy\w*|useless"
    r"|aturdid\w*|sangra\w*|romp\w*|rot[oa]s?|benommen|gebrochen)\b"
)
_STATED = {
    "stun": re.compile(r"\bstun(?:ned|s)?\b"),
    "bleed": re.compile(r"\bbleed"),
    "no_parry": re.compile(r"\b(?:no|cannot|can't|unable to) parry"),
    "must_parry": re.compile(r"\bmust parry"),
}
_DIES = re.compile(r"\bdies (?:(?:in|after) (\d{1,3}) (?:\w+ )?rounds?|instantly|immediately)\b")
_SENTENCE_END = re.compile(r"[.!?][\"')]?\s+|\n\s*|\s[-–—]\s")
_TRIES = 12


def read_prose(text: str) -> Outcome:
    """The effects that end a cell, as in "A cut to the hip. +3 hits, bleeding 1/rnd"."""
    starts = [0, *(found.end() for found in _SENTENCE_END.finditer(text))]
    for start in starts[-_TRIES:]:
        words, notation = text[:start], text[start:]
        try:
            effects, branches = parse_outcome(notation)
        except RulesError:
            continue
        # A bare number after words in another language is only a part of what they say.
        if words and re.fullmatch(r"[\d\s,.;!+–—−-]*", notation) and notation.strip() not in "-–—":
            break
        outcome = Outcome(effects, branches)
        unstated = any(
            said.search(words.lower()) and not _has(outcome, each) for each, said in _STATED.items()
        )
        if unstated or re.search(r"\d", words):
            return outcome._replace(doubt="The words give effects that were not understood.")
        return compare(words, outcome)
    return _with_death(text, ONLY_PROSE)


def compare(text: str, outcome: Outcome) -> Outcome:
    """Add a doubt if the words speak of death, a knockout or a condition that the effects lack."""
    words = text.lower()
    fatal = any(each.dies_in is not None for each in _alternatives(outcome))
    if outcome.doubt:
        return outcome
    if not fatal and _DEATH.search(words):
        return _with_death(text, outcome._replace(doubt="The words speak of death, and the effects do not."))
    if not outcome.branches and _CONDITION.search(words):
        return outcome._replace(doubt="The words set a condition that the effects do not.")
    if not fatal and not _has(outcome, "out") and _OUT.search(words):
        return outcome._replace(doubt="The words put the victim out of the fight, and the effects do not.")
    return outcome


def without_numbers(text: str, *, high_roll: bool) -> Outcome:
    """An entry with no effects, in a file that gives them elsewhere: harmless, unless it sounds otherwise."""
    outcome = compare(text, Outcome())
    if not outcome.doubt and (high_roll or _HARM.search(text.lower())):
        return ONLY_PROSE
    return outcome


def _alternatives(outcome: Outcome) -> list[Effects]:
    return [outcome.effects, *(branch.effects for branch in outcome.branches)]


def _has(outcome: Outcome, effect: str) -> bool:
    return any(getattr(each, effect) for each in _alternatives(outcome))


def _with_death(text: str, outcome: Outcome) -> Outcome:
    """Offer a death that is plainly stated, for the GM to confirm."""
    words = text.lower()
    found = _DIES.search(words)
    if not found or outcome.branches or re.search(r"\b(?:if|unless|without|otherwise)\b", words):
        return outcome
    return outcome._replace(effects=structs.replace(outcome.effects, dies_in=int(found[1] or 0)))
