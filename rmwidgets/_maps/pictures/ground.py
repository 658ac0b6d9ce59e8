"""Drawing what lies under the tokens: terrain, grid, walls, doors and labels."""

from collections.abc import Iterable, Iterator
from itertools import product

from PIL import Image, ImageColor

from rmwidgets._maps.files import images
from rmwidgets._maps.grid import Hex, Point, label
from rmwidgets._maps.layers import Door, Label, Plan, terrains
from rmwidgets._maps.pictures import art, raster, svg
from rmwidgets._maps.pictures.svg import tag

_DETAILED = 12
"""Below so many pixels to a hex, terrain is only tinted, which also keeps a huge map quick."""


class Painter:
    """Draws a plan so many `pixels` large. `width` is that of a hex."""

    def __init__(self, plan: Plan, pixels: images.Pixels, *, on_picture: bool) -> None:
        self.plan, self.grid, self.pixels, self.on_picture = plan, plan.grid, pixels, on_picture
        self.zoom = pixels[0] / plan.size[0]
        self.width = min(max(self.grid.pitch) * self.zoom, max(pixels))

    def at(self, point: Point) -> Point:
        return point[0] * self.zoom, point[1] * self.zoom

    def cover(self, picture: bytes) -> str:
        width, height = self.pixels
        return tag("image", href=images.data_url(picture), width=width, height=height)

    def ground(self) -> Iterator[str]:
        board = self.plan.board
        if self.plan.terrain:
            drawn = self._terrain() if self.width >= _DETAILED else [self._tinted_terrain()]
            yield tag("g", "".join(drawn), opacity=0.55 if self.on_picture else "")
        if board.show_grid and self.width >= _DETAILED:
            yield self._grid()
        if board.show_labels and self.width >= 26:
            for place in self._hexes():
                x, y = self.at(self.grid.center(place))
                yield svg.text(label(place), x, y - 0.32 * self.width, 0.2 * self.width, "#2a211899")
        color, share = ("#ffb020", 0.04) if self.on_picture else (art.look()["ink"], 0.13)
        yield self._lines(self.plan.walls.values(), color, max(1.5, share * self.width))
        yield from map(self._door, self.plan.doors.values())

    def label(self, note: Label) -> str:
        words, (x, y) = " ".join(note.text.split()), self.at(note.at)
        plate = "#5b3a86e0" if note.secret else "#2a2118d8"
        half = min(4 * len(words) + 12, self.pixels[0] / 2)
        x = max(half, min(x, self.pixels[0] - half))
        return svg.caption(f"({words})" if note.secret else words, x, y, 12.0, plate)

    def _hexes(self) -> Iterator[Hex]:
        """Those in the picture, or near enough to reach into it."""
        (left, top), (right, bottom) = self.grid.hex_at((0, 0)), self.grid.hex_at(self.plan.size)
        rows = range(max(1, top - 1), min(self.grid.rows, bottom + 1) + 1)
        columns = range(max(1, left - 1), min(self.grid.columns, right + 1) + 1)
        return ((column, row) for row, column in product(rows, columns))

    def _letter(self, place: Hex) -> str:
        """What lies at the edge runs on off the map."""
        column, row = min(max(place[0], 1), self.grid.columns), min(max(place[1], 1), self.grid.rows)
        return self.plan.terrain.get(str(row), "")[column - 1 : column] or " "

    def _spot(self, place: Hex) -> str:
        (x, y), (dx, dy) = self.at(self.grid.center(place)), art.wobble(place)
        return f"{x + dx * self.width:.0f} {y + dy * self.width:.0f}"

    def _terrain(self) -> Iterator[str]:
        letters = {place: self._letter(place) for place in self._hexes()}
        kinds = {
            letter: art.terrain_art(each, overland=self.grid.overland)
            for letter, each in terrains().items()
            if set(letter + each.under) & set(letters.values())
        }
        # The narrow lie over the wide, as a road does over a wood.
        for kind in sorted(kinds.values(), key=lambda each: -each.spread):
            joints = (
                f"M{self._spot(place)} {self._spot(other)}"
                for place, letter in letters.items()
                if letter in kind.letters
                for other in (place, *self.grid.neighbours(place))
                if (other >= place or other not in letters) and self._letter(other) in kind.letters
            )
            name = f"patch{ord(kind.letters[0])}"
            yield tag("defs", tag("path", id=name, d="".join(joints)))
            for color, spread in ((kind.edge, kind.spread + 0.12), (kind.color, kind.spread)):
                yield tag("use", href=f"#{name}", stroke=color, stroke_width=spread * self.width) * bool(
                    color
                )
        for letter, kind in kinds.items():
            yield tag("defs", tag("g", "".join(map(self._stamp, kind.stamps)), id=f"t{ord(letter)}"))
        for place, letter in letters.items():
            if letter in kinds and kinds[letter].stamps:
                x, y = self._spot(place).split()
                yield tag("use", href=f"#t{ord(letter)}", x=x, y=y)

    def _stamp(self, stamp: art.Stamp) -> str:
        scale = f"scale({stamp.size * self.width / 512:.4f})translate(-256-256)"
        return tag("path", d=stamp.path, fill=stamp.fill, transform=scale)

    def _tinted_terrain(self) -> str:
        numbers = {letter: number for number, letter in enumerate(terrains(), 1)}
        table = raster.hex_array(self.grid)
        for column, row in self._hexes():
            table[row, column] = numbers.get(self._letter((column, row)), 0)
        colors = [(0, 0, 0, 0), *((*ImageColor.getrgb(each.color), 255) for each in terrains().values())]
        layer = Image.fromarray(
            table.take(raster.pixel_hexes(self.grid, self.plan.size, self.pixels)[1:-1, 1:-1])
        )
        layer.putpalette([level for color in colors for level in color], "RGBA")
        return self.cover(images.png(layer))

    def _grid(self) -> str:
        """The hexes repeat every second line, so a few of them make a pattern."""
        (x, y), (dx, dy) = self.at(self.grid.origin), self.at(self.grid.pitch)
        corners = (self.grid.corners(place) for place in product(range(4), range(4)))
        points = (" ".join(f"{u - x:.1f} {v - y:.1f}" for u, v in map(self.at, each)) for each in corners)
        hexes = tag("path", d="".join(f"M{each}Z" for each in points), fill="none", stroke=art.look()["ink"])
        pattern = tag(
            "pattern", hexes, id="hexes", x=x, y=y, width=2 * dx, height=2 * dy, patternUnits="userSpaceOnUse"
        )
        strength = 0.3 if self.on_picture else 0.16
        return pattern + tag("rect", width="100%", height="100%", fill="url(#hexes)", opacity=strength)

    def _lines(self, lines: Iterable[Iterable[Point]], color: str, width: float, **style: object) -> str:
        path = "".join("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in map(self.at, line)) for line in lines)
        return tag("path", d=path, fill="none", stroke=color, stroke_width=width, **style) * bool(path)

    def _door(self, door: Door) -> str:
        leaf, width = [(door.start, door.end)], max(4.0, 0.18 * self.width)
        dashes = f"{0.6 * width:.1f} {width:.1f}" * (door.open or door.secret)
        color = art.look()["doors"]["open" if door.open else door.barred or "shut"]
        return "".join(
            self._lines(leaf, each, share * width, stroke_linecap="butt", stroke_dasharray=dashes)
            for each, share in (("#20150a", 1), (color, 0.6))
        )
