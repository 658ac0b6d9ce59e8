"""A combatant on its way from prep into a game, and the name that it gets there."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import fold
from rmwidgets._core.roster import MAX_COMBATANTS, Stance
from rmwidgets._core.state import Part
from rmwidgets._core.validation import Name, Words
from rmwidgets._maps.grid import Hex


class Recruit(Struct, frozen=True, omit_defaults=True):
    """A combatant on its way from prep into a game. A `numbered` one takes the next free number."""

    name: Name
    numbers: dict[str, Any]
    system: str
    side: Name
    numbered: bool = False
    near: str | Hex | None = None
    facing: str | int | None = None
    player: bool | None = None
    hidden: bool = False
    group: Words = ""
    reserve: bool = False
    orders: dict[str, Any] = {}
    portrait: Annotated[str, Meta(pattern="^(data:image/|$)")] = ""
    record: dict[str, Any] | None = None
    saved_as: str | None = None  # For one from a file: the version that it was saved as, if it says.
    forebears: tuple[dict[str, Any], ...] = ()  # Its earlier records in prep.
    idle: bool = False
    dormant: bool = False
    neutral: bool = False
    rides: Words = ""
    height: Annotated[float, Meta(ge=0, le=100_000)] = 0
    flying: bool = False

    @property
    def stance(self) -> Stance:
        return "neutral" if self.neutral else "dormant" if self.dormant else ""


class Wanderer(Struct, frozen=True, omit_defaults=True):
    """A row of the GM's own table of what is met on the road. With no `habitats`, it is met anywhere."""

    recruit: Recruit
    habitats: tuple[Name, ...] = ()
    number: Name = "1"
    weight: Annotated[int, Meta(ge=1, le=100)] = 1


WANDERERS = Part("wanderers", tuple[Wanderer, ...], (), personal=False, read_by=("travel",))


def with_unique_names(
    recruits: Iterable[Recruit], taken: Iterable[str], retired: Iterable[str] = ()
) -> list[Recruit]:
    """Recruits under names of their own. Nobody is renumbered, and no number is given out twice."""
    names, used = set(map(fold, taken)), set(map(fold, retired))
    named = []
    for recruit in recruits:
        name = recruit.name
        if recruit.numbered:
            numbered = (f"{recruit.name} {n}" for n in count(1))
            name = next(each for each in numbered if fold(each) not in names and fold(each) not in used)
        if fold(name) in names:
            raise RulesError(
                f"{name} is here already. For a look-alike, multiply: orc * 1 takes the next number."
            )
        if len(names) >= MAX_COMBATANTS:
            raise RulesError(f"An encounter holds at most {MAX_COMBATANTS} combatants.")
        names.add(fold(name))
        named.append(replace(recruit, name=name, numbered=False))
    return named
