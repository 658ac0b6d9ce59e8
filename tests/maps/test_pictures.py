import base64
import io
import math
from itertools import product

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import ExifTags, Image, ImageColor

from rmwidgets._core.errors import RulesError
from rmwidgets._maps.grid import Grid
from rmwidgets._maps.layers import Board, Door, Label, Plan, terrains, terrains_for
from rmwidgets._maps.pictures import background, raster
from rmwidgets._maps.pictures.rendering import Marker, data_url, portrait, still, veiled

BLANK = Plan(Grid(8, 6), Board(show_grid=False))
PAPER = ImageColor.getrgb("#f3ead6")
LAYOUTS = list(product([False, True], [False, True]))


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def at(data, point):
    return opened(data).getpixel((int(point[0]), int(point[1])))


def sheet(pointy=False, odd=False):
    grid = Grid(9, 7, pointy=pointy, odd=odd, origin=(11.3, 7.9), pitch=(33.7, 31.1))
    return Plan(grid, Board(size=(300, 200), show_grid=False))


def hexes_by_pixel(grid, size):
    return [[grid.hex_at((x + 0.5, y + 0.5)) for x in range(size[0])] for y in range(size[1])]


# Portraits


@pytest.mark.parametrize(
    ("mode", "kind"), [("RGB", "JPEG"), ("CMYK", "JPEG"), ("P", "PNG"), ("RGBA", "WEBP")]
)
def test_a_portrait_is_a_small_square(tmp_path, mode, kind):
    (tmp_path / "face").write_bytes(encoded(Image.new("RGB", (300, 800), "red").convert(mode), kind))
    face = opened(base64.b64decode(portrait(tmp_path / "face").partition(";base64,")[2]))
    assert face.size == (96, 96)
    assert face.getpixel((48, 48))[:3] == pytest.approx((255, 0, 0), abs=5)


@pytest.mark.parametrize(("data", "cause"), [(b"words", "not a PNG"), (b"\x89PNG\r\n", "cut short")])
def test_a_bad_portrait_is_refused_by_name(tmp_path, data, cause):
    (tmp_path / "face.png").write_bytes(data)
    with pytest.raises(RulesError, match=rf"face\.png: .*{cause}"):
        portrait(tmp_path / "face.png")


def test_a_data_address_names_the_kind():
    assert data_url(still(BLANK, None)).startswith("data:image/png;base64,iVBOR")
    assert data_url(encoded(Image.new("L", (1, 1)), "JPEG")).startswith("data:image/jpeg;base64,/9j/")


# The players' picture


@pytest.mark.parametrize(("pointy", "odd"), LAYOUTS)
def test_every_pixel_is_in_the_hex_that_the_grid_says(pointy, odd):
    grid = sheet(pointy, odd).grid
    rows, columns = np.divmod(raster.pixel_hexes(grid, (300, 200), (300, 200))[1:-1, 1:-1], grid.columns + 2)
    expected = np.array(hexes_by_pixel(grid, (300, 200))).clip(0, (grid.columns + 1, grid.rows + 1))
    assert (np.stack([columns, rows], axis=2) != expected).any(axis=2).sum() < 5  # Ties on a border.


@pytest.mark.parametrize(("pointy", "odd"), LAYOUTS)
@pytest.mark.parametrize("longest", [2048, 217, 64])
def test_nothing_unseen_changes_a_byte_of_what_the_players_get(pointy, odd, longest):
    plan = sheet(pointy, odd)
    seen = {*plan.grid.around((4, 3), 1), (1, 1), (9, 7), (8, 2)} - {(4, 3)}
    hidden = np.array([[place not in seen for place in row] for row in hexes_by_pixel(plan.grid, (300, 200))])
    one = np.random.default_rng(1).integers(1, 256, (200, 300, 3), "u1")
    other = np.where(hidden[..., None], 255 - one, one)
    pictures = [encoded(Image.fromarray(each)) for each in (one, other)]
    assert len({veiled(plan, picture, seen, longest) for picture in pictures}) == 1
    assert len({still(plan, picture, seen=seen, longest=longest) for picture in pictures}) == 1
    assert opened(veiled(plan, pictures[0], seen, longest)).getbbox()


def test_the_unseen_is_black_and_the_seen_is_itself():
    plan, picture = sheet(), encoded(Image.new("RGB", (300, 200), "teal"))
    shown = veiled(plan, picture, [(2, 2), (0, 0), (-3, 900)])
    assert at(shown, plan.grid.center((2, 2))) == (0, 128, 128)
    (_, black), (clear, _) = sorted(opened(shown).getcolors(), reverse=True)
    assert black == (0, 0, 0) and 0.8 < clear / math.prod(plan.grid.pitch) < 1
    assert opened(veiled(plan, picture, [])).getbbox() is None
    assert at(veiled(plan, picture, None), (299, 199)) == pytest.approx((0, 128, 128), abs=2)


@pytest.mark.parametrize("seen", [None, [(2, 2)]])
@pytest.mark.parametrize("longest", [2048, 150])
def test_no_metadata_reaches_the_players(seen, longest):
    exif = Image.Exif()
    exif[ExifTags.Base.ImageDescription] = "SECRET door"
    picture = encoded(
        Image.new("RGB", (300, 200)), "JPEG", exif=exif, comment="SECRET", icc_profile=b"SECRET"
    )
    shown = veiled(sheet(), picture, seen, longest)
    assert b"SECRET" not in shown
    assert not {"exif", "comment", "icc_profile"} & opened(shown).info.keys()
    assert opened(shown).width == min(300, longest)


@pytest.mark.parametrize(
    ("mode", "color", "expected"),
    [("RGBA", (255, 0, 0, 0), PAPER), ("I;16", 32_768, (128, 128, 128)), ("LA", (9, 255), (9, 9, 9))],
)
def test_transparent_and_deep_pictures_keep_their_look(mode, color, expected):
    plan = sheet()
    shown = veiled(plan, encoded(Image.new(mode, (300, 200), color)), [(2, 2)])
    assert at(shown, plan.grid.center((2, 2))) == expected


# Stills


@pytest.mark.parametrize("overland", [False, True])
def test_every_terrain_has_its_own_color_and_sign(overland):
    letters = "".join(each.letter for each in terrains_for(overland=overland))
    plan = replace(BLANK, grid=Grid(len(letters), 2), terrain={"1": letters})
    image = opened(still(plan, None, longest=round(plan.size[0])))
    centers = [plan.grid.center((n, 1)) for n in range(1, len(letters) + 1)]
    assert len({image.getpixel((int(x), int(y) + 40)) for x, y in centers} - {PAPER}) == len(letters)
    assert all(len(image.crop((x - 25, y - 25, x + 25, y + 25)).getcolors(9999)) > 1 for x, y in centers)
    assert {terrain.mark for terrain in terrains().values()} <= background._SIGNS.keys()


def test_the_board_says_whether_the_grid_and_its_numbers_show():
    boards = [Board(show_grid=grid, show_labels=labels) for grid in (False, True) for labels in (False, True)]
    stills = [still(replace(BLANK, board=board), None) for board in boards]
    assert len(set(stills)) == 4
    assert [color for _, color in opened(stills[0]).getcolors()] == [PAPER]


def test_walls_are_drawn_and_an_open_door_leaves_a_gap():
    walled = replace(BLANK, walls={"1": ((100, 300), (300, 300))})
    doors = [{"1": Door((300, 300), (400, 300), open=ajar)} for ajar in (False, True)]
    shut, ajar = (still(replace(walled, doors=each), None) for each in doors)
    assert at(shut, (200, 300)) == ImageColor.getrgb(background.INK)
    assert at(shut, (370, 304)) != PAPER == at(ajar, (370, 304))


def test_secret_labels_show_only_with_secrets():
    plan = replace(BLANK, labels={"1": Label("Trap\nhere", (300, 300), secret=True)})
    assert still(plan, None, secrets=False) == still(BLANK, None) != still(plan, None)


@pytest.mark.parametrize(
    ("side", "color"), list(enumerate(["#2b6fc4", "#bf3f2f", "#2b8049", "#8450b8", "#2b6fc4"]))
)
def test_a_token_has_its_sides_color_until_it_falls(side, color):
    x, y = BLANK.grid.center((3, 3))
    standing, fallen = (
        still(BLANK, None, [Marker((3, 3), 0, "O", side, down=down)]) for down in (False, True)
    )
    assert at(standing, (x, y + 28)) == ImageColor.getrgb(color)
    assert sum(at(standing, (x, y + 28))) < sum(at(fallen, (x, y + 28))) < sum(PAPER)


@pytest.mark.parametrize(("size", "across"), [(2, 160), (3, 250)])
def test_large_creatures_are_large(size, across):
    row = np.asarray(opened(still(BLANK, None, [Marker((3, 3), 0, "", 0, size)])))[250]
    assert (row != PAPER).any(axis=1).sum() == pytest.approx(across, abs=4)


@pytest.mark.parametrize("pointy", [False, True])
def test_a_token_points_at_the_hex_that_it_faces(pointy):
    grid = Grid(5, 5, pointy=True, pitch=(100, 86.6)) if pointy else Grid(5, 5)
    x, y = grid.center((3, 3))
    for faced in grid.neighbours((3, 3)):
        shown = still(replace(BLANK, grid=grid), None, [Marker((3, 3), grid.towards((3, 3), faced), "", 0)])
        u, v = grid.center(faced)
        assert at(shown, ((x + u) / 2, (y + v) / 2)) == ImageColor.getrgb(background.INK)


def test_a_still_under_fog_shows_nothing_that_lies_in_it():
    far = BLANK.grid.center((6, 4))
    busy = replace(
        BLANK, walls={"1": (far, (600, 500))}, labels={"1": Label("Lair", far)}, terrain={"4": "  w"}
    )
    shown = still(busy, None, [Marker((6, 4), 0, "D", 1, 3)], seen={(2, 2)})
    assert shown == still(BLANK, None, seen={(2, 2)})
    assert (at(shown, BLANK.grid.center((2, 2))), at(shown, far)) == (PAPER, (0, 0, 0))


def test_tokens_and_terrain_still_show_on_a_huge_map():
    plan = Plan(Grid(300, 300), terrain={str(row): "w" * 150 for row in range(1, 301)})
    shown = still(plan, None, [Marker((200, 150), 0, "O1", 1)])
    zoom = 900 / plan.grid.extent[1]
    assert opened(shown).height == 900
    assert at(shown, [n * zoom for n in plan.grid.center((200, 150))]) == ImageColor.getrgb("#bf3f2f")
    assert at(shown, (700, 50)) == PAPER != at(shown, (50, 50))
