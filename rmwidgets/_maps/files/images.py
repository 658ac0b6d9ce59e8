"""Decoding, scaling and encoding pictures, within limits."""

import base64
import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps

from rmwidgets._maps.files.checks import Unreadable
from rmwidgets._maps.grid import Point

MAX_PIXELS = 175_000_000
"""Just under the size at which Pillow refuses a picture."""
MAX_LENGTH = 32_768
SHOWN_PIXELS = 40_000_000
SHOWN_LENGTH = 8192
PAPER = "#f3ead6"

Pixels = tuple[int, int]

_STRIP_ROWS = 128
_TOO_LARGE = f"the limit is {MAX_PIXELS // 10**6} megapixels and {MAX_LENGTH:,} pixels a side"


class WebImage(NamedTuple):
    """A picture that any browser can show, and the size of the one that it was made from."""

    data: bytes
    size: Pixels
    notes: tuple[str, ...] = ()


def suffix(data: bytes) -> str | None:
    """The picture's format according to its first bytes, or None if it is not a picture."""
    if data.startswith(b"\x89PNG"):
        return "png"
    if data.startswith(b"\xff\xd8\xff"):
        return "jpeg"
    return "webp" if data.startswith(b"RIFF") and data[8:12] == b"WEBP" else None


def data_url(image: bytes) -> str:
    return f"data:image/{suffix(image) or 'svg+xml'};base64,{base64.b64encode(image).decode()}"


def for_browser(data: bytes) -> WebImage:
    """Check a picture to its last pixel, and copy it only if a browser could not show it as it is."""
    # Only `verify` checks a PNG's checksums, and the picture must be opened again after it.
    with _open(data) as image:
        image.verify()
    with _open(data) as image:
        width, height = image.size
        share = min(1, SHOWN_LENGTH / max(width, height), (SHOWN_PIXELS / (width * height)) ** 0.5)
        # Browsers disagree about EXIF rotation, so a rotated picture is turned upright here.
        turn = image.getexif().get(ExifTags.Base.Orientation)
        if share == 1 and turn not in range(2, 9):
            image.draft(None, (1, 1))
            image.load()
            return WebImage(data, (width, height))
        ImageOps.exif_transpose(image, in_place=True)
        width, height = image.size
        copy = _resize(image, (max(1, int(width * share)), max(1, int(height * share))))
    note = f"The picture is {width}×{height} pixels, and is shown at {copy.width}×{copy.height}."
    return WebImage(jpeg(copy), (width, height), (note,) if share < 1 else ())


def fit_within(size: Point, longest: int) -> Pixels:
    """Scale a size down so that neither side is over `longest`."""
    share = min(1, longest / max(size))
    return max(1, round(size[0] * share)), max(1, round(size[1] * share))


@lru_cache(maxsize=4)
def scaled(data: bytes, longest: int) -> Image.Image:
    """The picture scaled down, upright and in RGB. The result is cached, so callers must not draw on it."""
    with _open(data) as image:
        ImageOps.exif_transpose(image, in_place=True)
        return _resize(image, fit_within(image.size, longest))


def square(data: bytes, side: int) -> Image.Image:
    """Crop a picture to a square. A tall one is cropped near the top, where a face is likely to be."""
    with _open(data) as image:
        image.draft(None, (4 * side, 4 * side))
        ImageOps.exif_transpose(image, in_place=True)
        cut = ImageOps.fit(_true_color(image), (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.2))
    cut.info.clear()
    return cut


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1 if image.width * image.height > 1_000_000 else 6)
    return file.getvalue()


def jpeg(image: Image.Image, quality: int = 88) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality, subsampling="4:4:4")
    return file.getvalue()


@contextmanager
def _open(data: bytes) -> Iterator[Image.Image]:
    """Open a picture. Pillow decodes lazily, so any error inside the block is blamed on the picture."""
    kind = suffix(data)
    if kind is None:
        raise Unreadable("the picture is not a PNG, JPEG or WebP")
    if kind == "png":
        data = _without_metadata(data)
    try:
        # Pillow warns of sizes that are checked here, and of flaws in metadata that is not used.
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=[kind]) as image:
            if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_LENGTH:
                raise Unreadable(f"the picture is too large, at {image.width}×{image.height}; {_TOO_LARGE}")
            yield image
    except Unreadable:
        raise
    except Image.DecompressionBombError:
        raise Unreadable(f"the picture is too large; {_TOO_LARGE}") from None
    except MemoryError:
        raise Unreadable("the picture is too large for this computer's memory") from None
    except Exception as error:  # Pillow's decoders raise half a dozen unrelated kinds.
        raise Unreadable("the picture is damaged or cut short") from error


def _without_metadata(png: bytes) -> bytes:
    """Pillow refuses a PNG whose texts or color profile unpack to over 1 MB, and neither is used here."""
    view, kept = memoryview(png), []
    start, at = 0, 8
    while at + 12 <= len(png) and png[at + 4 : at + 8].isalpha():
        end = at + 12 + int.from_bytes(view[at : at + 4])
        if png[at + 4 : at + 8] in (b"tEXt", b"zTXt", b"iTXt", b"iCCP"):
            kept.append(view[start:at])
            start = end
        at = end
    return b"".join([*kept, view[start:]]) if kept else png


def _true_color(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Sixteen bits of gray, which converting would clip.
        image = image.point(lambda level: level / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _resize(image: Image.Image, size: Pixels) -> Image.Image:
    """Resize onto a paper background, a strip at a time, so that a huge picture is never in memory twice."""
    paper, step = Image.new("RGB", size, PAPER), image.height / size[1]
    for top in range(0, size[1], _STRIP_ROWS):
        rows = min(_STRIP_ROWS, size[1] - top)
        start, end = top * step, min((top + rows) * step, image.height)
        strip = _true_color(image.crop((0, int(start), image.width, math.ceil(end))))
        box = (0, start % 1, image.width, end - int(start))
        # With this filter alone, a pixel takes nothing from beyond its own edges. Fog depends on that.
        strip = strip.resize((size[0], rows), Image.Resampling.BOX, box)
        paper.paste(strip, (0, top), strip if strip.mode == "RGBA" else None)
    return paper
