"""A character's TOML file, and a GM's own figures."""

import shutil
from pathlib import Path

import openpyxl
import pytest
from support import ROOT
from support.characters import page, steps

import rmwidgets as rm

TESTS = ROOT / "tests"
FIXTURE = TESTS / "fixtures" / "characters" / "rmss-1.toml"
PARTY = TESTS.parent / "example_notebooks" / "party"

HOUSE = {
    "races.csv": "race,like,St,Re,height,everyman\nGnomes,Halflings,-4,4,38,tinkering\nGiants,,12,,120,\n",
    "skills.csv": "skill,category,table\ntinkering,Crafts,\nwar pick,Weapon • 1-H Concussion,war hammer\n",
    "professions.csv": "profession,like,bonuses,Crafts\nTinker,Thief,Crafts 15,1/2\nBrute,Fighter,,\n",
    "packages.csv": "package,months,cost,Brute,ranks\nClocksmith,12,10,40,tinkering 3\n",
}


@pytest.fixture
def house(tmp_path):
    folder = tmp_path / "my rules"
    folder.mkdir()
    for name, text in HOUSE.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def test_a_version_1_file_keeps_its_totals_and_saves_unchanged(tmp_path):
    c = rm.Character.load(shutil.copy(FIXTURE, tmp_path))
    assert set(c._record) == set(c._current_record().__struct_fields__) - {"pp", "db", "move", "mmp", "size"}
    assert c.warnings == ()
    totals = ("hits", "PP", "DB", "move", "MMP", "Thorn", "climbing", "tinkering", "level 1 left", "DP left")
    assert [c[each] for each in totals] == [44, 8, 35, 35, -57, 41, 69, 19, 17, 52]
    assert list(c.spells) == ["Knit", "Spark"]
    c.save()
    assert (tmp_path / FIXTURE.name).read_bytes() == FIXTURE.read_bytes()


def test_saving_keeps_comments_and_loses_nothing(tmp_path):
    c = rm.Character.load(shutil.copy(FIXTURE, tmp_path))
    c.level_up(to=3), c.develop({"climbing": 1}), c.drop("backpack"), c.set({"gear.Thorn": None}, age=None)
    c.save()
    assert rm.Character.load(tmp_path / FIXTURE.name)._record == c._record
    assert "# inches" in (tmp_path / FIXTURE.name).read_text("utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_loosely_typed_file(tmp_path, encoding):
    text = """Race = "high man"\r\nPROFESSION = "warrior_monk"\r\ngear = ["Dagger"]\r\nheight = "6'1"\r\n
[Stats]\r\nquickness = 95\r\nsd = "90"\r\n[Ranks.Apprenticeship]\r\n"Athletic • Gymnastics" = 1\r\n"""
    (tmp_path / "Zoë.toml").write_bytes(text.encode(encoding))
    c = rm.Character.load(tmp_path / "Zoë.toml")
    assert (c.name, c.race, c.profession, c.height) == ("Zoë", "High Men", "Warrior Monk", 73)
    assert (c.stats, c.ranks) == ({"Qu": 95, "SD": 90}, {"level 1": {"Athletic Gymnastics": 1}})
    c.save()
    assert rm.Character.load(tmp_path / "Zoë.toml")._record == c._record


def test_text_in_any_script_stays_as_typed(tmp_path):
    file = Path(shutil.copy(FIXTURE, tmp_path))
    file.write_text(file.read_text("utf-8").replace("Owes the ferryman.", "鳞蒂埃讲" * 4), "utf-8")
    assert rm.Character.load(file).notes == "鳞蒂埃讲" * 4


def test_saving_keeps_the_first_weapon_first(tmp_path):
    c = rm.Character("Wren", gear={"Thorn": {"weapon": "dagger", "note": "old " * 30}, "sling": {}})
    c.save(tmp_path / "wren.toml")
    assert list(rm.Character.load(tmp_path / "wren.toml").attacks) == ["Thorn", "sling"]


def test_a_new_character_saves_no_defaults(tmp_path):
    rm.Character("New").save(tmp_path / "new.toml")
    assert (
        tmp_path / "new.toml"
    ).read_text() == 'version = 1\nname = "New"\nsystem = "rmss"\nexperience = 10000\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not empty"),
        ('proffession = "Thief"', "no field called 'proffession'. Did you mean 'profession'"),
        ('profession = "Theif"', "profession: .*Did you mean 'Thief'"),
        ("[ranks.hobby]\nclimbin = 1", "ranks.hobby: .*Did you mean 'climbing'"),
        ("[stats]\nStrenght = 90", "stats: .*Did you mean 'Strength'"),
        ("[gear]\nrope = {wieght = 3}", "Did you mean 'weight'"),
        ('shield = "norml"', "no shield called 'norml'. Did you mean 'normal'"),
        ('at = "chain"', "at: expected a whole number"),
        ("level = 1979-05-27", "level"),
        ("[house.races.Gnomes]\nSt = 'weak'", "house: races.Gnomes: .*St should be a number"),
        ("[house.rases.Gnomes]\nSt = 1", "Did you mean 'races'"),
        ("race = Dwarves", "not TOML.*line 1"),
        ("version = 2", "Update rmwidgets"),
    ],
)
def test_a_mistyped_file_names_the_field_and_the_nearest(tmp_path, text, message):
    (tmp_path / "wren.toml").write_text(text)
    with pytest.raises(rm.RulesError, match=f"wren.toml.*{message}"):
        rm.Character.load(tmp_path / "wren.toml")


@pytest.mark.parametrize(
    ("name", "weapon"),
    [
        ("brenna", "broadsword"),
        ("torvald", "mace"),
        ("pike", "rapier"),
        ("isolde", "long bow"),
        ("osric", "quarterstaff"),
    ],
)
def test_the_example_party(name, weapon):
    c = rm.Character.load(PARTY / f"{name}.toml")
    assert (next(iter(c.attacks)), c.warnings) == (weapon, ())
    assert 3 <= c.level <= 5


def test_a_character_casts_from_its_list(game):
    osric = rm.Character.load(PARTY / "osric.toml")
    game.add(osric, side="party")
    assert osric["shock bolt"] in [
        each.value for each in game.cast("Osric", "Shock Bolt", target="Orc 1", rolls=[50, 50]).modifiers
    ]


def test_house_rows_outlive_their_folder(tmp_path, house):
    c = rm.Character("Fen", house=house, race="gnome", profession="Tinker", packages=["Clocksmith"])
    c.develop({"tinkering": 2})
    c.save(tmp_path / "fen.toml")
    game = rm.Game(tmp_path / "game")
    game.add(c, side="party")
    game.close()
    shutil.rmtree(house)
    for fen in (rm.Character.load(tmp_path / "fen.toml"), rm.Game(tmp_path / "game").character("Fen")):
        assert (fen["St"], fen["Co"], fen["DP left"]) == (-4, 6, 50 - 10 - 3)
        assert steps(fen, "tinkering") == {"7 ranks": 35, "Ag/Me/SD": 2, "Tinker": 15}
        fen.carry("war pick")
        assert fen.attacks["war pick"]["table"] == "war hammer"
        assert (list(fen.house["races"]), list(fen.house["professions"])) == (["Gnomes"], ["Tinker"])


def test_house_rows_are_offered_on_the_sheet_and_make_npcs(house):
    race = page(rm.Character("New", house=house), "Develop")["Origin"].form.fields[0]
    assert race.options[-2:] == ("Gnomes", "Giants")
    assert rm.Character.npc("Hob", house=house, race="Giants", profession="Brute", level=3).warnings == ()

    def price(profession, package):
        return 50 - rm.Character("Hob", house=house, profession=profession, packages=[package])["DP left"]

    assert (price("Brute", "Clocksmith"), price("Brute", "Weapon Master")) == (40, 29)


def test_a_file_finds_its_house_beside_it(tmp_path, house):
    (tmp_path / "fen.toml").write_text('house = "my rules"\nrace = "Giants"')
    assert rm.Character.load(tmp_path / "fen.toml")["St"] == 12


def test_house_files_as_spreadsheets_save_them(tmp_path):
    (tmp_path / "a.csv").write_bytes(
        "Our folk;;\r\n;;\r\nLike;RACE;st;Notes\r\nhalflings;Gnömes;+3;shy\r\n;;\r\n".encode("cp1252")
    )
    book = openpyxl.Workbook()
    for line in (["Our folk"], [], ["Race", "like", "St"], ["Gnömes", "Halflings", 3]):
        book.active.append(line)
    book.save(tmp_path / "b.xlsx")
    for file in ("a.csv", "b.xlsx"):
        c = rm.Character("Fen", house=tmp_path / file, race="Gnömes")
        assert (c["St"], c["Ag"]) == (3, 6)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("race,St\n\nGnomes,weak", "line 3: Gnomes: St should be a number"),
        ("race,hieght\nGnomes,40", "line 2: .*Did you mean 'height'"),
        ("race,like\nGnomes,Haflings", "line 2: Gnomes: .*Did you mean 'Halflings'"),
        ("race,St\nGnomes,1\ngnomes,2", "line 3: gnomes is also at .*line 2"),
        ("race,St\nGnomes,1,2", "line 2: Each cell needs a heading"),
        ("race,St\n,1", "line 2: Each race needs a name"),
        ("profession,Crafts\nTinker,2-May", "line 2: Tinker: Crafts should be a cost"),
        ("package,ranks\nSmith,cookin 2", "line 2: Smith: .*Did you mean 'cooking'"),
        ("name,St\nGnomes,1", "column of names should be headed"),
        ("item,weight\n" + "".join(f"thing {n},1\n" for n in range(501)), "limit of 500 rows"),
    ],
    ids=lambda each: each[:24],
)
def test_a_bad_house_file_names_its_row(tmp_path, text, message):
    (tmp_path / "own.csv").write_text(text)
    with pytest.raises(rm.RulesError, match=f"own.csv.*{message}"):
        rm.Character("Fen", house=tmp_path)


@pytest.mark.parametrize("row", ["Total,,8,4,158,", "Average,,4,2,79,"])
def test_a_row_of_totals_is_no_race(house, row):
    (house / "races.csv").write_text(HOUSE["races.csv"] + row)
    with pytest.warns(UserWarning, match="races.csv, line 4: This row of totals was passed over"):
        assert list(rm.Character("New", house=house).house["races"]) == ["Gnomes", "Giants"]


def test_a_broken_formula_in_house_rules_is_named(house):
    (house / "races.csv").write_text("race,St\nGnomes,#REF!")
    with pytest.raises(rm.RulesError, match=r"line 2, column 'St'.*#REF!"):
        rm.Character("New", house=house)
