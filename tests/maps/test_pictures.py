import base64
import io
import math
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import ExifTags, Image, ImageColor

import rmwidgets as rm
from rmwidgets._core.errors import RulesError
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._maps.grid import Grid
from rmwidgets._maps.layers import Board, Label, Plan, terrains, terrains_for
from rmwidgets._maps.pictures import art, raster
from rmwidgets._maps.pictures.rendering import Marker, closeup, data_url, portrait, still, veiled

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
    assert face.size == (128, 128)
    assert face.getpixel((48, 48))[:3] == pytest.approx((255, 0, 0), abs=5)


@pytest.mark.parametrize(("data", "cause"), [(b"words", "not a PNG"), (b"\x89PNG\r\n", "cut short")])
def test_a_bad_portrait_is_refused_by_name(tmp_path, data, cause):
    (tmp_path / "face.png").write_bytes(data)
    with pytest.raises(RulesError, match=rf"face\.png: .*{cause}"):
        portrait(tmp_path / "face.png")


def test_a_data_address_names_the_kind():
    assert data_url(still(BLANK, None)).startswith("data:image/svg+xml;base64,PHN2")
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


# Stills. tests/browser/test_looks.py compares one with the live map, pixel by pixel.


def elements(drawn, name):
    return list(ElementTree.fromstring(drawn).iter(f"{{http://www.w3.org/2000/svg}}{name}"))


def embedded(drawn):
    return [base64.b64decode(each.get("href").partition(",")[2]) for each in elements(drawn, "image")]


@pytest.mark.parametrize("overland", [False, True])
def test_every_terrain_is_told_apart_without_color(overland):
    looks = [art.terrain_art(each, overland=overland) for each in terrains_for(overland=overland)]
    assert len({(tuple(stamp.path for stamp in each.stamps), each.spread) for each in looks}) == len(looks)
    assert all(stamp.path[0] in "Mm" for each in looks for stamp in each.stamps)


def test_every_creature_and_profession_has_a_figure_of_its_kind():
    names = [*rm.bestiary().name, *rm.bestiary(system="runequest").name]
    names += [row["profession"] for row in builtin_csv("characters/professions")]
    figures = {name: art.figure_for([name], "", []) for name in names}
    assert [name for name, figure in figures.items() if figure == "person"] == []
    assert [figures[each] for each in ("Giant Spider", "Orc Archer", "Sea Serpent")] == [
        "spider",
        "archer",
        "sea serpent",
    ]
    assert all(map(art.figure_path, art.figure_names()))


def test_the_board_says_whether_the_grid_and_its_numbers_show():
    for grid, labels in LAYOUTS:
        drawn = still(replace(BLANK, board=Board(show_grid=grid, show_labels=labels)), None)
        assert (len(elements(drawn, "pattern")), len(elements(drawn, "text"))) == (grid, 48 * labels)


@pytest.mark.parametrize("words", ["Björn", "Žofie", "Жора", "龍の巣", "<b>&amp;\"'"])
def test_words_are_drawn_as_typed(words):
    plan = replace(BLANK, labels={"1": Label(words, (300, 300))})
    drawn = still(plan, None, [Marker((3, 3), 0, words[:2], 0)])
    assert [each.text for each in elements(drawn, "text")] == [words, words[:2]]


def test_a_character_that_xml_forbids_does_not_spoil_the_picture():
    plan = replace(BLANK, labels={"1": Label("a\x01b", (300, 300))})
    assert elements(still(plan, None), "text")[0].text == "a b"


def test_a_closeup_under_fog_holds_no_unseen_pixel():
    plan, picture = sheet(), encoded(Image.new("RGB", (300, 200), "teal"))
    drawn = closeup(plan, picture, [Marker((2, 2), 0, "", 0)], seen={(2, 2)}, width=300)
    ground = embedded(drawn)[0]
    assert at(ground, plan.grid.center((2, 2))) == pytest.approx((0, 128, 128), abs=12)
    assert opened(ground).crop((100, 0, 300, 100)).convert("L").getextrema()[1] < 4


def test_tokens_and_terrain_still_show_on_a_huge_map():
    plan = Plan(Grid(300, 300), terrain={str(row): "w" * 150 for row in range(1, 301)})
    drawn = still(plan, None, [Marker((200, 150), 0, "1", 1)])
    tint = opened(embedded(drawn)[0]).convert("RGBA")
    assert (tint.getpixel((50, 50))[:3], tint.getpixel((700, 50))[3]) == (
        ImageColor.getrgb(terrains()["w"].color),
        0,
    )
    assert art.look()["sides"][1]["color"] in [each.get("fill") for each in elements(drawn, "path")]
    assert len(drawn) < 50_000
