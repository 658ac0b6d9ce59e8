"""Looking results up, and which table answers."""

import shutil

import pytest

import rmwidgets as rm
from rmwidgets._files.builtin import TABLES
from rmwidgets._tables import builtin

BUILT_IN = rm.Tables()


def test_the_public_names():
    assert [name for name in dir(BUILT_IN) if not name.startswith("_")] == ["attack", "critical", "report"]
    assert list(BUILT_IN.report.columns) == ["file", "table", "row", "column", "status", "cause"]


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("Long_Bow", "long bow"),
        ("longbow", "long bow"),
        ("pole arm", "polearm"),
        ("2h sword", "two-handed sword"),
        ("large talon", "claw"),
        ("strikes rank 2", "strikes"),
        ("tiny", "tiny"),
        ("tiny_super_large", "tiny"),
        ("tiny bite", "bite"),
    ],
)
def test_an_attack_answers_to_its_other_names(spelling, name):
    assert BUILT_IN._library.weapon(spelling).name == name


@pytest.mark.parametrize(
    ("size", "cap"), [("small", 105), ("Medium", 120), ("large", 135), (1, 105), (4, 150)]
)
def test_a_size_caps_the_total(size, cap):
    assert BUILT_IN.attack("bite", 200, at=1, size=size) == BUILT_IN.attack("bite", cap, at=1)
    assert BUILT_IN.attack("bite", 200, at=1, size=size) != BUILT_IN.attack("bite", cap - 3, at=1)


@pytest.mark.parametrize(
    ("look", "message"),
    [
        (lambda t: t.attack("brodsword", 100, at=1), "Did you mean 'broadsword'"),
        (lambda t: t.attack("mace", 100, at=21), "1 to 20, not 21"),
        (lambda t: t.attack("mace", "high", at=1), "whole number"),
        (lambda t: t.attack("mace", 100, at=1, size="large"), "has no sizes"),
        (lambda t: t.attack("bite", 100, at=1, size="vast"), "not 'vast'"),
        (lambda t: t.attack("bite", 100, at=1, size=5), "not 5"),
        (lambda t: t.attack("basic spell", 50, at="generl"), "Did you mean 'general'"),
        (lambda t: t.critical("slahs", "A", 1), "Did you mean 'slash'"),
        (lambda t: t.critical("slash", "Q", 1), "A, B, C, D, E"),
        (lambda t: t.critical("large", "A", 1), "column in the large table"),
    ],
)
def test_a_mistake_is_named(look, message):
    with pytest.raises(rm.RulesError, match=message):
        look(BUILT_IN)


def test_a_low_total_is_a_miss_and_never_a_fumble(write_attack):
    tables = rm.Tables(write_attack("mace", ("30-150", "5")))
    assert [str(tables.attack("mace", total, at=9)) for total in (-40, 1, 29, 30, 999)] == [*"---55"]
    assert {str(BUILT_IN.attack("fire bolt", total, at=20)) for total in (-40, 1, 2)} == {"-"}


def test_a_basic_spell_has_no_miss():
    assert BUILT_IN.attack("basic spell", -40, at="General").fumble
    assert BUILT_IN.attack("basic spell", 200, at="essence-metal").rr < 0


def test_a_modified_total_never_lands_on_an_unmodified_row(write_attack):
    rows = ("UM 01-05", "F"), ("6-65", "1"), ("UM 66", "66EK"), ("67-95", "2"), ("UM 96-100", "99EK")
    library = rm.Tables(write_attack("mace", *rows))._library
    assert [str(library.cell("mace", total, 1)) for total in (5, 66, 100)] == ["-", "1", "2"]
    assert [str(library.unmodified("mace", roll, 1)) for roll in (5, 6, 66, 97)] == [
        "F",
        "None",
        "66EK",
        "99EK",
    ]


def test_a_roll_beyond_a_worded_table_is_read_at_its_end():
    assert BUILT_IN.critical("slash", "e", 180).text == BUILT_IN.critical("slash", "E", 100).text
    assert BUILT_IN.critical("slash", "E", -5).text == BUILT_IN.critical("slash", "E", 1).text
    assert BUILT_IN.critical("slash", "E", 180).roll == 180


def test_the_gms_table_wins_and_takes_what_it_lacks_from_the_built_in_one(fixtures):
    tables = rm.Tables(fixtures / "broadsword.csv")
    cell = tables.attack("broadsword", 110, at=20)
    assert (str(cell), cell.source, cell.criticals) == ("10A", "broadsword.csv", (("slash", "A"),))
    assert tables._library.weapon("sword") == BUILT_IN._library.weapon("broadsword")
    assert tables.attack("mace", 110, at=20).source == "built-in"


def test_a_worded_table_is_replaced_column_by_column(fixtures):
    tables = rm.Tables(fixtures / "slash.json")
    assert [tables.critical("slash", column, 1).source for column in "AB"] == ["slash.json", "built-in"]


def test_a_later_file_wins(write_attack):
    first, second = (write_attack("mace", ("1-150", hits), file=f"{hits}.csv") for hits in "12")
    assert [
        rm.Tables(*paths).attack("mace", 90, at=1).hits for paths in ([first, second], [second, first])
    ] == [2, 1]


def test_a_weapon_named_by_an_alias_borrows_figures_and_replaces_nothing(write_attack):
    tables = rm.Tables(write_attack("Longsword", ("1-150", "9B")))
    assert tables.attack("longsword", 90, at=1).criticals == (("slash", "B"),)
    assert tables.attack("broadsword", 90, at=1).source == "built-in"


@pytest.mark.parametrize("file", ["Battle_Axe.csv", "battle-axe (2).csv", "2.1 Battle Axe Attack Table.csv"])
def test_a_table_without_a_name_takes_its_files(write_attack, file):
    tables = rm.Tables(write_attack("Roll / AT", ("1-150", "9"), file=file))
    assert tables.attack("battle axe", 90, at=1).source == file


def test_a_file_for_one_size_serves_as_far_as_it_goes(fixtures):
    tables = rm.Tables(fixtures / "bite_medium.json")
    looks = ("small bite", 150), ("medium bite", 150), ("bite", 120), ("huge bite", 150)
    assert [tables.attack(name, total, at=1).source for name, total in looks] == [
        *["bite_medium.json"] * 3,
        "built-in",
    ]


@pytest.mark.parametrize(
    ("name", "cell", "criticals"),
    [
        ("mace", "9GP", (("puncture", "E"), ("puncture", "B"))),
        ("bite", "9FP", (("puncture", "E"), ("slash", "C"))),
        ("lightning bolt", "9H", (("electricity", "E"), ("impact", "C"), ("heat", "A"))),
    ],
)
def test_a_severity_above_e_calls_for_several_criticals(write_attack, name, cell, criticals):
    assert rm.Tables(write_attack(name, ("3-150", cell))).attack(name, 99, at=1).criticals == criticals


def test_a_list_of_attacks_changes_figures_and_describes_new_tables(write, write_attack):
    figures = write("attacks.csv", "name,fumble,critical\nmace,9,krush\nlash,6,heat\noar,many,krush\n")
    tables = rm.Tables(write_attack("lash", ("1-150", "3B")), figures)
    assert tables._library.unmodified("mace", 9, 1).fumble
    assert tables._library.weapon("mace").ranges == BUILT_IN._library.weapon("mace").ranges
    assert tables.attack("lash", 50, at=1).criticals == (("heat", "B"),)
    assert "line 4" in tables.report.query("status == 'refused'").cause.item()


def test_a_copy_of_the_built_in_tables_reads_back_the_same_and_without_a_fault(tmp_path):
    tables = rm.Tables(shutil.copytree(TABLES, tmp_path / "tables"))
    assert set(tables.report.status) == {"read", "skipped"}
    own = tables._library.own
    assert (set(own.attacks), set(own.worded)) == (set(builtin.weapons()), set(builtin.worded_files()))

    def unsourced(results):
        return [[getattr(each, f) for f in each.__struct_fields__ if f != "source"] for each in results]

    for name in own.attacks:
        copy, shipped = tables._library.attack_table(name), builtin.attack(name)
        assert (copy.weapon, copy.low) == (shipped.weapon, shipped.low)
        assert list(map(unsourced, copy.rows)) == list(map(unsourced, shipped.rows))
    for name, columns in own.worded.items():
        for column, copy in columns.items():
            assert unsourced(copy.results) == unsourced(builtin.worded(name)[column].results)


def test_the_files_kept_by_a_game_give_the_same_tables(fixtures, write):
    tables = rm.Tables(fixtures)
    again = rm.Tables(*(write(f"{n}/{name}", data) for n, (name, data) in enumerate(tables._files)))
    assert "ten-armor-types.csv" not in dict(tables._files)
    assert (again._library.own.attacks, again._library.own.worded) == (
        tables._library.own.attacks,
        tables._library.own.worded,
    )


def test_tables_draw_themselves_with_every_word_escaped(write, write_attack):
    words = write("<i>.csv", "roll,A,<u> <u>\n1-100,<script> and so on,<b> and so on")
    tables = rm.Tables(write_attack("<img>", ("1-90", "<em>"), ("91-150", "9CK")), words)
    html = tables._repr_html_()
    assert '<td class="C">9CK</td>' in html
    assert not any(tag in html for tag in ("<i>", "<u>", "<img>", "<em>", "<script>"))
    assert "2 of them your own; 22 doubtful" in repr(tables)
    assert "broadsword (built-in)" in BUILT_IN._repr_html_()
