import io
import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from rmwidgets._core.errors import RulesError
from rmwidgets._maps.files.grid_fitting import covering, fit
from rmwidgets._maps.grid import Grid

LAYOUTS = list(product([False, True], [False, True]))
SIZE = (1500, 1000)


def truth(pointy=False, odd=False, pitch=(24.37, 27.21), size=SIZE):
    """Sixty hexes wide unless told otherwise, a little squashed, with hex 0101 whole in the corner."""
    dx, dy = pitch[::-1] if pointy else pitch
    origin = (0.9 * dx, 0.8 * dy) if pointy else (0.8 * dx, 0.9 * dy)
    return Grid(int(size[0] / dx), int(size[1] / dy), pointy=pointy, odd=odd, origin=origin, pitch=(dx, dy))


def art(size, seed=1):
    """Blotches of every size, grain, and bold strokes."""
    dice = np.random.default_rng(seed)
    levels = np.full(size[::-1], 140.0, "f")
    for blotch, depth in ((200, 30), (30, 14), (6, 9), (2, 6)):
        noise = dice.normal(0, depth, (size[1] // blotch + 2, size[0] // blotch + 2)).astype("f")
        levels += np.asarray(Image.fromarray(noise).resize(size, Image.Resampling.BICUBIC))
    image = Image.fromarray(levels.clip(0, 255).astype("u1")).convert("RGB")
    for x, y, length in dice.uniform(0, 1, (30, 3)) * (*size, 400):
        ImageDraw.Draw(image).line([(x, y), (x + length, y), (x + length, y + length), (x, y)], "#201008", 5)
    return image


def printed(grid, image, *, ink="black", strength=255, thickness=1, quality=90):
    fine = 3
    lines = Image.new("L", (fine * image.width, fine * image.height))
    pen = ImageDraw.Draw(lines)
    for place in product(range(1, grid.columns + 1), range(1, grid.rows + 1)):
        corners = [(fine * x, fine * y) for x, y in grid.corners(place)]
        pen.line([*corners, corners[0]], strength, fine * thickness)
    image.paste(ink, mask=lines.reduce(fine))
    return jpeg(image, quality)


def jpeg(image, quality=90):
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return file.getvalue()


def clicks(grid, a, b):
    (ax, ay), (bx, by) = grid.center(a), grid.center(b)
    return (ax + 2.5, ay - 2), (bx - 2, by + 3)


def worst_miss(found, grid):
    """In hexes, at the corners of the map and at their neighbours in the other stagger."""
    places = product((1, 2, grid.columns - 1, grid.columns), (1, 2, grid.rows - 1, grid.rows))
    centers = map(grid.center, places)
    return max(math.dist(at, found.center(found.hex_at(at))) for at in centers) / max(grid.pitch)


def covers(grid, size):
    steps = np.linspace(0.0001, 0.9999, 150)
    rim = [point for t in steps for edge in steps[[0, -1]] for point in ((t, edge), (edge, t))]
    return all(grid.hex_at((x * size[0], y * size[1])) in grid for x, y in rim)


@given(
    st.tuples(st.integers(50, 3000), st.integers(50, 3000)),
    st.floats(10, 400),
    st.booleans(),
    st.none() | st.tuples(st.floats(-500, 3000), st.floats(-500, 3000)),
)
def test_a_covering_grid_covers_with_little_to_spare(size, width, pointy, through):
    grid = covering(size, width=width, pointy=pointy, through=through)
    assert covers(grid, size)
    assert grid.columns < size[0] / grid.pitch[0] + 2.6 and grid.rows < size[1] / grid.pitch[1] + 2.6
    for neighbour in grid.neighbours((2, 2)):
        assert math.dist(grid.center((2, 2)), grid.center(neighbour)) == pytest.approx(width)
    if through:
        assert grid.center(grid.hex_at(through)) == pytest.approx(through, abs=1e-6)


@pytest.mark.parametrize("width", [0, -5, math.nan, math.inf, 1e-320, 0.5])
def test_impossible_widths_are_refused(width):
    with pytest.raises(RulesError, match=r"pixels wide|the most is 999"):
        covering(SIZE, width=width)


@pytest.mark.parametrize(("pointy", "odd"), LAYOUTS)
@pytest.mark.parametrize("other", [(6, 5), (5, 6), (41, 27)])
def test_faint_lines_over_art_are_followed_to_the_far_corner(pointy, odd, other):
    grid = truth(pointy, odd)
    picture = printed(grid, art(SIZE), strength=30, quality=60)
    found = fit(SIZE, picture, *clicks(grid, (5, 5), other))
    assert found.pointy == pointy
    assert worst_miss(found, grid) < 0.1
    assert covers(found, SIZE)


@pytest.mark.parametrize(
    ("pitch", "style"),
    [
        ((13.1, 15.4), {}),
        ((32, 36), {}),
        ((50.5, 50.5), {"ink": "white", "strength": 70}),
        ((61.3, 78.9), {"strength": 60, "thickness": 2}),
        ((171.7, 199.2), {"thickness": 7}),
    ],
)
@pytest.mark.parametrize("paper", [False, True])
def test_hexes_of_any_size_shape_and_ink(pitch, style, paper):
    grid = truth(pitch=pitch)
    picture = printed(grid, Image.new("RGB", SIZE, "tan") if paper else art(SIZE), **style)
    assert worst_miss(fit(SIZE, picture, *clicks(grid, (2, 2), (3, 3))), grid) < 0.1


def test_a_picture_kept_smaller_than_its_map_is_fitted_in_the_maps_pixels():
    picture = printed(truth(), art(SIZE), strength=60)
    size, grid = (12_000, 8000), truth(pitch=(8 * 24.37, 8 * 27.21), size=(12_000, 8000))
    assert worst_miss(fit(size, picture, *clicks(grid, (5, 5), (6, 5))), grid) < 0.1


def squares():
    image = art(SIZE)
    for n in range(0, 1500, 50):
        ImageDraw.Draw(image).line([(n, 0), (n, 1000)], "black")
        ImageDraw.Draw(image).line([(0, n), (1500, n)], "black")
    return image


@pytest.mark.parametrize("make", [None, lambda: art(SIZE), lambda: Image.new("RGB", SIZE, "tan"), squares])
@pytest.mark.parametrize(("b", "pointy"), [((401, 380), False), ((470, 341), False), ((320, 302), True)])
def test_without_printed_hexes_the_clicks_are_neighbours(make, b, pointy):
    found = fit(SIZE, make and jpeg(make(), 50), (400, 300), b)
    assert found == covering(SIZE, width=math.dist((400, 300), b), pointy=pointy, through=(400, 300))


@pytest.mark.parametrize(("pointy", "odd"), LAYOUTS)
@pytest.mark.parametrize("hexes", [((1, 1), (40, 30)), ((30, 3), (3, 24))])
def test_numbered_hexes_are_fitted_exactly_and_keep_their_numbers(pointy, odd, hexes):
    grid = truth(pointy, odd, pitch=(24.37, 28.1))
    found = fit(SIZE, None, *map(grid.center, hexes), hexes)
    assert (found.pointy, found.odd) == (pointy, odd)
    assert found.origin == pytest.approx(grid.origin) and found.pitch == pytest.approx(grid.pitch)
    assert found.hex_at((SIZE[0] - 1, SIZE[1] - 1)) in found


@pytest.mark.parametrize("pointy", [False, True])
def test_the_picture_supplies_what_two_hexes_in_one_column_cannot(pointy):
    grid, hexes = truth(pointy), ((5, 3), (5, 31))
    found = fit(SIZE, printed(grid, art(SIZE), strength=80), *map(grid.center, hexes), hexes)
    assert found.pointy == pointy
    assert found.hex_at(grid.center((50, 30))) == (50, 30)
    assert worst_miss(found, grid) < 0.1


def test_numbers_that_would_leave_part_of_the_picture_bare_are_shifted():
    grid = truth(pitch=(24.37, 28.1))
    found = fit(SIZE, None, grid.center((11, 11)), grid.center((30, 30)), ((1, 1), (20, 20)))
    assert covers(found, SIZE)
    assert worst_miss(found, grid) < 1e-6


@pytest.mark.parametrize(
    ("size", "b", "hexes", "cause"),
    [
        (SIZE, (103, 102), None, "too close together"),
        (SIZE, (math.nan, 5), None, "on the picture"),
        ((20_000, 20_000), (100, 110), None, "the most is 999"),
        (SIZE, (300, 300), ((2, 2), (2, 2)), "the same hex"),
        (SIZE, (900, 900), ((9, 9), (2, 2)), "cannot lie where"),
        (SIZE, (900, 900), ((2, 2), (2, 9)), "cannot lie where"),
    ],
)
def test_clicks_that_make_no_grid_are_refused(size, b, hexes, cause):
    with pytest.raises(RulesError, match=cause):
        fit(size, None, (100, 100), b, hexes)
