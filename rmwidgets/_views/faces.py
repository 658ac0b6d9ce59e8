"""What each combatant looks like: its portrait, or else a figure."""

from collections import Counter
from collections.abc import Iterable

from rmwidgets._core.roster import PORTRAITS, ROSTER
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import State
from rmwidgets._maps.pictures import art
from rmwidgets._views.wire import Faces

PARTY_FIGURE = "party"


def figure_of(rules: Ruleset, state: State, name: str) -> str:
    """The players see a foe's figure, so it goes only by what they could see: not by spells or a trade."""
    sheet = state[rules.sheets, name]
    if not state[ROSTER, name].ours:
        return art.figure_for((sheet.figure, name), sheet.race, sheet.attacks)
    trade = getattr(rules.record(state, name), "profession", "")
    caster = "magician" * bool(rules.record(state, name) is None and sheet.spells and not sheet.attacks)
    return art.figure_for((sheet.figure, trade, name, caster), sheet.race, sheet.attacks)


def lookalikes(rules: Ruleset, state: State) -> set[str]:
    """Those whose tokens need a label: the numbered, and any who share a figure and have no portrait."""
    members = state.all(ROSTER)
    numbered = {name for name in members if name.rpartition(" ")[2].isdecimal()}
    looks = {name: (members[name].ours, figure_of(rules, state, name)) for name in members.keys() - numbered}
    counts = Counter(looks.values())
    return numbered | {name for name in looks if counts[looks[name]] > 1 and not state[PORTRAITS, name]}


def view(rules: Ruleset, state: State, names: Iterable[str]) -> Faces:
    figures, portraits = {name: figure_of(rules, state, name) for name in names}, state.all(PORTRAITS)
    paths = {each: art.figure_path(each) for each in sorted({PARTY_FIGURE, *figures.values()})}
    return Faces(figures, paths, {name: portraits[name] for name in figures if name in portraits})
