"""What full characters add to the RMSS ruleset."""

from typing import Any

from rmwidgets._core.ruleset import Characters
from rmwidgets._core.state import Part
from rmwidgets._core.steps import Action

PARTS: tuple[Part[Any], ...] = ()
ACTIONS: dict[str, Action] = {}
CHARACTERS: Characters | None = None
