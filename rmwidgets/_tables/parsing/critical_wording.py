"""Reading effects from a critical's text, and adding a doubt where the text says more than the effects."""

import re

from msgspec import structs

from rmwidgets._core.errors import RulesError
from rmwidgets._tables.parsing.drafts import Outcome
from rmwidgets._tables.parsing.effect_notation import parse_outcome

ONLY_PROSE = Outcome(doubt="The table gives only words here, so the effects must be entered.")

# No list of words is complete, so `lethality` also judges each entry by its place and its effects.
_DEATH = re.compile(
    r"\b(?:die[sd]|dying|dead|death|kill\w*|slain|slays?|expires?|perish\w*|fatal\w*|mortal\w*|lifeless"
    r"|corpse|(?:will|ll|to|and|then|you|they|shall|may|must|both|soon) die"
    r"|die (?:instantly|immediately|after|within|of|from|in (?:\d+|\w+ (?:rounds?|rn?ds?)))"
    r"|suffocat\w*|asphyxiat\w*|succumbs?|demise|last breath|bleeds? out|heart stops|(?:is|was) lethal"
    r"|decapitat\w*|behead\w*|(?:is|are) no more|finished"
    r"|disintegrat\w*|vapori[sz]\w*|to ash(?:es)?"
    r"|muer[et]\w*|morir\w*|mata\w*|fallece\w*|tot|tod|töd\w*|töte\w*|stirbt|sterben"
    r"|verblutet|meur[ts]|mourra|mourir|morte?s?|morto|tuée?|muore|morirà|ucci[ds]\w*|morre\w*"
    r"|dör|död\w*|dør|død\w*|sterft|dood|kuolee|umiera|ginie|умира\w*|смерт\w*)\b"
)
_OUT = re.compile(
    r"\b(?:unconscious\w*|coma\w*|paraly[sz]\w*|(?:knock\w*|pass\w*) (?:\w+ ){0,2}out(?! of)"
    r"|down and out|out cold|(?:los\w+|lost) (?:\w+ )?consciousness|black(?:s|ed)? out|faints|senseless"
    r"|ko'?e?d|inconscient\w*|paraliza\w*|desmaya\w*|pierde (?:el|la) (?:conocimiento|cons?ciencia|sentido)"
    r"|koma|bewu(?:ss|ß)t(?:los\w*|sein)|ohnm[aä]cht\w*|gelähmt|évanoui\w*|perd connaissance|assommée?"
    r"|svien\w*|svenut\w*|incosciente|perde i sensi|medvetslös|bevidstløs|bewusteloos)\b"
)
_CONDITION = re.compile(
    r"\b(?:if|unless|with(?:out)?|w/o|no|si|sin|con|mit|ohne|wenn)\b[^.!]{0,40}?\b"
    r"(?:helm\w*|greaves?|shield(?! arm| side)|armou?r\w*"
    r"|yelmo|casco|grebas|escudo|armadura|\w{0,4}schienen|schild|panzer|rüstung)\b"
    r"|\b(?:if|unless)\b[^.!]{0,30}?\b(?:wear\w*|has|have|exposed)\b"
)
_HARM = re.compile(
    r"\d|\b(?:stun\w*|bleed\w*|parry|penalty|sever(?:s|ed)?|break\w*|broken|shatter\w*|destroy\w*|useless"
    r"|aturdid\w*|sangra\w*|romp\w*|rot[oa]s?|benommen|gebrochen)\b"
)
_EFFECT_WORDS = {
    "stun": re.compile(r"\bstun(?:ned|s)?\b"),
    "bleed": re.compile(r"\bbleed"),
    "no_parry": re.compile(r"\b(?:no|cannot|can't|unable to) parry"),
    "must_parry": re.compile(r"\bmust parry"),
}
_DIES = re.compile(
    r"\b(?:dies|(?:will|ll) die|expires) (?:(?:in|after) (\d{1,3}) (?:\w+ )?(?:round|rn?d)s?"
    r"|instantly|immediately)\b"
)
# A line break before a small letter is a wrapped sentence, unless a branch begins there.
_SENTENCE_END = re.compile(r"[.!?][\"')]?\s+|\n(?![a-z])|\n(?=with|w/)")
_DASH = re.compile(r"\s[-–—]\s")
_SENTENCES_TRIED = 4
# Endings that parse as effects but cannot be trusted: a bare number after words in another language, or
# "Foe is stunned.", which does not say for how long.
_INCOMPLETE = re.compile(
    r"[\s,.;!+–—−-]*\d[\d\s,.;!+–—−-]*|[.,;!\s]+|\D*(?:stun|bleed|parry)\D*"
    r"|\D*\b(?:wound|lost|loses|severed|useless)\b\D*",
    re.IGNORECASE,
)


def read_prose(text: str) -> Outcome:
    """Read the effects at the end of a cell, as in "A cut to the hip. +3 hits, bleeding 1/rnd"."""
    starts = [0, *(found.end() for found in _SENTENCE_END.finditer(text))][-_SENTENCES_TRIED:]
    if dash := _DASH.search(text, starts[-1]):
        starts.append(dash.end())
    for start in starts:
        words, notation = text[:start].lower(), text[start:]
        try:
            outcome = Outcome(*parse_outcome(notation))
        except RulesError:
            continue
        if _INCOMPLETE.fullmatch(notation):
            break
        mentioned = (effect for effect, pattern in _EFFECT_WORDS.items() if pattern.search(words))
        if not all(_has_effect(outcome, effect) for effect in mentioned) or re.search(r"\d", words):
            return outcome._replace(doubt="The words give effects that were not understood.")
        return check_wording(words, outcome)
    last = _SENTENCE_END.split(text)[-1]
    if re.search(r"\d ?H\b|[∑∏π∫☆⨂⚔💧]|\+\d+ hit", last):
        return _suggest_death(text, Outcome(doubt=f"The effects {last[:80]!r} were not understood."))
    return _suggest_death(text, ONLY_PROSE)


def check_wording(text: str, outcome: Outcome) -> Outcome:
    """Add a doubt if the words speak of death, a knockout or a condition that the effects lack."""
    words = text.lower()
    fatal = outcome.effects.dies_in is not None
    if outcome.doubt:
        return outcome
    if not fatal and _DEATH.search(words):
        doubted = outcome._replace(doubt="The words speak of death, and the effects do not.")
        return _suggest_death(text, doubted)
    if not outcome.branches and _CONDITION.search(words):
        return outcome._replace(doubt="The words set a condition that the effects do not.")
    if not fatal and not _has_effect(outcome, "out") and _OUT.search(words):
        return outcome._replace(doubt="The words put the victim out of the fight, and the effects do not.")
    return outcome


def check_stored_effects(text: str, outcome: Outcome | None, roll: int) -> Outcome:
    """Check effects that a JSON file stores apart from the text. Such files often leave death out."""
    checked = check_wording(text, outcome or Outcome())
    if outcome is None and not checked.doubt and (roll >= 66 or _HARM.search(text.lower())):
        return ONLY_PROSE
    return checked


def has_words(text: str) -> bool:
    """Whether a cell holds anything besides its effects."""
    try:
        parse_outcome(text)
    except RulesError:
        return bool(text)
    return False


def speaks_of_knockout(text: str) -> bool:
    return bool(_OUT.search(text.lower()))


def _has_effect(outcome: Outcome, effect: str) -> bool:
    return any(getattr(each, effect) for each in (outcome.effects, *(b.effects for b in outcome.branches)))


def _suggest_death(text: str, outcome: Outcome) -> Outcome:
    """Add a death that the text plainly states to the effects, for the GM to confirm."""
    words = text.lower()
    found = _DIES.search(words)
    if not found or outcome.branches or re.search(r"\b(?:if|unless|without|otherwise)\b", words):
        return outcome
    return outcome._replace(effects=structs.replace(outcome.effects, dies_in=int(found[1] or 0)))
