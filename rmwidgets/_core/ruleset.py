"""What a game asks of a system. Nothing above this knows one system from another."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from rmwidgets._core.errors import RulesError
from rmwidgets._core.forms import Form, Schedule, Section, Situation, Status
from rmwidgets._core.library import Library
from rmwidgets._core.lists import Lists
from rmwidgets._core.modifiers import Bonus
from rmwidgets._core.names import fold
from rmwidgets._core.past_entries import Earning, Moment
from rmwidgets._core.requests import Action, Request
from rmwidgets._core.state import Part, State
from rmwidgets._core.tactics import AutoPlayer


@dataclass(frozen=True)
class Switch:
    """A rule that a table may play with or without."""

    name: str
    default: bool
    meaning: str

    def on(self, state: State) -> bool:
        return state.switches.get(self.name, self.default)


def switches_in(module: Mapping[str, object]) -> tuple[Switch, ...]:
    return tuple(each for each in module.values() if isinstance(each, Switch))


@dataclass(frozen=True)
class Page:
    """A tab of a full character's sheet. One that only serves to build the character is not `printed`."""

    title: str
    sections: Callable[[State, Library, str], tuple[Section, ...]]
    printed: bool = True


@dataclass(frozen=True)
class Characters:
    """How a system keeps full characters. Each has a record in `part`, from which its stat line follows."""

    part: Part[Any]
    pages: tuple[Page, ...]

    read: Callable[[str, Mapping[str, Any]], Any]
    """A record from a name and the fields as a GM typed them, or as a record was stored."""
    npc: Callable[[str, Mapping[str, Any], Random], Any]
    """A complete record from a name and a few wishes."""
    numbers: Callable[[Any], dict[str, Any]]
    """A record's stat line."""
    totals: Callable[[Any], dict[str, int]]
    """The totals whose changes are worth a mention, the most important first."""
    explain: Callable[[Any, str], tuple[str, Bonus, int]]
    """Any total by name: its proper spelling, its arithmetic and its value."""
    objections: Callable[[Any], list[str]]
    """The rules that a record breaks."""
    files: Mapping[str, Callable[[str], Any]] = field(default_factory=dict)
    """The fields that may be given as a path, and how each is read. `read` itself opens no file."""

    def with_files(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        """The fields, with what the files that they name hold."""
        readers = {
            key: self.files.get(fold(key)) for key, path in fields.items() if path and isinstance(path, str)
        }
        return {**fields, **{key: read(fields[key]) for key, read in readers.items() if read}}


@dataclass(frozen=True)
class Campaign:
    """How a system counts what outlasts a fight."""

    round_seconds: int = 10
    sources: tuple[str, ...] = ()
    """What experience is earned for. With none, the system does not total it from the log."""
    earnings: Callable[[list[Moment], int, Mapping[str, Any]], list[Earning]] | None = None
    """What these events have earned after an entry's number, under the GM's rulings."""
    standing: Callable[[State, str], dict[str, int]] | None = None
    """A character's level and experience."""


@dataclass(frozen=True)
class Roles:
    """Which of a system's actions the engine and the views treat specially, so that they need name none."""

    harm: tuple[str, ...] = ()
    """They hurt a target, and nobody attacks."""
    deeds: tuple[str, ...] = ()
    """The recap gives their cards' summaries, when they concern nobody but the party."""
    advancement: tuple[str, ...] = ()
    """Likewise, but the recap gives only their titles."""
    long: tuple[str, ...] = ()
    """They take hours, and so wait until the roller has finished."""
    aid: tuple[str, ...] = ()
    """They are offered after a fight, for whoever is bleeding or dying."""
    afterwards: tuple[str, ...] = ()
    """They are offered after a fight, in this order."""
    table_roll: str = ""
    """It rolls on any worded table."""


@dataclass(frozen=True)
class Ruleset:
    """A system of rules. Its functions take the state, then the tables, then a combatant's name."""

    name: str
    unit: str
    hex_size: float
    switches: tuple[Switch, ...]
    sheets: Part[Any]
    standing_orders: Part[Any]
    parts: tuple[Part[Any], ...]
    actions: Mapping[str, Action]

    validate: Callable[[str, Mapping[str, Any]], Any]
    """A sheet from a combatant's name and numbers."""
    join: Action
    """Given the play and a newcomer's name, fit it into the round under way."""
    lacks: Callable[[Any, Library], list[str]]
    """What a sheet will want that the tables do not have."""
    schedule: Callable[[State], Schedule]
    suggest: Callable[[State, Library], Request]
    """What Enter does next."""
    status: Callable[[State, str], Status]
    numbers: Callable[[State, str], dict[str, Any]]
    """The attributes of `game[name]`, which are also the roster's columns."""
    sheet: Callable[[State, Library, str], tuple[Section, ...]]
    orders: Callable[[State, str], Form]
    options: Callable[[State, str, str], tuple[Form, ...]]
    """The actions on offer to a combatant and its target, either of which may be blank."""
    stride: Callable[[State, str, list[float]], list[tuple[str, bool]]]
    """What a move of each distance would cost, in words, and whether the rules allow it."""
    auto_player: AutoPlayer
    roles: Roles
    subject: Callable[..., Any]
    """Given the play and a name, the `Subject` through which effects and gear act on that combatant."""
    spells_of: Callable[[Any, Lists], Mapping[str, Any]]
    """All of a sheet's spells, those that it only names included."""
    settle: Callable[[Any], None]
    """Given the play, do what follows from any action, such as a stunned flyer's fall."""
    situation: Callable[["Ruleset", State, Library], Situation]
    """What the party is doing, and what the map offers it."""
    map_options: Callable[["Ruleset", State, str], Iterable[Form]]
    """The actions that the map adds to a combatant's `options`."""
    forget_secrets: Callable[[State, str], None]
    """On a draft, take from a combatant what its player does not know of, so that no sum shows it."""
    hits_per_point: int = 1
    """How many of the hits in a built-in herb or poison make one of this system's."""
    characters: Characters | None = None
    cousins: tuple[str, ...] = ()
    """Other systems whose stat lines it takes as they are."""
    bestiary: str = "rmss"
    """The file of its creatures."""
    campaign: Campaign = Campaign()

    def stands(self, state: State, name: str) -> bool:
        """Whether a combatant is conscious. This is much quicker than `status`."""
        return self.auto_player.hits_left(state, name) is not None

    def record(self, state: State, name: str) -> Any:
        """A full character's record, or None for a bare stat line."""
        return self.characters and state.all(self.characters.part).get(name)

    def action(self, name: str) -> Action:
        if name not in self.actions:
            raise RulesError(f"The {self.name} system has no {name!r}.")
        return self.actions[name]


def named(*actions: Action) -> dict[str, Action]:
    """Actions by the names of their functions."""
    return {action.__name__.rstrip("_"): action for action in actions}
