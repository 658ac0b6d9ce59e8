"""A request names an action and gives its arguments. It is stored in the journal."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

Action = Callable[..., None]


class Request(Struct, frozen=True, omit_defaults=True):
    """An action, its arguments, and the modifiers that the GM has overridden, by label.

    `secret` is the GM's word on whether the players are told. Without it, the action decides.
    """

    do: str
    args: dict[str, Any] = {}
    override: dict[str, int] = {}
    secret: bool | None = None

    def with_secret(self, secret: bool | None) -> "Request":
        """Notes and labels take the GM's word as an argument, since they keep it."""
        if secret is None:
            return self
        if self.do in ("note", "label"):
            return msgspec.structs.replace(self, args=self.args | {"secret": secret})
        return msgspec.structs.replace(self, secret=secret)


@cache
def arguments(action: Action) -> type[Struct]:
    """An action's keyword arguments as a struct, so that cells and clicks are checked alike."""
    keywords = [p for p in inspect.signature(action).parameters.values() if p.kind is p.KEYWORD_ONLY]
    fields = [
        (p.name, p.annotation, msgspec.NODEFAULT if p.default is p.empty else p.default) for p in keywords
    ]
    return msgspec.defstruct(action.__name__, fields, kw_only=True)
