"""What is made by clicks is there after a restart, and no save destroys the only copy of anything."""

import shutil
from pathlib import Path

import pytest
from support import FIXTURES
from support.campaign import cell, click, encounter, fighter, kept_anywhere, mira, send, view
from support.games import script

import rmwidgets as rm

WALL, OTHER_WALL = [[0, 100], [300, 100]], [[0, 200], [300, 200]]
pytestmark = pytest.mark.filterwarnings("error")


def dungeon(id="a", code="d = rm.Map(20, 14)", size=(20, 14)):
    with cell(id, code):
        d = rm.Map(*size)
        return d, rm.HexMap(d)


def test_a_drawn_dungeon_is_on_screen_and_in_its_file_after_run_all():
    d, board = dungeon()
    click(board, "wall", points=WALL)
    d.save("d.rmmap")
    click(board, "label", text="Well", at=[50, 50])
    click(board, "wall", points=OTHER_WALL)
    click(board, "undo")
    for _ in range(2):
        d, board = dungeon()
        d.save("d.rmmap")
        assert "Well" in board._ground
        assert rm.Map.load("d.rmmap").walls == d.walls == (((0, 1), (3, 1)),)


def test_a_drawing_follows_its_cell_through_an_edit_or_a_new_id():
    click(dungeon()[1], "wall", points=WALL)
    assert dungeon(code="d = rm.Map(30, 20)", size=(30, 20))[0].walls
    rm._cells._latest.clear()
    assert dungeon(id="after a reload")[0].walls


def test_other_maps_do_not_share_it():
    click(dungeon()[1], "wall", points=WALL)
    assert not dungeon(id="b")[0].walls
    with cell("a"):
        tower = rm.Map(20, 14)
        rm.HexMap(tower)
    assert not tower.walls


def test_a_drawing_outlasts_a_merge_of_its_cell():
    click(dungeon()[1], "wall", points=WALL)
    assert dungeon(id="merged", code="import rmwidgets as rm\nd = rm.Map(20, 14)")[0].walls


def test_a_duplicate_notebook_draws_on_a_copy(monkeypatch):
    def opened(name):
        Path(name).touch()
        monkeypatch.setenv("JPY_SESSION_NAME", str(Path(name).resolve()))
        return dungeon()

    click(opened("first.ipynb")[1], "wall", points=WALL)
    d, board = opened("second.ipynb")
    assert d.walls and "copied from first.ipynb" in view(board)["frame"]["notice"]
    click(board, "erase", at=[100, 100]), click(board, "wall", points=OTHER_WALL)
    walls = [opened(name)[0].walls for name in ("first.ipynb", "second.ipynb", "third.ipynb")]
    assert walls == [(((0, 1), (3, 1)),), *[(((0, 2), (3, 2)),)] * 2]


def test_what_is_renamed_is_offered_its_clicks():
    def run(name):
        with cell("a", f"rm.Character({name!r}), rm.Character('Other')"):
            c = rm.Character(name)
            return c, rm.CharacterSheet(c), rm.CharacterSheet(rm.Character("Other"))

    click(run("Bo")[1], "revise", name="Bo", fields={"at": 9})
    assert "offer" not in view(run("Bo")[2])["frame"]
    _, sheet, _ = run("Bo Ironfoot")
    assert "under the name 'Bo'" in view(sheet)["frame"]["notice"]
    click(sheet, "accept")
    assert run("Bo Ironfoot")[0].at == 9

    def bridge(name):
        with cell("b", f"rm.Encounter({name!r})"):
            made = encounter(name, map=rm.Map(9, 9))
            return rm.HexMap(made)

    click(bridge("Teh bridge"), "wall", points=WALL), click(bridge("The bridge"), "accept")
    assert bridge("The bridge")._engine.state.all(rm._maps.layers.WALLS)


def test_strokes_that_are_saved_to_a_maps_own_file_are_not_drawn_again():
    sheet = rm.Map(9, 9)
    sheet.wall((0, 1), (3, 1)), sheet.wall((0, 1.2), (3, 1.2))
    sheet.save("d.rmmap")
    d = rm.Map.load("d.rmmap")
    click(rm.HexMap(d), "erase", at=[100, 100])
    for _ in range(3):
        d = rm.Map.load("d.rmmap")
        rm.HexMap(d)
        assert d.walls == (((0, 1.2), (3, 1.2)),)
        d.save("d.rmmap")


def test_a_stroke_that_no_longer_fits_is_named_and_comes_back():
    click(dungeon()[1], "paint", terrain="trees", hexes=[[19, 13]])
    assert "(trees) no longer fits" in view(dungeon(size=(5, 5))[1])["frame"]["notice"]
    assert dungeon()[0].cost("1912", "1913") == 2

    click(rm.HexMap(encounter("Ford", map=rm.Map(12, 12))), "paint", terrain="rock", hexes=[[11, 11]])
    (warning,) = encounter("Ford", map=rm.Map(8, 8)).warnings
    assert "(rock) no longer fits" in warning


def test_a_map_that_never_saw_the_drawing_is_not_saved_over_it():
    d, board = dungeon()
    click(board, "label", text="Well", at=[50, 50])
    d.save("d.rmmap")
    before, other = Path("d.rmmap").read_bytes(), rm.Map(20, 14)
    other.wall((0, 1), (1, 1))
    with pytest.warns(UserWarning, match="never seen, so it was left"):
        other.save("d.rmmap")
    assert Path("d.rmmap").read_bytes() == before
    with pytest.warns(UserWarning, match="kept as backups/d"):
        other.save("d.rmmap", replace=True)
    assert [each.read_bytes() for each in Path("backups").iterdir()] == [before]


def test_a_blank_sheet_is_not_saved_over_a_version_1_map():
    shutil.copy(FIXTURES / "maps" / "cellar.rmmap", "d.rmmap")
    with pytest.warns(UserWarning, match="Not saved"):
        rm.Map(20, 14).save("d.rmmap")
    assert rm.Map.load("d.rmmap").walls


def test_an_edited_cell_saves_its_map_and_each_version_is_kept_once():
    def run(text):
        sheet = rm.Map(5, 5)
        sheet.label(text, "0101")
        sheet.save("d.rmmap")

    run("First")
    for text in ("Second", "First", "Second"):
        with pytest.warns(UserWarning, match="kept as"):
            run(text)
    assert b"Second" in Path("d.rmmap").read_bytes() and len(list(Path("backups").iterdir())) == 2


def test_two_processes_save_one_map():
    code = """
        import warnings
        warnings.simplefilter("ignore")
        input()
        for n in range(40):
            sheet = rm.Map(9, 9)
            sheet.label(f"{sys.argv[1]} {n}", "0101")
            sheet.save("d.rmmap")
        print("done")
    """
    with script(code, "a") as one, script(code, "b") as two:
        for each in (one, two):
            print(file=each.stdin, flush=True)
        assert [one.stdout.read(), two.stdout.read()] == ["done\n"] * 2
    assert rm.Map.load("d.rmmap").columns == 9 and not list(Path().rglob("*.partial"))


def test_an_export_keeps_what_it_replaces(game):
    Path("foes.csv").write_text("my only list")
    game.log.save("foes.csv")
    assert "Brenna" in Path("foes.csv").read_text("utf-8") and kept_anywhere("my only list")


@pytest.mark.parametrize("clicks", [("move", {"name": "Ada", "to": [9, 9]}), ("wall", {"points": WALL})])
def test_the_game_starts_as_prep_looked(clicks):
    def ford():
        made = rm.Encounter("Ford", map=rm.Map(12, 12))
        made.add(fighter("Ada"), side="party", near="0308")
        made.add(fighter("Orc") * 7, near="0202", attack="Ada")
        return made

    board = rm.HexMap(ford())
    click(board, clicks[0], **clicks[1])
    game = rm.Game()
    game.start(ford())
    looks = [
        {p["name"]: (p["hex"], p["facing"]) for p in view(w)["pieces"]} for w in (board, rm.HexMap(game))
    ]
    assert looks[0] == looks[1] and len(looks[0]) == 8


@pytest.mark.parametrize(
    ("system", "fields"),
    [("rmss", {"race": "Dwarves", "stats.Ag": 91}), ("runequest", {"strength": 17, "attacks.dagger": 45})],
)
def test_a_character_built_by_clicks_is_there_whole(system, fields):
    def run():
        c = rm.Character("Mira", system=system)
        return c, rm.CharacterSheet(c)

    c, sheet = run()
    click(sheet, "revise", name="Mira", fields=fields)
    click(sheet, "roll_stats", name="Mira")
    click(sheet, "next")
    click(sheet, "save")
    click(sheet, "revise", name="Mira", fields={"notes": "Not saved"})
    click(sheet, "revise", name="Mira", fields={"notes": "Undone"})
    click(sheet, "undo")
    again, sheet = run()
    assert (again._record, again.notes, view(sheet)["filed"]) == (c._record, "Not saved", "differs")
    assert not click(sheet, "save").get("notice")
    assert rm.Character.load("mira.toml")._record == c._record


def test_a_cell_that_says_something_new_wins_and_is_named():
    def run(**stats):
        c = mira(stats=stats)
        return c, rm.CharacterSheet(c)

    click(run(Ag=50, St=50)[1], "revise", name="Mira", fields={"stats.Ag": 60, "stats.St": 61})
    c, sheet = run(Ag=70, St=50)
    assert c.stats == {"Ag": 70, "St": 61} and "stats Ag" in view(sheet)["frame"]["notice"]
    assert run(Ag=50, St=50)[0].stats == {"Ag": 60, "St": 61}


def test_a_click_stands_over_a_cell_below_the_sheet():
    def run():
        c = mira()
        sheet = rm.CharacterSheet(c)
        c.set(age=30)
        return c, sheet

    click(run()[1], "revise", name="Mira", fields={"age": 31})
    c, sheet = run()
    assert (c.age, view(sheet)["frame"]["notice"]) == (31, "")


def test_clicks_that_are_saved_to_a_characters_own_file_are_not_made_again():
    mira().save("mira.toml")
    click(sheet := rm.CharacterSheet(rm.Character.load("mira.toml")), "revise", name="Mira", fields={"at": 5})
    click(sheet, "save")
    by_cell = rm.Character.load("mira.toml")
    by_cell.set(at=1), by_cell.save()
    rm.CharacterSheet(c := rm.Character.load("mira.toml"))
    assert c.at == 1


def test_the_save_button_asks_before_replacing_what_it_never_saw():
    mira(notes="From the last release").save("mira.toml")
    sheet = rm.CharacterSheet(rm.Character("Mira"))
    assert send(sheet, "save")["confirm"] == "replace"
    assert rm.Character.load("mira.toml").notes == "From the last release"
    assert "backups/mira" in click(sheet, "save", replace=True)["notice"]
    assert kept_anywhere("From the last release")


def test_run_all_rolls_the_same_character():
    def run():
        with cell("a"):
            c = mira(stats=dict.fromkeys(("Ag", "Co", "Me", "Re"), 40))
            c.roll_stats()
            return c.potentials

    assert run() == run()


def test_an_encounter_takes_a_character_as_clicks_have_left_it():
    sheet = rm.CharacterSheet(c := mira())
    ford = encounter("Ford", c)
    click(sheet, "revise", name="Mira", fields={"at": 9})
    game = rm.Game()
    game.start(ford)
    assert game["Mira"].at == 9


def test_prep_from_maps_and_sheets_still_opens():
    shutil.copytree(FIXTURES / "clicks", "prep")
    rm.CharacterSheet(c := rm.Character("Mira"))
    assert (c.race, c.stats, len(dungeon()[0].walls)) == ("Dwarves", {"Ag": 91}, 1)
