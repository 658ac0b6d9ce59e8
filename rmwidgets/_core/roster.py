"""Who is in the game, on which side, and by what names a GM can call them."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from rmwidgets._core.caching import cached
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, fold, unknown
from rmwidgets._core.state import Part, State

PARTY = "party"
MAX_COMBATANTS = 1000


class Member(Struct, frozen=True, omit_defaults=True):
    """A combatant's place in the game. `seat` is its order of arrival; a `player` rolls real dice."""

    seat: int
    side: str
    player: bool = False
    hidden: bool = False
    group: str = ""
    reserve: bool = False
    prepped: int = 0  # A checksum of the numbers that prep last gave it.

    @property
    def ours(self) -> bool:
        """Whether it is of the party, which travels together and whose eyes are the players'."""
        return self.player or fold(self.side) == PARTY


ROSTER = Part("figure", Member, travels=True)
PORTRAITS = Part("portrait", str, "", travels=True)


def everyone_in(state: State) -> list[str]:
    """Everyone, reserves included, in order of arrival."""
    members = state.all(ROSTER)
    return sorted(members, key=lambda name: members[name].seat)


@cached(ROSTER)
def present(state: State) -> tuple[str, ...]:
    """Everyone but the reserves, in order of arrival."""
    members = state.all(ROSTER)
    return tuple(name for name in everyone_in(state) if not members[name].reserve)


def bands(state: State) -> list[str]:
    """The sides and groups of those who are present."""
    members = [state[ROSTER, name] for name in present(state)]
    return list(dict.fromkeys([f.side for f in members] + [f.group for f in members if f.group]))


def called(state: State, who: Sequence[str]) -> list[str]:
    """The combatants meant by names, sides, groups, "all", or "Orc" for Orc 1, Orc 2 and so on."""
    if not who:
        raise RulesError("Say who: a name, a side, a group or 'all'.")
    members = state.all(ROSTER)
    names: list[str] = []
    for given in who:
        if name := find(given, members):
            names.append(name)
            continue
        matching = [name for name in present(state) if fold(given) in map(fold, _titles(name, members[name]))]
        if not matching:
            raise unknown(given, [*members, *bands(state)], "combatant, side or group")
        names += matching
    return list(dict.fromkeys(names))


def _titles(name: str, member: Member) -> Iterable[str]:
    return filter(None, ("all", member.side, member.group, name.rstrip("0123456789")))


def reveal(state: State, name: str) -> None:
    if state[ROSTER, name].hidden:
        state.update(ROSTER, name, hidden=False)
