"""Doubting criticals whose effects are too mild for their roll. This works in any language."""

import re
from collections.abc import Iterator

from msgspec import structs

from rmwidgets._core.table_results import Effects
from rmwidgets._tables.parsing.critical_wording import has_words, speaks_of_knockout
from rmwidgets._tables.parsing.drafts import Outcome, WordedRow
from rmwidgets._tables.parsing.roll_ranges import Span

# The roll from which each column of the published tables mostly kills or knocks out.
_DEADLY_FROM = {
    **{"A": 96, "B": 91, "C": 91, "D": 86},
    **dict.fromkeys("Efghij", 81),
    **{"normal": 91, "magic": 81, "mithril": 66, "holy": 66, "slaying": 31},
}
_FUMBLES_DEADLY_FROM = 96
_SEVERE_FROM = 66
_LONG_STUN = 10
# Any number but a distance or a chance.
_COUNT = re.compile(
    r"(?<![0-9,.])[0-9]{1,3}(?![0-9]|[,.][0-9]| ?(?:%|['’]|f(?:ee|oo)?t|m\b|m[eè]t|pie|fu[sß]))"
)


def add_doubts(
    table: str, column: str, entries: list[tuple[Span, WordedRow]]
) -> Iterator[tuple[Span, WordedRow]]:
    """A column's entries, with a doubt on each that may do more than its effects say."""
    mishap = "fumble" in table or "failure" in table
    deadly_from = _FUMBLES_DEADLY_FROM if mishap else _DEADLY_FROM.get(column, _DEADLY_FROM["C"])
    first_hurt = min((span.low for span, entry in entries if not _only_hits(entry.outcome)), default=100)
    for span, entry in entries:
        outcome, doubt = entry.outcome, ""
        if entry.stated or outcome.doubt or not has_words(entry.text) or _already_lethal(entry):
            yield span, entry
            continue
        # A row of its own for 66 is as bad as the top of the column.
        deadly = span.low >= deadly_from or (span[:2] == (66, 66) and deadly_from < 91)
        severe = span.low >= _SEVERE_FROM and not mishap
        # A result that depends on a shield or greaves is a blow to a limb.
        to_limb = any(each.gear in ("shield", "arm greaves", "leg greaves") for each in outcome.branches)
        should_hurt = severe and not to_limb and (first_hurt < span.low or column not in ("A", "B"))
        if _only_hits(outcome) and (deadly or should_hurt):
            doubt = "The effects are mild for so high a roll; the words may mean death or a knockout."
        elif deadly:
            doubt = "Entries this high often kill or knock out, and these effects do not."
        elif severe and any(each.stun >= _LONG_STUN for each in _alternatives(outcome)):
            doubt = "So long a stun often ends in death or a knockout, and these effects do not."
        elif (severe or _only_hits(outcome)) and (number := _unexplained_number(entry)):
            doubt = f"The words give the number {number}, and the effects do not."
        yield span, entry._replace(outcome=outcome._replace(doubt=doubt))


def _alternatives(outcome: Outcome) -> list[Effects]:
    return [branch.effects for branch in outcome.branches] or [outcome.effects]


def _already_lethal(entry: WordedRow) -> bool:
    """Whether the effects kill, or knock out when the text speaks of a knockout."""
    effects = _alternatives(entry.outcome)
    return any(each.dies_in is not None or (each.out and speaks_of_knockout(entry.text)) for each in effects)


def _only_hits(outcome: Outcome) -> bool:
    return all(
        structs.replace(each, hits=0, bonus=0, bonus_rounds=0) == Effects() for each in _alternatives(outcome)
    )


def _unexplained_number(entry: WordedRow) -> str:
    """A number in the text, such as the rounds until death, that matches none of the effects."""
    # With branches, the effects of each are a sum of those written.
    if entry.outcome.branches or re.search("ini[tcz]ia", entry.text):
        return ""
    effects = structs.astuple(entry.outcome.effects)
    given = {0, *(abs(each) for each in effects if isinstance(each, int))}
    return next((each for each in _COUNT.findall(entry.text) if int(each) not in given), "")
