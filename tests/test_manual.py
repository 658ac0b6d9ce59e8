"""Every snippet, docstring example and example notebook runs."""

import doctest
import re
import shutil
import tomllib
from unittest.mock import Mock

import nbformat
import pytest
from nbclient import NotebookClient
from PIL import Image
from support import ROOT

import rmwidgets as rm
from rmwidgets import _launch
from rmwidgets._game.log.log import Log

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")), ROOT / "tables" / "SOURCES.md"]
NOTEBOOKS = sorted((ROOT / "example_notebooks").glob("*.ipynb"))


def snippets(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", list(filter(snippets, PAGES)), ids=lambda page: page.name)
def test_a_pages_snippets_run(page, tmp_path):
    code = "\n".join(snippets(page))
    for name in re.findall(r'(?:load|portrait)\(.*"(\w+\.png)"', code):
        Image.new("RGB", (1700, 1100), "tan").save(tmp_path / name)
    exec(compile(code, page.name, "exec"), {})


def test_links_between_pages_lead_somewhere():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize(
    "kind",
    [
        rm.Combatant,
        rm.Game,
        rm.Map,
        rm.Tables,
        rm.Encounter,
        rm.bestiary,
        rm.simulate,
        rm.how_many,
        rm.compare,
        Log,
    ],
)
def test_docstring_examples_hold(kind):
    examples = doctest.DocTestParser().get_doctest(kind.__doc__, dict(vars(rm)), kind.__name__, None, None)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_an_example_notebook_runs_twice_and_the_second_time_saves_nothing(path, tmp_path):
    folder = shutil.copytree(path.parent, tmp_path / "examples")
    saved = []
    for _ in range(2):
        NotebookClient(nbformat.read(path, 4), resources={"metadata": {"path": folder}}).execute()
        saved.append({file: file.read_bytes() for file in folder.rglob("*") if file.is_file()})
    assert saved[0] == saved[1]


def test_the_first_fight_is_short_and_the_party_usually_wins(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(NOTEBOOKS[0].parent, tmp_path / "examples"))
    cells = {cell.id: cell.source for cell in nbformat.read(NOTEBOOKS[0], 4).cells}
    exec("\n".join(cells[each] for each in ("party", "ambush")), names := {})
    # Enter alone tests nobody's morale.
    result = rm.simulate(names["ford"], 200, seed=1, tactics={"morale": False})
    assert names["ford"].warnings == []
    assert 0.7 <= result.wins["party"] <= 0.9
    assert result.to_pandas().rounds.median() <= 6


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Runs the command as far as starting JupyterLab, and gives the options that it would start with."""
    launched = []
    monkeypatch.setattr(
        "jupyterlab.labapp.LabApp.initialize_server", lambda argv, **_: launched.append(argv) or Mock()
    )
    return lambda *options: _launch.main([str(tmp_path / "table"), *options]) or launched[-1]


def test_the_command_furnishes_a_folder_once(launch, tmp_path):
    assert launch("--port=9999")[:2] == [f"--LabApp.default_url=/lab/tree/{NOTEBOOKS[0].name}", "--port=9999"]
    copies = [tmp_path / "table" / each.name for each in NOTEBOOKS]
    assert copies[1].read_bytes() == NOTEBOOKS[1].read_bytes()
    copies[0].write_text("my own")
    copies[1].unlink()
    assert "default_url" not in str(launch())
    assert (copies[0].read_text(), copies[1].exists()) == ("my own", False)


def test_a_newer_release_brings_its_examples_without_touching_the_gms(launch, tmp_path):
    mine = tmp_path / "table" / NOTEBOOKS[0].name
    mine.parent.mkdir()
    mine.write_text("my own")
    newer = mine.parent / f"examples-{_launch.VERSION}"
    assert launch()[0].endswith(f"/lab/tree/{newer.name}/{mine.name}")
    assert (mine.read_text(), (newer / mine.name).read_bytes()) == ("my own", NOTEBOOKS[0].read_bytes())
    assert (newer / "party" / "pike.toml").exists() and not (mine.parent / "party").exists()


def test_the_command_says_its_version(capsys):
    assert _launch.main(["--version"]) == 0
    stated = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    assert capsys.readouterr().out == f"rmwidgets {stated}\n"
