"""Sight, cover and paths. The oracles work on the picture, one line and one hex at a time."""

import json
import math
import random
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import samples

from rmwidgets._maps.geometry.ground import Ground
from rmwidgets._maps.geometry.pathfinding import Route
from rmwidgets._maps.grid import Grid
from rmwidgets._maps.layers import Door, Plan, terrains

TOWER = samples.MAPS / "red-tower-base.dd2vtt"
NARROW = math.sqrt(3) / 2
LAYOUTS = list(product([False, True], repeat=2))
layouts = pytest.mark.parametrize(("pointy", "odd"), LAYOUTS)


def unit_grid(columns=12, rows=12, pointy=False, odd=False, origin=(0, 0)):
    """Regular hexes one pixel wide."""
    return Grid(
        columns, rows, pointy=pointy, odd=odd, origin=origin, pitch=(1, NARROW) if pointy else (NARROW, 1)
    )


def sheet(grid):
    return list(product(range(1, grid.columns + 1), range(1, grid.rows + 1)))


def ground_of(grid, *walls, doors=(), letters=None):
    terrain = {}
    for (column, row), letter in (letters or {}).items():
        line = terrain.get(str(row), "").ljust(column)
        terrain[str(row)] = line[: column - 1] + letter + line[column:]
    walls, doors = ({str(n): part for n, part in enumerate(parts, 1)} for parts in (walls, doors))
    return Ground(Plan(grid, walls=walls, doors=doors, terrain=terrain))


def assert_sealed(ground, grid, inside, outside):
    assert inside and outside
    for place in inside:
        assert not ground.visible(place, 30) & outside
        assert not ground.reach(place, 999).keys() & outside
        near = [other for other in outside if grid.distance(place, other) <= 2]
        assert not any(ground.sees(place, other) for other in near)
    assert ground.path(min(inside), max(outside)) is None


# Oracles


def cross(p, q, a, b):
    def left(start, end, point):
        return (end[0] - start[0]) * (point[1] - start[1]) > (end[1] - start[1]) * (point[0] - start[0])

    return left(p, q, a) != left(p, q, b) and left(a, b, p) != left(a, b, q)


def naive_view(grid, opaque, eye):
    """Centers in view by a line a hair to either side. There is no looking round the edge of the sheet."""
    rim = {other for place in sheet(grid) for other in grid.neighbours(place) if other not in grid}
    outlines = {place: grid.corners(place) for place in (opaque | rim) - {eye}}

    def clear(target, hair):
        start, (x, y) = grid.center(eye), grid.center(target)
        end = (x + hair, y + hair * math.e)
        return not any(
            cross(start, end, corners[n - 1], corners[n])
            for place, corners in outlines.items()
            if place != target
            for n in range(6)
        )

    return {target for target in sheet(grid) if clear(target, 1e-7) or clear(target, -1e-7)}


def naive_costs(grid, letters, start, may_step=lambda a, b: True):
    costs, before = {start: 0}, None
    while costs != before:
        before = dict(costs)
        for here, spent in before.items():
            for there in grid.neighbours(here):
                cost = terrains()[letters[there]].cost if there in letters else 1
                if there in grid and cost and may_step(here, there):
                    costs[there] = min(costs.get(there, math.inf), spent + cost)
    return costs


@st.composite
def scenes(draw, letters="", walls=0):
    """A grid, terrain, walls and a hex. The walls are in general position, so that oracles need no care."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    pointy, odd = draw(st.sampled_from(LAYOUTS))
    pitch = (rng.uniform(20, 90), rng.uniform(20, 90))
    grid = Grid(rng.randint(1, 10), rng.randint(1, 10), pointy=pointy, odd=odd, origin=(5, -9), pitch=pitch)
    density = rng.uniform(0, 0.4) if letters else 0
    painted = {place: rng.choice(letters) for place in sheet(grid) if rng.random() < density}

    def point():
        return tuple(rng.uniform(-50, far + 50) for far in grid.extent)

    drawn = [(point(), point()) for _ in range(rng.randint(0, walls))]
    return grid, painted, drawn, rng.choice(sheet(grid))


def stretched(grid, wall):
    """Longer by more than what seals a joint."""
    (ax, ay), (bx, by) = wall
    extra = 0.02 * max(grid.pitch) / math.dist(*wall)
    dx, dy = (bx - ax) * extra, (by - ay) * extra
    return (ax - dx, ay - dy), (bx + dx, by + dy)


def clear_of(walls, grid, a, b):
    return not any(cross(grid.center(a), grid.center(b), *wall) for wall in walls)


@settings(max_examples=60)
@given(scenes(letters="kt"))
def test_the_view_past_terrain_matches_a_line_to_every_center(scene):
    grid, letters, _, eye = scene
    view, centers = ground_of(grid, letters=letters).visible(eye, 30), naive_view(grid, set(letters), eye)
    assert centers <= view <= centers | letters.keys()


@given(scenes(walls=6), st.integers(0, 12))
def test_the_view_past_walls_matches_a_line_to_every_center(scene, radius):
    grid, _, walls, eye = scene
    longer, near = [stretched(grid, wall) for wall in walls], list(grid.around(eye, radius))
    view = ground_of(grid, *walls).visible(eye, radius)
    assert view <= {place for place in near if clear_of(walls, grid, eye, place)}
    assert view >= {place for place in near if clear_of(longer, grid, eye, place)}


@settings(max_examples=30)
@given(scenes(letters="ktbu", walls=3))
def test_sight_cover_and_the_view_agree(scene):
    grid, letters, walls, eye = scene
    ground = ground_of(grid, *walls, letters=letters)
    for place in sheet(grid):
        sees = ground.sees(eye, place)
        assert sees == ground.sees(place, eye) == (not ground.cover(eye, place).startswith("full"))
        if place in ground.visible(eye, 30) and place not in letters:
            assert sees


@settings(max_examples=30)
@given(scenes(letters="k"))
def test_rock_across_the_line_between_centers_gives_cover(scene):
    grid, rocks, _, eye = scene
    ground = ground_of(grid, letters=rocks)
    hidden = set(sheet(grid)) - naive_view(grid, set(rocks), eye)
    assert {place for place in hidden if not ground.cover(eye, place)} == set()


@given(scenes(letters="kprwud"), st.integers(0, 15))
def test_reach_matches_relaxing_every_step(scene, limit):
    grid, letters, _, start = scene
    expected = {place: cost for place, cost in naive_costs(grid, letters, start).items() if cost <= limit}
    assert ground_of(grid, letters=letters).reach(start, limit) == expected


@settings(max_examples=50)
@given(scenes(walls=6))
def test_any_straight_step_that_is_clear_is_allowed(scene):
    grid, _, walls, start = scene
    longer, reach = [stretched(grid, wall) for wall in walls], ground_of(grid, *walls).reach(start, 999)
    for place, cost in naive_costs(grid, {}, start, lambda a, b: clear_of(longer, grid, a, b)).items():
        assert reach[place] <= cost


@settings(max_examples=50)
@given(scenes(letters="kprwu", walls=4), st.integers(0, 20))
def test_paths_agree_with_reach(scene, limit):
    grid, letters, walls, start = scene
    ground = ground_of(grid, *walls, letters=letters)
    reach, everywhere = ground.reach(start, limit), ground.reach(start, 9999)
    for goal in sheet(grid):
        assert (ground.path(start, goal) is not None) == (goal in everywhere)
        route = ground.path(start, goal, limit)
        assert (route.cost if route else None) == reach.get(goal)
        if route:
            assert (route.hexes[0], route.hexes[-1]) == (start, goal)
            assert sum(ground.reach(a, 4)[b] for a, b in pairwise(route.hexes)) == route.cost


# Walls that must not leak


@layouts
def test_a_room_drawn_through_centers_is_sealed(pointy, odd):
    grid = unit_grid(pointy=pointy, odd=odd)
    ring = [place for place in sheet(grid) if grid.distance((6, 6), place) == 3]
    walls = [(grid.center(a), grid.center(b)) for a in ring for b in ring if grid.distance(a, b) <= 1]
    ground = ground_of(grid, *walls)
    inside = set(ground.reach((6, 6), 99))
    assert set(grid.around((6, 6), 2)) <= inside <= set(grid.around((6, 6), 3))
    assert_sealed(ground, grid, inside, set(sheet(grid)) - inside)


@layouts
def test_a_wall_round_one_hex_seals_it(pointy, odd):
    grid = Grid(6, 6, pointy=pointy, odd=odd, pitch=(37, 91))
    corners = grid.corners((3, 4))
    assert_sealed(ground_of(grid, (*corners, corners[0])), grid, {(3, 4)}, set(sheet(grid)) - {(3, 4)})


@layouts
@pytest.mark.parametrize("crack", [0, 0.005])
def test_a_t_junction_on_a_center_is_sealed(pointy, odd, crack):
    grid = unit_grid(9, 9, pointy, odd)
    x, y = grid.center((5, 5))
    ground = ground_of(grid, ((-5, y), (20, y)), ((x, y + crack), (x, 20)))
    inside = set(ground.reach((9, 9), 99))
    assert all(grid.center(place)[0] >= x and grid.center(place)[1] >= y for place in inside)
    assert_sealed(ground, grid, inside, set(sheet(grid)) - inside)


@layouts
def test_a_long_wall_of_many_segments_is_sealed(pointy, odd):
    grid = unit_grid(70, 70, pointy, odd)
    ground = ground_of(grid, tuple((n / 20, n / 20 + 0.1) for n in range(-40, 1500)))
    below = {place for place in sheet(grid) if grid.center(place)[1] > grid.center(place)[0] + 0.1}
    assert ground.visible((30, 45), 200) == ground.reach((30, 45), 999).keys() == below


@pytest.mark.parametrize(
    "wall", [(), ((2, 2),), ((0, 2), (0, 2)), ((math.nan, 1), (3, 3)), ((math.inf, 0), (1e308, -1e308))]
)
@pytest.mark.filterwarnings("error")
def test_a_wall_with_no_length_or_place_stops_nothing(wall):
    ground = ground_of(unit_grid(5, 5), wall)
    assert len(ground.visible((1, 1), 9)) == len(ground.reach((1, 1), 9)) == 25
    assert ground.cover((1, 1), (1, 5)) == ""


@pytest.mark.parametrize("is_open", [False, True])
def test_a_door_stops_sight_and_movement_until_it_is_open(is_open):
    walls = ((-9, 3.5), (3, 3.5)), ((4, 3.5), (30, 3.5))
    ground = ground_of(unit_grid(), *walls, doors=[Door((3, 3.5), (4, 3.5), is_open)])
    assert ground.sees((5, 2), (5, 7)) == ((5, 7) in ground.visible((5, 2), 5)) == is_open
    assert ground.path((5, 2), (5, 7)) == (Route(5, tuple((5, n) for n in range(2, 8))) if is_open else None)


# Movement


@layouts
@pytest.mark.parametrize("degrees", [0, 17, 45, 90])
def test_a_winding_corridor_one_square_wide_can_be_walked_however_the_hexes_lie(pointy, odd, degrees):
    def placed(x, y):
        point = complex(x, y) * complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
        return point.real + 10, point.imag + 10

    upper = [(-7, -3), (-4, -3), (-4, -2), (0, -2), (0, 1), (1, 1), (1, -1), (4, -1), (4, -2), (7, -2)]
    lower = [(7, 1), (4, 1), (4, 0), (2, 0), (2, 2), (-1, 2), (-1, -1), (-4, -1), (-4, 0), (-7, 0)]
    outline = tuple(placed(*corner) for corner in (*upper, *lower, upper[0]))
    for x, y in product(range(6), repeat=2):
        grid = unit_grid(24, 24, pointy, odd, origin=(x / 6, y / 6))
        ground, start = ground_of(grid, outline), grid.hex_at(placed(-5.5, -1.5))
        assert ground.path(start, grid.hex_at(placed(5.5, -0.5)))
        assert ground.path(start, (1, 1)) is None


def test_a_figure_can_climb_out_of_a_pit_but_not_into_one():
    ground = ground_of(unit_grid(), letters={(1, 1): "p"})
    assert ground.path((1, 1), (1, 1)) == Route(0, ((1, 1),))
    assert ground.path((1, 1), (1, 3)).cost == 2
    assert ground.path((1, 3), (1, 1)) is None


def test_a_limit_is_the_highest_cost_allowed():
    ground = ground_of(unit_grid(1, 4), letters={(1, 3): "w"})
    assert ground.path((1, 1), (1, 4), limit=6).cost == 6
    assert ground.path((1, 1), (1, 4), limit=5) is None
    assert ground.reach((1, 1), 0) == {(1, 1): 0}


def test_there_is_no_way_into_a_sealed_hex_on_the_largest_sheet():
    grid = unit_grid(999, 999)
    ground = ground_of(grid, letters=dict.fromkeys(grid.neighbours((900, 900)), "k"))
    assert ground.path((1, 1), (900, 900)) is None
    assert ground.path((1, 1), (999, 999)).cost == grid.distance((1, 1), (999, 999))


def test_nothing_is_seen_or_reached_off_the_sheet():
    ground = Ground(Plan())
    assert ground.path((1, 1), (31, 1)) is None
    assert not ground.reach((0, 0), 5) and not ground.visible((0, 0), 5)


def test_unknown_letters_and_overlong_rows_are_open_ground():
    ground = Ground(Plan(unit_grid(3, 2), terrain={"1": "é?♣kkk", "7": "kkk"}))
    assert len(ground.visible((1, 1), 5)) == len(ground.reach((1, 1), 2)) == 6
    assert ground.cover((1, 1), (3, 1)) == ""


# Cover. The attacker in 0101 looks down the first column at 0107, whose center is (0, 6).


@pytest.mark.parametrize(
    ("wall", "letter", "cover"),
    [
        (((-5, 5.5), (5, 5.5)), " ", "full hard cover"),
        (((-5, 5.8), (5, 5.8)), "u", "full hard cover"),
        (((-0.05, 5.5), (5, 5.5)), " ", "half hard cover"),
        (((0.18, 5.5), (5, 5.5)), " ", "partial hard cover"),
        (((0.4, 5.5), (5, 5.5)), " ", ""),
        (((-5, 6.1), (5, 6.1)), " ", ""),
        (((0.1, -3), (0.1, 9)), " ", ""),
        (((0, -3), (0, 9)), " ", ""),
        (((0.1, 5.9), (0.1, 9)), " ", ""),
        ((), "b", "partial soft cover"),
        ((), "t", "partial hard cover"),
        (((0.18, 5.5), (5, 5.5)), "b", "partial hard cover"),
        (((0.18, 5.5), (5, 5.5)), "u", "half hard cover"),
    ],
)
def test_cover(wall, letter, cover):
    assert ground_of(unit_grid(), wall, letters={(1, 7): letter}).cover((1, 1), (1, 7)) == cover


@layouts
def test_nobody_in_a_straight_corridor_has_cover(pointy, odd):
    grid = unit_grid(pointy=pointy, odd=odd)
    ground = ground_of(grid, ((-5, 3), (20, 3)), ((-5, 4), (20, 4)))
    inside = ground.reach(grid.hex_at((5, 3.5)), 99)
    assert len(inside) >= 12
    assert {ground.cover(a, b) for a in inside for b in inside} == {""}


def test_a_passage_through_rock_gives_no_cover_and_shows_only_its_faces():
    grid = unit_grid(5, 9)
    ground = ground_of(grid, letters={place: "k" for place in sheet(grid) if place[0] != 3})
    assert ground.cover((3, 1), (3, 9)) == ""
    assert {column for column, _ in ground.visible((3, 5), 9)} == {2, 3, 4}
    assert len(ground.visible((3, 5), 9)) >= 25


def test_trees_hide_what_is_behind_them_but_not_who_is_in_them():
    ground = ground_of(unit_grid(), letters={(5, 2): "t", (5, 5): "t"})
    assert ground.sees((5, 2), (5, 5))
    assert not ground.sees((5, 2), (5, 6))
    assert {(5, 5), (5, 6)} & ground.visible((5, 2), 9) == {(5, 5)}


@pytest.mark.parametrize(
    ("rocks", "cover"),
    [([(4, 4)], "half hard cover"), ([(4, 5)], "half hard cover"), ([(4, 4), (4, 5)], "full hard cover")],
)
def test_a_line_along_the_side_of_a_rock(rocks, cover):
    ground = ground_of(unit_grid(), letters=dict.fromkeys(rocks, "k"))
    assert ground.cover((3, 5), (5, 5)) == cover
    assert ((5, 5) in ground.visible((3, 5), 2)) == (len(rocks) == 1)


# A real map: a round hall, with four privies behind doors. One unit is a square.

PRIVIES = {(2, 4.5): (1.2, 3.7), (4.5, 2): (4, 1.2), (5.5, 2): (6, 1.2), (8, 4.5): (8.8, 3.7)}
"""A point in each, by the middle of its door."""


@pytest.fixture(scope="module")
def tower():
    """Its walls, and the ends of its doors."""
    if not TOWER.exists():
        pytest.skip("The sample maps are not here.")
    data = json.loads(TOWER.read_text())
    origin = data["resolution"]["map_origin"]

    def points(line):
        return tuple((point["x"] - origin["x"], point["y"] - origin["y"]) for point in line)

    return [points(wall) for wall in data["line_of_sight"]], [
        points(door["bounds"]) for door in data["portals"]
    ]


@layouts
@pytest.mark.parametrize("origin", [(0, 0), (0.5, 0.5), (0.577, 0.5), (0.25, 0.1)])
@pytest.mark.parametrize("door", PRIVIES)
def test_a_room_of_the_red_tower_is_sealed_until_its_door_opens(tower, pointy, odd, origin, door):
    walls, doors = tower
    grid = unit_grid(12, 14, pointy, odd, origin)
    hall, privy = grid.hex_at((5, 6)), grid.hex_at(PRIVIES[door])

    shut = ground_of(grid, *walls, doors=[Door(*ends) for ends in doors])
    room = set(shut.reach(privy, 99))
    assert all(math.dist(grid.center(place), PRIVIES[door]) < 2.3 for place in room)
    assert_sealed(shut, grid, room, set(sheet(grid)) - room)

    one_open = [Door(a, b, math.dist(a, door) + math.dist(b, door) < 1.1) for a, b in doors]
    opened = ground_of(grid, *walls, doors=one_open)
    assert opened.path(hall, privy).cost <= grid.distance(hall, privy) + 2
    assert opened.reach(hall, 99).keys() == shut.reach(hall, 99).keys() | room
