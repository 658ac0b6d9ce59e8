"""Reading a creature's attacks as the books print them. What the rules cannot play becomes a note."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rmwidgets._core.errors import RulesError
from rmwidgets._tables import builtin
from rmwidgets._tables.creatures.attack_patterns import MAX_ENTRIES, read_pattern
from rmwidgets._tables.parsing.spellings import key, split_size

_WEAPONS = {
    **{"ba": "battle axe", "bo": "bola", "bs": "broadsword", "cl": "club", "cp": "composite bow"},
    **{"da": "dagger", "fa": "falchion", "ha": "handaxe", "hcb": "heavy crossbow", "ja": "javelin"},
    **{"lb": "long bow", "lcb": "light crossbow", "ma": "mace", "mg": "main gauche", "ml": "lance"},
    **{"pa": "polearm", "qs": "quarterstaff", "ra": "rapier", "sb": "short bow", "sc": "scimitar"},
    **{"sl": "sling", "sp": "spear", "ss": "short sword", "th": "two-handed sword", "wh": "war hammer"},
    **{"wm": "war mattock", "wp": "whip", "We": "weapon"},
    **{"FBolt": "fire bolt", "IBolt": "ice bolt", "LBolt": "lightning bolt", "SBolt": "shock bolt"},
    **{"WBolt": "water bolt", "FBall": "fire ball", "CBall": "cold ball"},
}
_NO_BLOW = re.compile(r"(?:spec(?:ial)?|spells?|poison|disease|varies|variable)\b", re.IGNORECASE)
_CODE = r"[TSMLH][A-Z][a-z](?![a-z])"
_CODED = re.compile(rf"[0-9] ?(?:{_CODE}|We(?![a-z]))")
# Between two coded attacks, the separator is often only a space.
_NEXT = re.compile(rf"(?<![&+]) (?:or )?(?=[0-9]{{1,4}} ?{_CODE})|(?<=[0-9a-z]) (?=(?:Both|All) ?[0-9]*$)")
_TIMES = re.compile(r"[(\[] ?(?:([1-9]) ?[x×]|[x×] ?([1-9])) ?[)\]]| [x×]([1-9])\b", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|[*†‡§@#]+")
_MARK = re.compile(r"«|<<?|√|✓|>>?|(?<![a-z])opt\b|(?<=[A-Z][a-z])opt\b")
_PERCENT = re.compile(r"(?<![0-9])(?<!rank )([0-9]{1,3}) ?%?$", re.IGNORECASE)
_BLOW = re.compile(rf"([+-]?[0-9]{{1,4}}) ?(?:({_CODE})(.*)|([^\W\d_].*))")
_STRAY_NUMBER = re.compile(r"(?<!rank )(?<![0-9])[0-9]", re.IGNORECASE)


class _PrintedAttack(NamedTuple):
    """One item of the printed list. `blows` is empty if it cannot be played."""

    blows: list[str]
    percent: int | None
    mark: str


def is_coded(entry: str) -> bool:
    return bool(_CODED.search(entry))


def is_special(entry: str) -> bool:
    return bool(_NO_BLOW.match(entry.lstrip("+-0123456789 ")))


def is_table(name: str) -> bool:
    spellings = builtin.attack_spellings()
    sized = split_size(name)
    return key(name.removeprefix("thrown ")) in spellings or bool(sized and key(sized[0]) in spellings)


def playable_notation(listed: list[str], notes: list[str]) -> str:
    """The pattern notation for the attacks that can be played, or "". The rest are added to `notes`."""
    entries: list[_PrintedAttack] = []
    for text in (part for each in listed for part in _NEXT.split(each)):
        entry = _read_attack(text, entries, notes)
        if entry.mark not in ("", "opt") and entry.blows and not (entries and entries[-1].blows):
            notes.append(f"{text} (it follows nothing that is played, so the GM chooses when)")
            entry = entry._replace(mark="opt")
        entries.append(entry)
    kept = [each for each in entries if each.blows][:MAX_ENTRIES]
    shares = iter(_percentages(entries, notes))
    return " / ".join(
        f"{' & '.join(each.blows)} {next(shares) if each.percent else each.mark}".strip() for each in kept
    )


def _read_attack(text: str, earlier: list[_PrintedAttack], notes: list[str]) -> _PrintedAttack:
    blows: list[str] = []
    percent, mark, whole = None, "", True
    for piece in _split_blows(text):
        times = _TIMES.search(piece)
        piece, asides = _ASIDE.subn(" ", _TIMES.sub(" ", piece))
        marked = _MARK.search(piece)
        piece = " ".join(_MARK.sub(" ", piece).split())
        share = _PERCENT.search(piece)
        blow, rest = _read_blow(piece[: share.start()].strip() if share else piece, earlier)
        mark = mark or (marked[0] if marked and (blow or not blows) else "")
        percent = percent or (int(share[1]) if share else None)
        if blow and times and not blow.isalpha():
            blow += f" ({times[times.lastindex or 0]}x)"
        blows += [blow] * bool(blow)
        whole = whole and bool(blow) and not (asides or rest)
    if not whole or (mark and percent):
        notes.append(text)
    return _PrintedAttack(blows, None if mark else percent, mark)


def _split_blows(text: str) -> Iterator[str]:
    """Split blows that are struck together. "Sweeps & throws" is one table, and is not split."""
    for piece in re.split(r"&(?! ?throws)|(?<=[a-z)]) ?\+(?= ?[0-9]*[A-Z])", text):
        if piece.strip():
            yield re.sub(r"(?<=[0-9]) ?([TSMLH]) ([A-Z][a-z])(?![a-z])", r"\1\2", piece.strip())


def _read_blow(text: str, earlier: list[_PrintedAttack]) -> tuple[str, str]:
    """One blow's notation, or "" if it cannot be played, and the words that followed it."""
    if text.lower() in ("both", "all"):
        before = [each for each in (earlier[-2:] if text.lower() == "both" else earlier) if each.blows]
        if len(before) == 1:
            return " & ".join(before[0].blows), text
        return text if before else "", ""
    found = _BLOW.fullmatch(text)
    if not found:
        return "", ""
    ob, code, rest, name = found.groups()
    if name and (_NO_BLOW.match(name) or _STRAY_NUMBER.search(name) or len(name) > 80):
        return "", ""
    blow = f"{ob} {code or _WEAPONS.get(name, name)}"
    try:
        read_pattern(blow)
    except RulesError:
        return "", ""
    return blow, rest or ""


def _percentages(entries: list[_PrintedAttack], notes: list[str]) -> list[int]:
    """The percentage of each playable rolled attack, scaled so that they add up to 100."""
    rolled = [(each.percent, bool(each.blows)) for each in entries if each.percent]
    widths = [percent for percent, _ in rolled]
    if sum(widths) != 100 and widths[-1:] == [100] and widths == sorted(set(widths)):
        widths = [top - low for low, top in zip([0, *widths], widths, strict=False)]
    kept = [width for width, (_, played) in zip(widths, rolled, strict=True) if played][:MAX_ENTRIES]
    if not kept or sum(kept) == 100:
        return kept
    shares = [1 + width * (100 - len(kept)) // sum(kept) for width in kept]
    shares[0] += 100 - sum(shares)
    notes.append(f"percentages {', '.join(map(str, kept))} (played as {', '.join(map(str, shares))})")
    return shares
