"""Portraits, and pictures for the players, from a file or as a page sends them."""

import base64
import binascii
from typing import Any

from msgspec import Struct

from rmwidgets._core.errors import RulesError
from rmwidgets._core.validation import check
from rmwidgets._engine.engine import Engine
from rmwidgets._files.writing import digest
from rmwidgets._maps.files import images
from rmwidgets._maps.files.checks import Unreadable
from rmwidgets._maps.pictures import rendering

_LONGEST = 1920


class _Upload(Struct):
    data: str = ""
    name: str = ""


def keep(engine: Engine, picture: bytes) -> str:
    """Give the game a copy of a picture, without whatever else its file held. Returns the copy's name."""
    copy = images.jpeg(images.scaled(picture, _LONGEST))
    engine.add_picture(name := f"maps/{digest(copy)}.jpeg", copy)
    return name


def uploaded(engine: Engine, do: str, args: dict[str, Any]) -> dict[str, Any]:
    """The arguments of `portrait` or `show_picture`, from base64. With none, the picture is taken away."""
    given = check(args, _Upload, "picture")
    try:
        data = base64.b64decode(given.data, validate=True)
        if do == "portrait":
            return {"name": given.name, "picture": rendering.portrait_from(data) if data else ""}
        return {"picture": keep(engine, data) if data else ""}
    except (binascii.Error, Unreadable) as cause:
        raise RulesError(f"Cannot use that file: {cause}.") from None
