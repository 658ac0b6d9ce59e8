"""Who is in the game, on which side, and by what names a GM can call them."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from rmwidgets._core.caching import cached
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find, fold, unknown
from rmwidgets._core.state import Part, State

PARTY = "party"
MAX_COMBATANTS = 1000


Stance = Literal["", "dormant", "neutral", "surrendered", "fled"]
"""Why a combatant is out of the order of play. It is blank for one who takes part."""


class Member(Struct, frozen=True, omit_defaults=True):
    """A combatant's place in the game. `seat` is its order of arrival; a `player` rolls real dice."""

    seat: int
    side: str
    player: bool = False
    hidden: bool = False
    group: str = ""
    reserve: bool = False
    prepped: int = 0  # A checksum of the numbers that prep last gave it.
    stance: Stance = ""
    rides: str = ""
    formerly: tuple[str, ...] = ()  # A foe's earlier names, which would give it away as well.

    @property
    def ours(self) -> bool:
        """Whether it is of the party, which travels together and whose eyes are the players'."""
        return self.player or fold(self.side) == PARTY

    @property
    def peaceful(self) -> bool:
        """Whether it would take a ruling to attack it."""
        return self.stance not in ("", "dormant")

    @property
    def at_peace(self) -> str:
        """Why, as in "has surrendered"."""
        return "is neutral" if self.stance == "neutral" else f"has {self.stance}"

    def opposes(self, other: "Member") -> bool:
        return self.side != other.side and not (self.stance or other.stance)


ROSTER = Part("figure", Member, travels=True)
WITHDRAWN = Part("withdrawn", bool, False)
"""Who has surrendered, fled or come to terms in the latest fight."""
PORTRAITS = Part("portrait", str, "", travels=True)
SHOWN_PICTURE = Part("shown picture", str, "", personal=False, read_by=("start", "move", "attack"))
"""The stored name of the picture that the players' screen has in place of the map."""


def everyone_in(state: State) -> list[str]:
    """Everyone, reserves included, in order of arrival."""
    members = state.all(ROSTER)
    return sorted(members, key=lambda name: members[name].seat)


@cached(ROSTER)
def present(state: State) -> tuple[str, ...]:
    """Everyone but the reserves and the foes who have fled, in order of arrival."""
    members = state.all(ROSTER)

    def is_here(member: Member) -> bool:
        return not member.reserve and (member.stance != "fled" or member.ours)

    return tuple(name for name in everyone_in(state) if is_here(members[name]))


@cached(ROSTER)
def party(state: State) -> tuple[str, ...]:
    members = state.all(ROSTER)
    return tuple(name for name in present(state) if members[name].ours)


@cached(ROSTER)
def dormant(state: State) -> tuple[str, ...]:
    members = state.all(ROSTER)
    return tuple(name for name in present(state) if members[name].stance == "dormant")


@cached(ROSTER)
def riders(state: State) -> dict[str, str]:
    """Each rider's name, by that of its mount."""
    members, here = state.all(ROSTER), present(state)
    return {mount: name for name in here if (mount := members[name].rides) and mount in here}


@cached(ROSTER)
def in_play(state: State) -> tuple[str, ...]:
    """Those who are in the order of play. A mount acts with its rider."""
    members, ridden = state.all(ROSTER), riders(state)
    return tuple(name for name in present(state) if not members[name].stance and name not in ridden)


def adventurers(state: State) -> list[str]:
    """The party without its mounts and those who are only along with it."""
    return [
        name for name in party(state) if state[ROSTER, name].stance != "neutral" and name not in riders(state)
    ]


def mount_of(state: State, name: str) -> str:
    """What a combatant rides, or a blank."""
    mount = state[ROSTER, name].rides
    return mount if mount and riders(state).get(mount) == name else ""


def bands(state: State) -> list[str]:
    """The sides and groups of those who are present."""
    members = [state[ROSTER, name] for name in present(state)]
    return list(dict.fromkeys([f.side for f in members] + [f.group for f in members if f.group]))


def called(state: State, who: Sequence[str]) -> list[str]:
    """The combatants meant by names, sides, groups, "all", or "Orc" for Orc 1, Orc 2 and so on.

    The dormant are meant only by a word that fits nobody else.
    """
    if not who:
        raise RulesError("Say who: a name, a side, a group or 'all'.")
    members = state.all(ROSTER)
    names: list[str] = []
    for given in who:
        if name := find(given, members):
            names.append(name)
            continue
        matching = [name for name in titled(state, given) if name in present(state)]
        if not matching:
            raise unknown(given, [*members, *bands(state)], "combatant, side or group")
        names += [name for name in matching if members[name].stance != "dormant"] or matching
    return list(dict.fromkeys(names))


def titled(state: State, title: str) -> list[str]:
    """All but the reserves who are of that side, group or kind."""
    members = state.all(ROSTER)
    names = (name for name in everyone_in(state) if not members[name].reserve)
    return [name for name in names if fold(title) in map(fold, _titles(name, members[name]))]


def _titles(name: str, member: Member) -> Iterable[str]:
    return filter(None, ("all", member.side, member.group, name.rstrip("0123456789")))


def reveal(state: State, name: str) -> None:
    if state[ROSTER, name].hidden:
        state.update(ROSTER, name, hidden=False)
