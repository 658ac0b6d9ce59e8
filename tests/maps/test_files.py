import base64
import codecs
import hashlib
import io
import json
import math
import struct
import zlib
from itertools import pairwise

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import ExifTags, Image, PngImagePlugin
from support import FIXTURES, samples

import rmwidgets as rm
from rmwidgets._core.errors import RulesError, SaveError
from rmwidgets._maps.files import checks
from rmwidgets._maps.files.loading import load, save
from rmwidgets._maps.geometry.plane import from_picture
from rmwidgets._maps.geometry.walls import Walls
from rmwidgets._maps.grid import Grid
from rmwidgets._maps.layers import Board, Door, Label, Plan

SAMPLES = samples.MAPS
CELLAR = FIXTURES / "maps" / "cellar.rmmap"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample maps are not here")


def picture(kind="PNG", size=(200, 150), **options):
    file = io.BytesIO()
    grain = np.random.default_rng(1).integers(0, 256, (*size[::-1], 3), "u1")
    Image.fromarray(grain).save(file, kind, **options)
    return file.getvalue()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def text(data):
    return base64.b64encode(data).decode()


def export(**changes):
    """Four squares by three, cropped from (10, 20). None takes a key out."""
    whole = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 4, "y": 3}, "pixels_per_grid": 50},
        "line_of_sight": [points((8, 21), (12, 21), (12, 21), (12, 22)), points((1, 1), (5, 1))],
        "objects_line_of_sight": [],
        "portals": [
            {"bounds": points((12, 22), (13, 22)), "closed": True},
            {"bounds": points((2, 2), (3, 2)), "closed": True},
        ],
        "image": text(picture()),
    }
    return json.dumps({key: value for key, value in (whole | changes).items() if value is not None}).encode()


WALL = ((0, 50), (100, 50), (100, 100))
DOOR = Door((100, 100), (150, 100))


@pytest.fixture
def loaded(tmp_path):
    def loaded(data, name="keep.dd2vtt"):
        (tmp_path / name).write_bytes(data)
        return load(tmp_path / name)

    return loaded


# Universal VTT


@pytest.mark.parametrize(
    ("lines", "sealed"),
    [
        ([[(12, 20), (12, 21.2)], [(12, 21.3), (12, 23)]], True),
        ([[(12, 20), (12, 21.7)], [(12, 21.8), (12, 23)]], True),
        ([[(12, 20), (12, 21.4)], [(11.5, 21.55), (12, 21.55), (12, 23)]], True),
        ([[(12, 21.2), (12, 20), (14, 20), (14, 23), (12, 23), (12, 21.3)]], True),
        ([[(12, 20), (12, 21)], [(12, 22), (12, 23)]], False),
    ],
)
def test_a_slit_in_a_wall_is_sealed_and_a_doorway_is_not(loaded, lines, sealed):
    plan, _, notes, _ = loaded(export(line_of_sight=[points(*line) for line in lines], portals=[]))
    pixels = np.array([[(95, y), (105, y)] for y in range(5, 146)], dtype=float)
    walls = Walls(plan)
    seen = [walls.in_view(eye, np.array([far]))[0] for eye, far in from_picture(plan.grid, pixels)]
    assert any(seen) != sealed
    assert any("sealed, being too narrow to pass: 1" in note for note in notes) == sealed


def test_a_slit_beside_a_door_is_sealed(loaded):
    plan, *_ = loaded(export(portals=[{"bounds": points((12.1, 22), (13, 22)), "closed": True}]))
    assert list(plan.walls.values()) == [WALL, ((100, 100), (105, 100))]


def test_windows_and_what_lies_outside_the_picture_are_named(loaded):
    portals = [{"bounds": points((12, 22), (13, 22)), "closed": False}, {"bounds": points((2, 2), (3, 2))}]
    notes = " ".join(loaded(export(portals=portals)).notes)
    assert "window from an open door, and these are open doors: (2.5, 2)" in notes
    assert "outside the picture, and end at its edge: 2." in notes
    assert "Doors left out for lying outside the picture: 1." in notes


@pytest.mark.parametrize("kind", ["zTXt", "iTXt", "iCCP"])
def test_a_png_with_much_metadata_loads(loaded, kind):
    info = PngImagePlugin.PngInfo()
    (info.add_text if kind == "zTXt" else info.add_itxt)("history", "x" * 3_000_000, zip=True)
    data = picture(icc_profile=bytes(3_000_000)) if kind == "iCCP" else picture(pnginfo=info)
    plan, image, *_ = loaded(data)
    assert (plan.board.size, image) == ((200, 150), data)


@needs_samples
def test_the_red_tower_keeps_what_touches_its_picture():
    plan, image, _, _ = load(SAMPLES / "red-tower-base.dd2vtt")
    assert plan.board.size == Image.open(io.BytesIO(image)).size == (1280, 1536)
    assert sum(len(wall) - 1 for wall in plan.walls.values()) == 88
    assert all(0 <= x <= 1280 and 0 <= y <= 1536 for wall in plan.walls.values() for x, y in wall)
    doors = [sorted((x / 128, y / 128) for x, y in (door.start, door.end)) for door in plan.doors.values()]
    assert sorted(doors) == [[(2, 4), (2, 5)], [(4, 2), (5, 2)], [(5, 2), (6, 2)], [(8, 4), (8, 5)]]
    assert not any(door.open for door in plan.doors.values())


@needs_samples
def test_the_desert_is_a_large_webp_with_no_walls():
    plan, image, _, _ = load(SAMPLES / "desert.dd2vtt")
    assert (plan.board.size, len(image), plan.walls, plan.doors) == ((6144, 3456), 1_111_438, {}, {})
    assert plan.board.picture.endswith(".webp")


def test_a_cropped_export_has_its_walls_and_doors_on_the_picture(loaded):
    plan, image, notes, _ = loaded(export())
    assert (plan.walls, plan.doors, image) == ({"1": WALL}, {"1": DOOR}, picture())
    assert plan.board.picture == f"maps/{hashlib.sha256(image).hexdigest()[:12]}.png"
    assert (plan.grid.scale, plan.grid.unit) == (5, "ft")
    assert math.dist(plan.grid.center((1, 1)), plan.grid.center((2, 1))) == pytest.approx(50)
    assert all(plan.grid.hex_at((x, y)) in plan.grid for x in range(1, 200, 3) for y in range(1, 150, 2))
    assert "5 ft a square is assumed" in notes[0]


VARIANTS = {
    "format 0.2": export(format=0.2),
    "format 1": export(format=1),
    "no format": export(format=None),
    "no object walls": export(objects_line_of_sight=None),
    "null object walls": export().replace(b'sight": []', b'sight": null'),
    "JPEG": export(image=text(picture("JPEG"))),
    "WebP": export(image=text(picture("WEBP"))),
    "no picture": export(image=None),
    "empty picture": export(image=""),
    "data address": export(image="data:image/png;base64," + text(picture())),
    "wrapped base64": export(image=base64.encodebytes(picture()).decode().rstrip("=\n")),
    "BOM": codecs.BOM_UTF8 + export(),
    "UTF-16": export().decode().encode("utf-16"),
    "quoted numbers": export().replace(b": 50", b': "50"'),
    "no map size": export(resolution={"map_origin": {"x": 10, "y": 20}, "pixels_per_grid": 50}),
    "no pixels per grid": export().replace(b', "pixels_per_grid": 50', b""),
    "picture resized after export": export().replace(b'"pixels_per_grid": 50', b'"pixels_per_grid": 256'),
    "no word on closed": export().replace(b', "closed": true', b""),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_variant_gives_the_same_map(loaded, variant):
    plan = loaded(VARIANTS[variant], "named wrongly.png").plan
    assert (plan.walls, plan.doors, plan.board.size) == ({"1": WALL}, {"1": DOOR}, (200, 150))
    assert plan.grid == loaded(export()).plan.grid


def test_a_map_with_no_picture_or_walls_says_so(loaded):
    plan, image, notes, _ = loaded(export(image=None, line_of_sight=None, portals=[{"closed": True}]))
    assert (image, plan.board.picture, plan.walls, plan.doors) == (None, "", {}, {})
    assert notes[1:] == ("The file has no picture.", "Doors left out for having no bounds: 1.")


def test_objects_are_walls_and_an_open_portal_is_an_open_door(loaded):
    portals = [{"bounds": points((12, 22), (13, 22)), "closed": False}]
    plan = loaded(export(objects_line_of_sight=[points((13, 20), (14, 21))], portals=portals)).plan
    assert plan.walls == {"1": WALL, "2": ((150, 0), (200, 50))}
    assert plan.doors == {"1": replace(DOOR, open=True)}
    assert plan.board.stamp != loaded(export()).plan.board.stamp


def test_a_wall_that_leaves_the_picture_and_returns_is_two(loaded):
    line = points((11, 21), (11, 19), (13, 19), (13, 21), (17, 23))
    assert list(loaded(export(line_of_sight=[line])).plan.walls.values()) == [
        ((50, 50), (50, 0)),
        ((150, 0), (150, 50), (200, 75)),
    ]


def test_a_thirty_megabyte_map_loads_with_its_picture_untouched(loaded):
    image = picture(size=(3200, 2400), compress_level=0)
    line = points(*((10 + n / 5000, 21 + n % 2) for n in range(20_000)))
    data = export(image=text(image), line_of_sight=[line])
    assert len(data) > 30_000_000
    plan, kept, _, _ = loaded(data)
    assert kept == image
    assert len(list(pairwise(plan.walls["1"]))) == 19_999


# Plain pictures


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_plain_picture_gets_a_grid_and_no_scale(loaded, kind):
    plan, image, notes, _ = loaded(picture(kind))
    assert (image, plan.board.size, plan.grid.scale) == (picture(kind), (200, 150), None)
    assert plan.board.picture.endswith(kind.lower())
    assert all(plan.grid.hex_at(corner) in plan.grid for corner in [(0.1, 0.1), (199.9, 149.9)])
    assert "Fit the grid" in notes[0]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_photograph_taken_sideways_is_stood_up(loaded, kind):
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    photograph = Image.new("RGB", (200, 100), "white")
    photograph.paste("black", (0, 0, 50, 50))
    photograph.save(file, kind, exif=exif)
    plan, image, _, _ = loaded(file.getvalue())
    upright = Image.open(io.BytesIO(image))
    assert plan.board.size == upright.size == (100, 200)
    assert max(upright.getpixel((75, 25))) < 10 and not upright.getexif()


@pytest.mark.parametrize(("size", "shown"), [((16_384, 200), (8192, 100)), ((8000, 6000), (7302, 5477))])
def test_a_picture_too_large_for_a_browser_is_shown_smaller(loaded, size, shown):
    file = io.BytesIO()
    Image.new("1", size).save(file, "PNG")
    plan, image, notes, _ = loaded(file.getvalue())
    assert (plan.board.size, Image.open(io.BytesIO(image)).size) == (size, shown)
    assert f"shown at {shown[0]}×{shown[1]}" in notes[-1]


# Bad files


def claiming(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + picture()[24:29]
    return picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]


BAD = {
    "empty": (b"", "it is empty"),
    "words": (b"Dear diary {", "not a Universal VTT map"),
    "a zip": (b"PK\x03\x04{\xff\xfe" * 9, "not a Universal VTT map"),
    "a GIF": (picture("GIF"), "not a Universal VTT map"),
    "other JSON": (b'{"name": "Orc"}', "not a Universal VTT map"),
    "a list": (b"[{}]", "not a Universal VTT map"),
    "half the JSON": (export()[:2000], "JSON is damaged or cut short"),
    "deep JSON": (b'{"portals":' + b"[" * 200_000, "nested too deeply"),
    "wide JSON": (b'{"lights":[' + b"[]," * 1_100_000 + b"1]}", "more than 2,000,000 values"),
    "long number": (b'{"format":' + b"9" * 10_000 + b"}", "thousands of digits"),
    "NaN": (export(line_of_sight=[points((1, 1), (math.nan, 1))]), r"line_of_sight\[0\]\[1\].x is wrong"),
    "far away": (export(portals=[{"bounds": points((1, 1e300), (1, 1))}]), r"portals\[0\].bounds\[0\].y"),
    "no pixels": (export(resolution={"pixels_per_grid": 0}), "pixels_per_grid is wrong"),
    "no size": (export(resolution=None), "does not give the map's size"),
    "too many squares": (export(resolution={"map_size": {"x": 5000, "y": 9}}), "the most is 999"),
    "not base64": (export(image="é"), "not base64"),
    "not a picture": (export(image=text(b"words")), "not a PNG, JPEG or WebP"),
    "half a picture inside": (export(image=text(picture()[:9000])), "damaged or cut short"),
    "half a PNG": (picture()[:9000], "damaged or cut short"),
    "half a JPEG": (picture("JPEG")[:9000], "damaged or cut short"),
    "half a WebP": (picture("WEBP")[:9000], "damaged or cut short"),
    "a spoiled PNG": (picture()[:9000] + b"spoiled" + picture()[9007:], "damaged or cut short"),
    "a bomb": (claiming(30_000, 30_000), "too large; the limit is 175 megapixels"),
    "a ribbon": (claiming(1, 1_000_000), "too large, at 1×1000000"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(loaded, case):
    data, cause = BAD[case]
    with pytest.raises(RulesError, match=rf"keep\.dd2vtt: .*{cause}"):
        loaded(data)


def test_an_enormous_file_a_folder_and_a_missing_file_are_refused(tmp_path):
    with (tmp_path / "huge.png").open("wb") as file:
        file.truncate(checks.MAX_BYTES + 1)
    for name, cause in {"huge.png": "limit is 250 MB", ".": "not a file", "lost.png": "no such file"}.items():
        with pytest.raises(RulesError, match=cause):
            load(tmp_path / name)


# Saved maps


def test_a_version_1_map_still_loads():
    plan, image, notes, _ = load(CELLAR)
    assert plan.grid == Grid(6, 4, 2, "m", pointy=True, odd=True, origin=(10, 6), pitch=(10, 8.5))
    assert plan.walls == {"1": ((5, 5), (40, 5), (40, 15))}
    assert plan.doors == {"1": Door((40, 15), (40, 25), open=True)}
    assert plan.labels == {"1": Label("Trapdoor", (20, 20), secret=True)}
    assert (plan.terrain, plan.seen, plan.board.fog) == ({"2": " ww u"}, {"1": "##"}, "painted")
    assert (plan.board.size, Image.open(io.BytesIO(image)).size, notes) == ((64, 36), (64, 36), ())


def test_what_is_saved_loads_the_same(tmp_path, loaded):
    blank = Plan(Grid(5, 5), Board(stamp="kept"), labels={"7": Label("Éowyn", (1, 2))}, terrain={"5": "  t"})
    for plan, image in [(blank, None), loaded(export())[:2], load(CELLAR)[:2]]:
        save(tmp_path / "again.rmmap", plan, image)
        assert load(tmp_path / "again.rmmap") == (plan, image, (), "")
    assert {path.name for path in tmp_path.iterdir()} == {"again.rmmap", "keep.dd2vtt", "backups"}


@pytest.mark.parametrize("content", [b"my notes", picture(), export()], ids=["notes", "picture", "export"])
def test_saving_leaves_another_kind_of_file_alone(tmp_path, content):
    (tmp_path / "mine.rmmap").write_bytes(content)
    with pytest.raises(RulesError, match="not a saved map"):
        rm.Map(2, 2).save(tmp_path / "mine.rmmap")
    assert (tmp_path / "mine.rmmap").read_bytes() == content


def test_a_failed_save_leaves_the_old_map(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "cellar.rmmap").write_bytes(CELLAR.read_bytes())
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(SaveError, match="no space left"):
        save(path, Plan(), None)
    with pytest.raises(RulesError, match=r"Cannot save .* wall 1 has an impossible coordinate"):
        save(path, Plan(walls={"1": ((0, 0), (math.nan, 0))}), None)
    assert [each for each in tmp_path.rglob("*") if each.is_file()] == [path]
    assert path.read_bytes() == CELLAR.read_bytes()


def edited(**parts):
    document = json.loads(CELLAR.read_bytes())
    document["plan"] |= parts
    return json.dumps(document).encode()


def test_a_newer_version_is_refused_by_name(loaded):
    with pytest.raises(RulesError, match="version 3 map, and this rmwidgets reads up to 2"):
        loaded(b'{"format": "rmwidgets map", "version": 3, "layers": []}')


def test_slips_of_hand_editing_are_made_safe(loaded):
    before = load(CELLAR).plan.board
    terrain = {"1": "t?t", "2": "wwwwwwwww", "9": "t", "x": "t"}
    board = {"picture": "../../outside.png", "stamp": before.stamp}
    plan, _, notes, _ = loaded(edited(terrain=terrain, seen={"0": "#", "1": "x#"}, board=board))
    assert (plan.terrain, plan.seen) == ({"1": "t t", "2": "wwwwww"}, {"1": " #"})
    assert (plan.board.picture, plan.board.size) == (before.picture, before.size)
    assert plan.board.stamp not in ("", before.stamp)
    assert notes == ("Terrain that is unknown or off the grid was left out.",)


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"grid": {"columns": 5000}}, "plan.grid.columns is wrong"),
        ({"grid": {"origin": [math.inf, 0]}}, "impossible origin"),
        ({"board": {"size": [0, 5]}}, "impossible size"),
        ({"walls": {"1": [[0, 0]]}}, "fewer than two points"),
        ({"walls": {"north": [[0, 0], [1, 1]]}}, "wall 'north' must have a number"),
        ({"doors": {"1": {"start": [0, math.nan], "end": [1, 1]}}}, "door 1 has an impossible coordinate"),
        ({"labels": {"1": {"text": "\ud800", "at": [1, 1]}}}, "label 1 is not text"),
    ],
)
def test_worse_damage_is_refused(loaded, parts, cause):
    with pytest.raises(RulesError, match=cause):
        loaded(edited(**parts))
