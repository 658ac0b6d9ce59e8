"""What the RMSS and Arms Law rulesets have in common."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rmwidgets._core.forms import Form, Situation
from rmwidgets._core.library import Library
from rmwidgets._core.lists import Lists
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import Part, State
from rmwidgets._systems.rolemaster import spell_effects, status
from rmwidgets._systems.rolemaster.attack_sequence import FOLLOW_UPS
from rmwidgets._systems.rolemaster.fighter import HEX_FEET, BaseFighter
from rmwidgets._systems.rolemaster.health import HEALTH
from rmwidgets._systems.rolemaster.martial_arts import FLURRIES
from rmwidgets._systems.rolemaster.sheet import SHEETS, Sheet, validate
from rmwidgets._systems.rolemaster.spellbook import BONUS_ITEM, SPELLBOOK, spells_of
from rmwidgets._systems.rolemaster.subject import RolemasterSubject
from rmwidgets._systems.shared.exploring import hooks
from rmwidgets._systems.shared.situation import map_options, situation

PARTS: tuple[Part[Any], ...] = (SHEETS, HEALTH, FLURRIES, FOLLOW_UPS, SPELLBOOK, BONUS_ITEM)


@dataclass(frozen=True, kw_only=True)
class Rolemaster(Ruleset):
    """A ruleset that can use the actions of this package. `view` is its `Fighter` class."""

    view: Callable[[State, str], BaseFighter]
    unit: str = "ft"
    hex_size: float = HEX_FEET
    sheets: Part[Any] = SHEETS
    validate: Callable[[str, Mapping[str, Any]], Sheet] = validate
    lacks: Callable[[Sheet, Library], list[str]] = spell_effects.missing_tables
    subject: Callable[..., Any] = RolemasterSubject
    spells_of: Callable[[Sheet, Lists], Mapping[str, Any]] = spells_of
    settle: Callable[[Any], None] = hooks.settle
    situation: Callable[[Ruleset, State, Library], Situation] = situation
    map_options: Callable[[Ruleset, State, str], Iterable[Form]] = map_options
    forget_secrets: Callable[[State, str], None] = status.forget_secrets
