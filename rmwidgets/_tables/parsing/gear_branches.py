"""Parsing results that branch on what the victim wears, such as a helm."""

import re

from rmwidgets._core.errors import RulesError
from rmwidgets._core.table_results import Branch, Effects, Gear

LABEL = re.compile(
    r"(?<![a-z])((?:with(?:out)?\b|w/o?|if\b|otherwise|else|no (?!parry|attack|effect))[^:,;/\d]{0,40}):"
)

_WITHOUT = re.compile(r"(?:without|w/o|if no|no|sin|ohne)\b ?(?:an? )?(.*)")
_WITH = re.compile(r"(?:with\b|w/|con\b|mit\b) ?(?:an? )?(.*)")
_GEAR: dict[Gear, str] = {
    "helm": r"helm(?:et)?|yelmo|casco",
    "leg greaves": r"(?:leg )?greaves?|leg armou?r|grebas|beinschienen",
    "arm greaves": r"arm (?:greaves?|armou?r)|bracers|brazales|armschienen",
    "shield": r"shield|escudo|schild",
    "chest armor": r"chest (?:armou?r|plate)|breastplate|coraza|peto|brustpanzer",
}


def make_branches(shared: Effects, options: list[tuple[str, Effects]]) -> tuple[Effects, tuple[Branch, ...]]:
    """Turn labelled alternatives into the effects on a victim without the gear, and the branches.

    A lone alternative gets its opposite, which has only the `shared` effects.
    """
    if not options:
        return shared, ()
    if len(options) == 1:
        options = [*options, ("otherwise", shared)]
    branches: list[Branch] = []
    for label, effects in options:
        words = " ".join(label.lower().split())
        if branches and words in ("otherwise", "else", "with", "without", "w/o"):
            words = _opposite(branches[-1].label)
        branches.append(_branch(words, effects))
    if len({each.label for each in branches}) < len(branches):
        raise RulesError(f"Two of its branches are alike: {' / '.join(each.label for each in branches)}.")
    if len(branches) > 2 or branches[0].gear != branches[1].gear or branches[0].worn == branches[1].worn:
        # The victim's gear decides only between with and without one item. Otherwise the GM chooses.
        branches = [Branch(each.label, each.effects, None, each.worn) for each in branches]
    bare = next((each for each in reversed(branches) if not each.worn), None)
    return (bare.effects if bare else shared), tuple(branches)


def _branch(label: str, effects: Effects) -> Branch:
    without = _WITHOUT.fullmatch(label)
    found = without or _WITH.fullmatch(label)
    if not found:
        return Branch(label, effects)
    gear = next((gear for gear, words in _GEAR.items() if re.fullmatch(words, found[1])), None)
    label = f"{'without' if without else 'with'} {gear or found[1]}".strip()
    return Branch(label, effects, gear, not without)


def _opposite(label: str) -> str:
    word, _, thing = label.partition(" ")
    return {"with": f"without {thing}", "without": f"with {thing}"}.get(word, "otherwise")
