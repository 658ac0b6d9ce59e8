"""`rmwidgets tables check` and `rmwidgets tables export`, and looking at one table."""

import pytest

import rmwidgets as rm
from rmwidgets._launch import main


@pytest.fixture
def run(capsys):
    """Returns the command's exit status, and all that it printed."""

    def run(*words):
        status = main([str(word) for word in words])
        return status, "".join(capsys.readouterr())

    return run


def test_check_passes_a_sound_table(run, write_attack):
    status, printed = run("tables", "check", write_attack("glaive", ("1-100", "3"), ("101-150", "9AS")))
    assert status == 0
    assert "Attack table 'glaive'" in printed


def test_check_names_the_file_row_and_cause_of_each_doubt(run, fixtures):
    status, printed = run("tables", "check", fixtures / "acid.csv")
    assert status == 1
    doubts = [line for line in printed.splitlines() if line.startswith("doubtful")]
    assert len(doubts) == 3
    assert doubts[2].startswith("doubtful acid.csv, acid, row 11-15, column C: ")
    assert "wobbles" in doubts[2]


def test_check_goes_on_past_a_refused_file_in_a_folder(run, write, write_attack, tmp_path):
    write("broken.json", "{")
    write_attack("glaive", ("1-150", "3"))
    status, printed = run("tables", "check", tmp_path)
    assert status == 1
    assert "refused  broken.json" in printed
    assert "glaive" in printed


@pytest.mark.parametrize("words", [["check", "nowhere.csv"], ["check"], ["export"], ["import", "x"], []])
def test_a_mistake_is_a_message_and_status_2(run, words):
    status, printed = run("tables", *words)
    assert status == 2
    assert printed.startswith("rmwidgets: ")


def test_help_shows_every_use(run):
    status, printed = run("--help")
    assert status == 0
    assert "tables check" in printed


def test_exported_tables_read_back_the_same(run, tmp_path):
    assert run("tables", "export", tmp_path)[0] == 0
    built_in, copy = rm.Tables(), rm.Tables(tmp_path)
    assert set(copy.report["status"]) == {"read"}
    files = [*tmp_path.glob("attacks/*.csv"), *tmp_path.glob("criticals/*.csv")]
    assert len(files) == 74
    for file in files:
        name = file.stem
        if file.parent.name == "criticals" and (tmp_path / "attacks" / file.name).exists():
            name += " critical"
        drawn, source = copy[name]._repr_html_(), f"({file.name})"
        assert source in drawn
        assert drawn.replace(source, "(built-in)") == built_in[name]._repr_html_()


def test_export_never_overwrites(run, write, tmp_path):
    edited = write("attacks/dagger.csv", "my own")
    status, printed = run("tables", "export", tmp_path)
    assert (status, edited.read_text()) == (0, "my own")
    assert "left 1 that" in printed


def test_export_onto_a_file_is_refused(run, write):
    file = write("taken", "my own")
    assert (run("tables", "export", file)[0], file.read_text()) == (2, "my own")


def test_a_table_draws_itself_by_name():
    tables = rm.Tables()
    assert ">10DP<" in tables["Short Sword"]._repr_html_()
    assert "<th>20</th>" in tables["grapple"]._repr_html_()
    assert "<th>E</th>" in tables["grapple critical"]._repr_html_()
    with pytest.raises(rm.RulesError, match="Did you mean 'slash'"):
        tables["slassh"]


def test_a_drawn_table_escapes_what_a_file_says(write):
    tables = rm.Tables(write("acid.csv", "roll,A,B\n01-100,<script> fizzes. +1H,Hiss. +2H\n"))
    assert "&lt;script&gt; fizzes" in tables["acid"]._repr_html_()
