"""What the players know. Their screen and their recap are both built on `known`, and on nothing else."""

from typing import Literal, NamedTuple

from rmwidgets._core.roster import ROSTER, present
from rmwidgets._core.state import State
from rmwidgets._maps import bodies, light, map_state
from rmwidgets._maps.grid import Hex
from rmwidgets._maps.layers import DOORS, LABELS, SEEN, TRAPS
from rmwidgets._maps.scene import TOKENS, scene

Curtain = Literal["open", "drawn", "held"]
"""What covers the players' screen: "drawn" by the GM, or "held" automatically, with the recap."""


class Known(NamedTuple):
    """`names` are those in view, and `ours` the party. With no fog, `explored` and `lit` are None."""

    names: list[str]
    ours: list[str]
    explored: set[Hex] | None
    lit: set[Hex] | None


def known(state: State, *, curtained: bool = False) -> Known:
    members, tokens, fog = state.all(ROSTER), state.all(TOKENS), map_state.board(state).fog
    ours = [name for name in present(state) if members[name].ours]
    if curtained:
        return Known(ours, ours, set(), set())
    explored = None if fog == "off" else set(map_state.marked(state.all(SEEN)))
    lit = light.sight(state).hexes if fog == "sight" else explored

    def in_view(name: str) -> bool:
        if members[name].hidden or lit is None:
            return not members[name].hidden
        return name in tokens and not lit.isdisjoint(bodies.filled(state, name))

    names = [name for name in present(state) if members[name].ours or in_view(name)]
    return Known(names, ours, explored, lit)


def keep_hidden(before: State, after: State) -> None:
    """After a secret command, hide every foe that the players could not see before it."""
    earlier = before.all(ROSTER) if scene(before).name == scene(after).name else {}
    for name, member in list(after.all(ROSTER).items()):
        was = earlier.get(name)
        if not (member.ours or member.reserve) and (was is None or was.hidden or was.reserve):
            after.update(ROSTER, name, hidden=True)


def uncovers(before: State, after: State, *, by_sight: bool) -> bool:
    """Whether going to another state would lift fog, or show a hidden foe or a secret label, door or trap.

    Ground that the party would have had in sight counts only `by_sight`.
    """
    if scene(before).name != scene(after).name:
        return False
    members, labels = after.all(ROSTER), after.all(LABELS)
    for name, was in before.all(ROSTER).items():
        if was.hidden and name in members and not (members[name].hidden or members[name].ours):
            return True
    secret = [key for key, was in before.all(LABELS).items() if was.secret]
    if any(key in labels and not labels[key].secret for key in secret):
        return True
    doors, traps = after.all(DOORS), after.all(TRAPS)
    if any(was.secret and key in doors and not doors[key].secret for key, was in before.all(DOORS).items()):
        return True
    if any(was.status == "hidden" != traps.get(key, was).status for key, was in before.all(TRAPS).items()):
        return True
    if map_state.board(before).fog == "off" or (map_state.board(after).fog == "sight" and not by_sight):
        return False
    then, now = known(before), known(after)
    if now.explored is None or now.lit is None:
        return True
    return not (now.explored | now.lit) <= (then.explored or set()) | (then.lit or set())
