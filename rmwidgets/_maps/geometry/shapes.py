"""Areas of the map, as shapely's shapes in the pixels of its picture."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry

from rmwidgets._maps.geometry import plane
from rmwidgets._maps.geometry.line_of_sight import letter_at, opaque_letters
from rmwidgets._maps.grid import Grid, Hex, Point
from rmwidgets._maps.layers import Plan

Area = shapely.Polygon | shapely.MultiPolygon
Ring = list[Point]
NOWHERE = shapely.Polygon()

CORNERS: plane.Points = np.exp(1j * np.radians(np.arange(0, 361, 60))) / np.sqrt(3)
"""A hex's corners from its center in the plane, with the first again at the end."""
_CIRCLE: plane.Points = np.exp(2j * np.pi * np.arange(48) / 48)


def polygon(grid: Grid, points: plane.Points) -> Area:
    return shapely.Polygon(plane.to_picture(grid, points))


def disc(grid: Grid, center: Hex, radius: float) -> Area:
    """`radius` is in hexes."""
    return polygon(grid, plane.position(*grid.axial(center)) + radius * _CIRCLE)


def area_of(shape: Geometry) -> Area:
    """A shape without the lines and points that are left where two areas only touch."""
    if isinstance(shape, Area):
        return shape
    parts = shapely.get_parts(shapely.get_parts(shape))
    return shapely.MultiPolygon([each for each in parts if isinstance(each, shapely.Polygon)])


def union(areas: list[Area]) -> Area:
    return areas[0] if len(areas) == 1 else area_of(shapely.union_all(areas))


def common(one: Area, other: Area) -> Area:
    return area_of(shapely.intersection(one, other))


def without(one: Area, other: Area) -> Area:
    return area_of(shapely.difference(one, other))


def grown(area: Area, pixels: float) -> Area:
    return area_of(area.buffer(pixels, join_style="mitre", mitre_limit=1.5))


def holds(area: Area, point: Point) -> bool:
    return bool(shapely.intersects_xy(area, *point))


def of_hexes(grid: Grid, places: list[Hex]) -> Area:
    """Each is drawn a hair large, so that neighbours leave no crack."""
    centers = plane.hex_positions(grid, np.array(places, dtype=np.int64).reshape(-1, 2))
    corners = plane.to_picture(grid, centers[:, None] + CORNERS * 1.001)
    return area_of(shapely.union_all(shapely.polygons(corners)))


def rings(area: Area) -> list[Ring]:
    """Its outlines and those of its holes, to be filled by the even-odd rule."""
    outlines = shapely.get_rings(shapely.get_parts(area))
    return [[(x, y) for x, y in shapely.get_coordinates(each)[:-1].round(1).tolist()] for each in outlines]


def hexes_in(plan: Plan, area: Area) -> set[Hex]:
    """The hexes whose centers are in an area, and those of trees or rock that it reaches into."""
    if area.is_empty:
        return set()
    grid, (left, top, right, bottom) = plan.grid, area.bounds
    low = np.maximum(np.array(grid.hex_at((left, top))) - 1, 1)
    high = np.minimum(np.array(grid.hex_at((right, bottom))) + 1, (grid.columns, grid.rows))
    columns, rows = np.meshgrid(np.arange(low[0], high[0] + 1), np.arange(low[1], high[1] + 1))
    places = np.stack((columns.ravel(), rows.ravel()), axis=1)
    centers = plane.hex_positions(grid, places)
    inside = _inside(area, grid, centers)
    if plan.terrain:
        opaque = np.array([letter_at(plan, each) in opaque_letters() for each in places.tolist()], dtype=bool)
        inside[opaque] |= _inside(area, grid, centers[opaque, None] + 0.8 * CORNERS).any(axis=1)
    return {(column, row) for column, row in places[inside].tolist()}


def _inside(area: Area, grid: Grid, points: plane.Points) -> NDArray[np.bool_]:
    shapely.prepare(area)
    pixels = plane.to_picture(grid, points)
    return np.asarray(shapely.intersects_xy(area, pixels[..., 0], pixels[..., 1]))
