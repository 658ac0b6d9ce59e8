"""What effects and gear ask of a system, about one combatant."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import ClassVar, Literal, NamedTuple

from rmwidgets._core.clauses import Clause
from rmwidgets._core.modifiers import Bonus, total
from rmwidgets._core.names import fold
from rmwidgets._core.requests import Request
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.steps import Play
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._maps import bodies
from rmwidgets._maps.light import SENSES, Senses
from rmwidgets._systems.shared.effects.ongoing import ONGOING, VEILED, Family, Influences, Ongoing, influences
from rmwidgets._systems.shared.things import Thing
from rmwidgets._tables.conditions import condition_named, immunity_named


class Attempt(NamedTuple):
    """`margin` is by how much a roll beat what it needed. A failure's is below 0."""

    margin: int
    blunder: bool = False

    @property
    def passed(self) -> bool:
        return self.margin >= 0


class Subject(ABC):
    """A combatant to whom something is done, in the course of one action."""

    FAMILY: ClassVar[Family]
    IN_THE_DARK: ClassVar[int]
    """The modifier to a task that needs light."""

    def __init__(self, play: Play, name: str) -> None:
        self.play, self.name = play, name

    @property
    def effects(self) -> tuple[Ongoing, ...]:
        return self.play.state[ONGOING, self.name]

    @effects.setter
    def effects(self, effects: tuple[Ongoing, ...]) -> None:
        with self.watching():
            self.play.state.put(ONGOING, self.name, effects)
        self._veil()
        self.update_senses()

    def update_senses(self) -> None:
        state, now = self.play.state, self.influences
        sheet = state[self.play.rules.sheets, self.name]
        inborn = _night_vision_of(sheet.race) if sheet.night_vision is None else sheet.night_vision
        senses = Senses(total(now.to("light")), max(inborn, total(now.to("night vision"))))
        if senses != state[SENSES, self.name]:
            state.put(SENSES, self.name, senses)

    def _veil(self) -> None:
        """An invisible foe is hidden from the players. One who was hidden anyway stays so afterwards."""
        state, invisible = self.play.state, "invisible" in self.influences.flags
        member = state.all(ROSTER).get(self.name)
        if member and invisible and not (member.ours or member.hidden or state[VEILED, self.name]):
            state.update(ROSTER, self.name, hidden=True)
            state.put(VEILED, self.name, True)
        elif not invisible and state[VEILED, self.name]:
            state.update(ROSTER, self.name, hidden=False)
            state.put(VEILED, self.name, False)

    @property
    def influences(self) -> Influences:
        return influences(self.effects, self.FAMILY)

    def is_immune(self, what: str) -> bool:
        sheet = self.play.state[self.play.rules.sheets, self.name]
        return bool(what) and is_among(what, (*sheet.immune, *self.influences.immune))

    @property
    @abstractmethod
    def alive(self) -> bool: ...

    @property
    @abstractmethod
    def can_concentrate(self) -> bool: ...

    @property
    @abstractmethod
    def is_stunned(self) -> bool: ...

    @property
    @abstractmethod
    def has_hands(self) -> bool:
        """Whether it can open a door or give up a weapon, as a beast cannot."""

    @property
    @abstractmethod
    def pace(self) -> float:
        """The feet that it walks in a round."""

    @abstractmethod
    def under(self, effect: str) -> bool:
        """Whether it has this named effect or flag."""

    @abstractmethod
    def skill(self, name: str) -> Bonus | None:
        """Its bonus in a skill or in "strength", as it now is. None if the skill is not on its sheet."""

    @abstractmethod
    def attempt(self, bonus: Bonus, key: str, label: str) -> Attempt:
        """Roll behind the GM's screen."""

    @property
    @abstractmethod
    def level(self) -> int: ...

    @property
    @abstractmethod
    def late(self) -> bool:
        """Whether so much of its round is spent that a duration starts with the next."""

    @property
    @abstractmethod
    def hits_taken(self) -> int: ...

    @property
    @abstractmethod
    def attack_tables(self) -> dict[str, str]:
        """For each of its attacks, the kind of weapon that it is made with."""

    @property
    def in_fight(self) -> bool:
        """Whether a foe that it knows of is standing."""
        state = self.play.state
        return any(self.play.rules.status(state, foe).conscious for foe in bodies.foes(state, self.name))

    @abstractmethod
    def watching(self) -> AbstractContextManager[object]:
        """Say on the card if what is done within makes it drop or come round."""

    @abstractmethod
    def resist(self, kind: str, level: int, key: str) -> int | None:
        """Roll to resist. Returns the margin of failure, or None if it resists."""

    @abstractmethod
    def undergo(self, clause: Clause, amount: int | None, key: str, effect: Ongoing) -> None:
        """Take a clause of harm or healing. An `amount` of None is all there is."""

    @abstractmethod
    def knows_attack(self, name: str) -> bool:
        """Whether a hazard can attack as this."""

    @abstractmethod
    def end_named(self, name: str) -> bool:
        """End a named effect that the system keeps itself, such as "prone". Returns whether it had one."""

    @abstractmethod
    def spend_action(self) -> None:
        """Take the time that using a thing needs, if a fight is on."""

    def cast_from(self, spell: str, targets: tuple[str, ...]) -> None:
        """Cast the spell that a thing holds."""
        self.play.also(
            Request("cast", {"caster": self.name, "spell": spell, "target": targets, "item": True})
        )

    def as_wielded(self, item: str, thing: Thing) -> Thing:
        """A weapon with whatever its attack on a stat line says of it, so that a magic sword stays magic."""
        return thing

    def learn_from(self, skill: str) -> None:
        """Gain whatever a success in a skill brings at once. Only RuneQuest has anything."""
        return

    def attune(self, skill: str) -> bool:
        """Try to master a thing that holds a spell. Only RMSS calls for a roll."""
        return True

    @abstractmethod
    def clear_things(self, field: Literal["looks", "curse"]) -> dict[str, str]:
        """Take the disguise or the curse off all its things. Returns what each had."""

    @abstractmethod
    def learn_spells(self) -> None:
        """Look up the spells that its sheet only names."""


@lru_cache(maxsize=256)
def _night_vision_of(race: str) -> int:
    said = re.findall(r"[\w-]+", race.casefold())
    rows = builtin_csv("exploring/night-vision")
    fitting = [
        (len(word), int(row["feet"])) for row in rows for word in row["words"].split("; ") if word in said
    ]
    return max(fitting, default=(0, 0))[1]


def is_among(ailment: str, immunities: Iterable[str]) -> bool:
    return _ailment(ailment) in map(_ailment, immunities)


def _ailment(name: str) -> str:
    """The same for "sleep" and "asleep", or for "fire" and "heat"."""
    condition = condition_named(name)
    return fold(condition.name if condition else immunity_named(name))


def subject(play: Play, name: str) -> Subject:
    found: Subject = play.rules.subject(play, name)
    return found
