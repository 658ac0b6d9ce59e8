"""Drawing what lies under the tokens: terrain, grid, walls, doors and labels."""

import math
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from rmwidgets._maps.grid import Hex, Point, label
from rmwidgets._maps.layers import Door, Label, Plan, Terrain, terrains
from rmwidgets._maps.pictures import raster

OVERSAMPLE = 2
"""Pillow draws jagged edges, so everything is drawn this much larger and then reduced."""
INK = "#2a2118"

_DOORS = {"a window": "#bfe8ff", "secret": "#b48ae8", "locked": "#ff7a66", "stuck": "#ffb020"}
_LOOKALIKES = str.maketrans(
    dict(zip("–—−×øØðÐłŁ", "---xoOdDlL", strict=True)) | {"ß": "ss", "æ": "ae", "Æ": "Ae"}
)

# Pillow's font has none of the terrains' signs, so each is a few strokes in a square from -1 to 1.
_WAVE = [(n / 4, -0.25 * math.sin(n * math.pi / 4)) for n in range(-4, 5)]
_SIGNS: dict[str, list[list[Point]]] = {
    "∴": [[(x - 0.15, y), (x + 0.15, y)] for x, y in ((0, -0.5), (-0.6, 0.5), (0.6, 0.5))],
    "″": [[(-0.4, 0.6), (-0.8, -0.3)], [(0, 0.6), (0, -0.7)], [(0.4, 0.6), (0.8, -0.3)]],
    "♣": [[(0, 1.1), (0, 0.5), (-0.7, 0.5), (0, -1.1), (0.7, 0.5), (0, 0.5)]],
    "▵": [[(x - 0.35, y), (x, y - 0.6), (x + 0.35, y), (x - 0.35, y)] for x, y in ((-0.5, 0.7), (0.5, 0.1))],
    "∼": [_WAVE],
    "≈": [[(x, y + down) for x, y in _WAVE] for down in (-0.4, 0.4)],
    "▽": [[(-0.8, -0.6), (0.8, -0.6), (0, 0.8), (-0.8, -0.6)]],
    "▲": [[(-1, 0.7), (-0.3, -0.8), (0.2, 0.2), (0.5, -0.2), (1, 0.7), (-1, 0.7)]],
    "∩": [[(0.8 * math.cos(n * math.pi / 8), 0.5 - math.sin(n * math.pi / 8)) for n in range(9)]],
    "∗": [[(-x, -y), (x, y)] for x, y in ((0, 0.7), (0.6, 0.35), (0.6, -0.35))],
    "⌂": [[(-0.7, 0.7), (-0.7, -0.1), (0, -0.8), (0.7, -0.1), (0.7, 0.7), (-0.7, 0.7)]],
    "": [[(-0.9, 0), (-0.3, 0)], [(0.3, 0), (0.9, 0)]],
}


class Painter:
    """Draws on a map's picture. `width` is the width of a hex in the pixels of `image`."""

    def __init__(self, plan: Plan, size: Point, ground: Image.Image, *, on_picture: bool) -> None:
        self.plan, self.grid, self.size, self.on_picture = plan, plan.grid, size, on_picture
        self.image = _enlarged(ground)
        self.pen = ImageDraw.Draw(self.image, "RGBA")
        self.zoom = self.image.width / size[0], self.image.height / size[1]
        self.width = min(max(self.grid.pitch) * self.zoom[0], max(self.image.size))

    def at(self, point: Point) -> Point:
        return point[0] * self.zoom[0], point[1] * self.zoom[1]

    def write(self, text: str, at: Point, height: float, color: str, *, bold: bool = False) -> None:
        font = _font(round(height))
        self.pen.text(at, _without_accents(text), color, font, "mm", stroke_width=bold * height / 50)

    def length(self, text: str, height: float) -> float:
        return _font(round(height)).getlength(_without_accents(text))

    def line(self, points: Iterable[Point], color: str, width: float) -> None:
        self.pen.line(list(points), color, max(1, round(width)), "curve")

    def black_out(self, mask: Image.Image) -> None:
        self.image.paste("black", mask=_enlarged(mask))

    def finished(self) -> Image.Image:
        return self.image.reduce(OVERSAMPLE)

    def draw_ground(self) -> None:
        """Detail is left out where hexes are too small to show it, which also keeps a huge map quick."""
        board = self.plan.board
        if self.plan.terrain:
            self._tint_terrain()
        if board.show_grid and self.width >= 6 * OVERSAMPLE:
            self._draw_grid()
        if self.width >= 10 * OVERSAMPLE:
            for place, terrain in self._terrain():
                self._draw_sign(place, terrain)
        if board.show_labels and self.width >= 26 * OVERSAMPLE:
            self._number_hexes()
        self._draw_walls()
        for door in self.plan.doors.values():
            self._draw_door(door)

    def draw_label(self, note: Label) -> None:
        words = " ".join(note.text.split())
        text, height = f"({words})" if note.secret else words, 12 * OVERSAMPLE
        half, (x, y) = self.length(text, height) / 2 + height / 2, self.at(note.at)
        x, y = max(half, min(x, self.image.width - half)), max(height, min(y, self.image.height - height))
        plate = (x - half, y - 0.8 * height, x + half, y + 0.8 * height)
        self.pen.rounded_rectangle(plate, 5 * OVERSAMPLE, "#5b3a86e0" if note.secret else f"{INK}d8")
        self.write(text, (x, y), height, "white")

    def _terrain(self) -> Iterator[tuple[Hex, Terrain]]:
        kinds = terrains()
        for row in range(1, self.grid.rows + 1):
            for column, letter in enumerate(self.plan.terrain.get(str(row), "")[: self.grid.columns], 1):
                if letter in kinds:
                    yield (column, row), kinds[letter]

    def _tint_terrain(self) -> None:
        numbers = {terrain: number for number, terrain in enumerate(terrains().values(), 1)}
        table = raster.hex_array(self.grid)
        for (column, row), terrain in self._terrain():
            table[row, column] = numbers[terrain]
        strength = 115 if self.on_picture else 200
        colors = [(0, 0, 0, 0), *((*ImageColor.getrgb(terrain.color), strength) for terrain in numbers)]
        hexes = raster.pixel_hexes(self.grid, self.size, self.image.size)
        layer = Image.fromarray(table.take(hexes[1:-1, 1:-1]))
        layer.putpalette([level for color in colors for level in color], "RGBA")
        layer = layer.convert("RGBA")
        self.image.paste(layer, mask=layer)

    def _draw_grid(self) -> None:
        """A line is wherever one pixel's hex is not the next one's."""
        on_grid = raster.hex_array(self.grid)
        on_grid[1:-1, 1:-1] = 1
        cells = raster.pixel_hexes(self.grid, self.size, self.image.size)
        cells = cells * on_grid.take(cells)
        edges = (cells[:-2, 1:-1] != cells[2:, 1:-1]) | (cells[1:-1, :-2] != cells[1:-1, 2:])
        strength = round((85 if self.on_picture else 60) * min(1, self.width / (24 * OVERSAMPLE)))
        self.image.paste(INK, mask=Image.fromarray(edges * np.uint8(strength)))

    def _draw_sign(self, place: Hex, terrain: Terrain) -> None:
        (x, y), reach = self.at(self.grid.center(place)), 0.2 * self.width
        for stroke in _SIGNS.get(terrain.mark, ()):
            points = [(x + u * reach, y + v * reach) for u, v in stroke]
            self.pen.line(points, _ink_on(terrain), max(OVERSAMPLE, round(self.width / 28)))

    def _number_hexes(self) -> None:
        (left, top), (right, bottom) = self.grid.hex_at((0, 0)), self.grid.hex_at(self.size)
        columns = range(max(1, left - 1), min(self.grid.columns, right + 1) + 1)
        rows = range(max(1, top - 1), min(self.grid.rows, bottom + 1) + 1)
        height = min(12 * OVERSAMPLE, max(7.5 * OVERSAMPLE, 0.2 * self.width))
        terrain = dict(self._terrain())
        for place in product(columns, rows):
            x, y = self.at(self.grid.center(place))
            ink = _ink_on(terrain[place]) if place in terrain else INK if self.on_picture else "#75674f"
            self.write(label(place), (x, y - 0.34 * self.width), height, ink)

    def _draw_walls(self) -> None:
        color, share = ("#ffb020", 0.04) if self.on_picture else (INK, 0.12)
        for wall in self.plan.walls.values():
            self.line(map(self.at, wall), color, max(1.5 * OVERSAMPLE, share * self.width))

    def _draw_door(self, door: Door) -> None:
        """An open door is swung on its hinge, with a thin line where it would shut."""
        (x, y), end = self.at(door.start), self.at(door.end)
        thickness = max(3 * OVERSAMPLE, 0.18 * self.width)
        if door.open:
            self.line([(x, y), end], "#2b8049", max(OVERSAMPLE, thickness / 5))
            swung = complex(end[0] - x, end[1] - y) * complex(math.cos(1.1), -math.sin(1.1))
            end, thickness = (x + swung.real, y + swung.imag), 0.7 * thickness
        self.line([(x, y), end], "#20150a", thickness)
        self.line(
            [(x, y), end], "#7fe0a0" if door.open else _DOORS.get(door.barred, "#f8e3b8"), 0.6 * thickness
        )


def _ink_on(terrain: Terrain) -> str:
    return "#f4f1ea" if sum(ImageColor.getrgb(terrain.color)) < 390 else "#4a3f31"


def _enlarged(image: Image.Image) -> Image.Image:
    return image.resize((OVERSAMPLE * image.width, OVERSAMPLE * image.height), Image.Resampling.NEAREST)


@lru_cache(maxsize=32)
def _font(height: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(max(1, height))


def _without_accents(text: str) -> str:
    """Pillow's font would draw accents and the like as boxes."""
    text = text.translate(_LOOKALIKES)
    return "".join(sign for sign in unicodedata.normalize("NFKD", text) if not unicodedata.combining(sign))
