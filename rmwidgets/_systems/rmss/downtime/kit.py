"""What the days between fights add to the RMSS ruleset."""

from typing import Any

from rmwidgets._core.forms import Form, Section
from rmwidgets._core.ruleset import Switch
from rmwidgets._core.state import Part, State
from rmwidgets._core.steps import Action
from rmwidgets._systems.clock import CLOCK

SWITCHES: tuple[Switch, ...] = ()
PARTS: tuple[Part[Any], ...] = (CLOCK,)
ACTIONS: dict[str, Action] = {}


def options(state: State, name: str) -> tuple[Form, ...]:
    return ()


def sections(state: State, name: str) -> tuple[Section, ...]:
    return ()
