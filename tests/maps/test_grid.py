"""Numbering, facing and placing hexes, in all four layouts."""

import math
from itertools import product

import pytest

from rmwidgets._core.errors import RulesError
from rmwidgets._maps.grid import Grid, label

ODD_AND_EVEN = [(4, 4), (4, 5), (5, 4), (5, 5)]


@pytest.fixture(params=product([False, True], repeat=2), ids=["flat", "flat odd", "pointy", "pointy odd"])
def grid(request):
    """Regular hexes, 100 pixels wide."""
    pointy, odd = request.param
    pitch = (100, 50 * math.sqrt(3)) if pointy else (50 * math.sqrt(3), 100)
    return Grid(9, 8, pointy=pointy, odd=odd, origin=(13, -7), pitch=pitch)


def sheet(grid):
    return list(product(range(1, grid.columns + 1), range(1, grid.rows + 1)))


def turned(grid, center, place):
    """A sixth of a turn clockwise, worked out on the picture."""
    pivot = complex(*grid.center(center))
    point = pivot + (complex(*grid.center(place)) - pivot) * complex(0.5, math.sqrt(3) / 2)
    return grid.hex_at((point.real, point.imag))


@pytest.mark.parametrize("place", ODD_AND_EVEN)
def test_six_neighbours_are_one_hex_away(grid, place):
    neighbours = grid.neighbours(place)
    assert len(set(neighbours)) == 6
    for other in neighbours:
        assert grid.distance(place, other) == 1
        assert math.dist(grid.center(place), grid.center(other)) == pytest.approx(100)


@pytest.mark.parametrize("start", ODD_AND_EVEN)
def test_distance_counts_steps(grid, start):
    reached = {start}
    for steps in range(1, 4):
        ring = {other for place in reached for other in grid.neighbours(place)} - reached
        assert {grid.distance(start, place) for place in ring} == {steps}
        reached |= ring


def test_axial_coordinates_convert_back(grid):
    for place in product(range(-3, 6), repeat=2):
        assert grid.offset(*grid.axial(place)) == place


@pytest.mark.parametrize("pitch", [(86.6, 100), (31.7, 140.2)])
def test_a_hex_holds_its_center_and_reaches_its_corners(grid, pitch):
    grid = Grid(pointy=grid.pointy, odd=grid.odd, origin=grid.origin, pitch=pitch)
    for place in product(range(-1, 6), repeat=2):
        x, y = grid.center(place)
        assert grid.hex_at((x, y)) == place
        for cx, cy in grid.corners(place):
            assert grid.hex_at((x + 0.99 * (cx - x), y + 0.99 * (cy - y))) == place
            assert grid.hex_at((x + 1.01 * (cx - x), y + 1.01 * (cy - y))) != place


@pytest.mark.parametrize("center", [(1, 1), (9, 8), *ODD_AND_EVEN])
@pytest.mark.parametrize("radius", [0, 1, 3, 99])
def test_around_gives_each_hex_within_the_radius_once_nearest_first(grid, center, radius):
    found = list(grid.around(center, radius))
    assert sorted(found) == [place for place in sheet(grid) if grid.distance(center, place) <= radius]
    assert found == sorted(found, key=lambda place: grid.distance(center, place))


@pytest.mark.parametrize("place", ODD_AND_EVEN)
def test_facings_point_where_their_names_say(grid, place):
    x, y = grid.center(place)
    for other in grid.neighbours(place):
        east, south = round(grid.center(other)[0] - x), round(grid.center(other)[1] - y)
        name = "N" * (south < 0) + "S" * (south > 0) + "E" * (east > 0) + "W" * (east < 0)
        assert grid.facings[grid.towards(place, other)] == name


@pytest.mark.parametrize("facing", range(6))
def test_arcs_of_the_neighbours(grid, facing):
    clockwise = sorted(grid.neighbours((4, 5)), key=lambda other: (grid.towards((4, 5), other) - facing) % 6)
    arcs = [grid.arc((4, 5), facing, other) for other in clockwise]
    assert arcs == ["front", "front", "right", "rear", "left", "front"]


@pytest.mark.parametrize("center", ODD_AND_EVEN)
def test_arcs_are_unchanged_by_turning_everything(grid, center):
    for other, facing in product(sheet(grid), range(6)):
        after = grid.arc(center, (facing + 1) % 6, turned(grid, center, other))
        assert after == grid.arc(center, facing, other)


def test_the_extent_is_the_farthest_corner(grid):
    xs, ys = zip(*(corner for place in sheet(grid) for corner in grid.corners(place)), strict=True)
    assert grid.extent == pytest.approx((max(xs), max(ys)))


@pytest.mark.parametrize(("place", "text"), [((8, 12), "0812"), ((99, 99), "9999"), ((100, 7), "100007")])
def test_labels_read_back(place, text):
    assert label(place) == text
    assert Grid(100, 100).hex(text) == place


@pytest.mark.parametrize("given", ["0001", "3101", (1, 25), (0, 1)])
def test_a_hex_off_the_sheet_is_refused(given):
    with pytest.raises(RulesError, match="off the map, which ends at 3024"):
        Grid().hex(given)


@pytest.mark.parametrize("given", ["812", "", (1.5, 2), (1, 2, 3), None])
def test_what_is_not_a_hex_is_refused(given):
    with pytest.raises(RulesError, match="is not a hex"):
        Grid().hex(given)
