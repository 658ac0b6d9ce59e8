"""Pictures made from a map: for the players' screen, for logs, and for a token's face."""

import base64
from collections.abc import Collection, Sequence
from pathlib import Path

from PIL import Image

from rmwidgets._core.board import Plan
from rmwidgets._core.grid import Hex
from rmwidgets._maps import images, raster
from rmwidgets._maps.ground import Sheet
from rmwidgets._maps.reading import contents, naming
from rmwidgets._maps.tokens import Marker, draw_token

__all__ = ["Marker", "data_url", "portrait", "still", "veiled"]

_PORTRAIT = 96


def data_url(image: bytes) -> str:
    return f"data:image/{images.suffix(image)};base64,{base64.b64encode(image).decode()}"


def portrait(path: Path) -> str:
    """A small square picture, as a `data:` address."""
    with naming(path):
        face = images.square(contents(path), _PORTRAIT)
    return data_url(images.png(face) if face.mode == "RGBA" else images.jpeg(face))


def veiled(plan: Plan, picture: bytes, seen: Collection[Hex] | None, longest: int = 2048) -> bytes:
    """The picture for the players, with black in place of what they have not seen. None means no fog."""
    image = images.scaled(picture, longest)
    if seen is None:
        return images.jpeg(image)
    image = image.copy()
    image.paste("black", mask=raster.fog(plan.grid, plan.board.size or plan.grid.extent, image.size, seen))
    return images.png(image)


def still(
    plan: Plan,
    picture: bytes | None,
    markers: Sequence[Marker] = (),
    *,
    seen: Collection[Hex] | None = None,
    secrets: bool = True,
    longest: int = 900,
) -> bytes:
    """The map as a PNG or JPEG. With `seen`, other hexes are black and what stands on them is left out."""
    size = plan.board.size or plan.grid.extent
    if picture:
        ground = images.scaled(picture, longest)
    else:
        ground = Image.new("RGB", images.within(size, longest), images.PAPER)
    sheet = Sheet(plan, size, ground, on_picture=bool(picture))
    sheet.draw_ground()
    if seen is not None:
        sheet.black_out(raster.fog(plan.grid, size, ground.size, seen))
    for label in plan.labels.values():
        if (secrets or not label.secret) and (seen is None or plan.grid.hex_at(label.at) in seen):
            sheet.draw_label(label)
    # The fallen lie under the living, and the small stand in front of the large.
    for marker in sorted(markers, key=lambda marker: (not marker.down, -marker.size)):
        if seen is None or marker.hex in seen:
            draw_token(sheet, marker)
    return images.jpeg(sheet.finished()) if picture and seen is None else images.png(sheet.finished())
