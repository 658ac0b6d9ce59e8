"""Running a notebook again changes no saved game. A real kernel is sent each host's messages."""

import time
from itertools import count
from pathlib import Path

import nbformat
import pytest
from engine.test_rerun_policy import started, this_python
from nbclient import NotebookClient
from support.campaign import fighter
from support.games import contents

import rmwidgets as rm

OPEN = "import rmwidgets as rm, random\ngame = rm.Game({folder!r})"
PLAY = [
    'game.add(rm.Combatant("Orc", hits=600) * 2)',
    'game.wound("Orc 1", hits=5)',
    'game.wound("Orc 1", hits=5)',
    'game.wound("Orc 2", hits=random.randint(1, 500))',
    "for _ in range(3): game.end_round()",
]
_openings = count()


@pytest.fixture(scope="module")
def kernel():
    with started() as notebook:
        yield notebook


class Page:
    """A notebook as one host has it open."""

    def __init__(self, kernel, host, name="evening.ipynb"):
        self.kernel, self.host, self.opening = kernel, host, next(_openings)
        book = nbformat.v4.new_notebook(nbformat_minor=4 if host == "format 4.4" else 5)
        nbformat.write(book, name)
        path = "" if host in ("renamed", "colab", "vs code", "no ids") else str(Path(name).resolve())
        self.set_up = f"import os; os.chdir({str(Path.cwd())!r}); os.environ['JPY_SESSION_NAME'] = {path!r}"
        kernel.run(self.set_up)

    def run(self, code, position, key=None):
        message = self.kernel.request(code, None)
        message["header"]["session"], message["content"]["allow_stdin"] = f"page {self.opening}", True
        lasting = f"{Path.cwd().name}-{key or position}"
        message["metadata"] = {
            "format 4.4": {"cellId": f"{self.opening}-{position}"},
            "renamed": {"cellId": f"{self.opening}-{position}"},
            "format 4.5": {"cellId": lasting},
            "vs code": {"cellId": f"vscode-notebook-cell:/evening.ipynb#W{position}"},
            "colab": {"colab": {"cell_id": lasting}},
            "no ids": {},
        }[self.host]
        return "\n".join(self.kernel.send(message))

    def run_all(self, cells=PLAY, shift=0):
        """`shift` is how many cells of prose have been put in below the first."""
        shown = [self.run(OPEN.format(folder=str(Path("game").resolve())), 0, "open")]
        return shown + [self.run(code, n + shift, f"cell {n}") for n, code in enumerate(cells, 1)]

    def resume(self):
        self.run("game.resume(at=game._engine.history.revision)", 900 + next(_openings))


HOSTS = ["format 4.5", "format 4.4", "vs code", "colab", "no ids", "renamed"]


@pytest.mark.parametrize("host", HOSTS)
def test_running_it_again_changes_nothing_and_a_new_cell_still_acts(kernel, host):
    page = Page(kernel, host)
    shown = page.run_all()
    before = contents(Path("game"))
    assert page.run('game["Orc 1"].hits_taken, game.round', 50) == "(10, 4)"
    shown += page.run_all()
    for shift in (0, 1):
        page = Page(kernel, host)
        shown += page.run_all(shift=shift)
        page.resume()
        shown += page.run_all(
            [f"{code}  # a remark" if n == 1 else code for n, code in enumerate(PLAY)], shift
        )
        assert contents(Path("game")) == before
    assert "".join(shown).count("no lasting ids") == (host not in ("format 4.5", "colab"))

    page.resume()
    page.run('game.wound("Orc 1", hits=5)', 60)
    assert page.run('game["Orc 1"].hits_taken', 61) == "15"


@pytest.mark.parametrize("host", HOSTS[:-1])
def test_nor_after_a_restart_and_resume(kernel, host):
    page = Page(kernel, host)
    page.run_all()
    page.run("game.close()", 70)
    before, page = contents(Path("game")), Page(kernel, host)
    page.run_all(shift=1), page.resume(), page.run_all(shift=1)
    assert contents(Path("game")) == before


def test_an_edited_cell_of_a_duplicate_is_a_new_command(kernel):
    Page(kernel, "format 4.5").run_all(PLAY[:3])
    page = Page(kernel, "format 4.5", "evening-Copy1.ipynb")
    shown = page.run_all([*PLAY[:2], 'game.wound("Orc 1", hits=7)'])
    assert ["Already played" in each for each in shown[1:]] == [True, True, False]
    assert page.run('game["Orc 1"].hits_taken', 50) == "17"


def test_a_timer_that_outlives_its_cell_is_held(kernel):
    page = Page(kernel, "format 4.5")
    page.run_all(PLAY[:1]), page.run("game.close()", 70), page.run_all([])
    late = 'done.append(game.wound("Orc 1", hits=5).status) or open("fired", "w").close()'
    page.run(f"import threading\ndone = []\nthreading.Timer(0.3, lambda: {late}).start()", 71)
    deadline = time.monotonic() + 60
    while not Path("fired").exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert page.run('done, game["Orc 1"].hits_taken', 72) == "(['not applied'], 0)"


def test_a_leftover_resume_holds_under_nbclient():
    game = rm.Game("game")
    game.add(fighter("Orc"))
    game.close()
    before = contents(Path("game"))
    cells = OPEN.format(folder=str(Path("game").resolve())), "game.resume(at=1)", 'game.wound("Orc", hits=5)'
    book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(book, km=this_python(), timeout=120).execute(cleanup_kc=True)
    assert contents(Path("game")) == before


def test_marimo_runs_a_cell_again_by_itself():
    import marimo

    app = marimo.App()

    @app.cell
    def _():
        import rmwidgets

        game = rmwidgets.Game("game")
        game.add(rmwidgets.Combatant("Orc", hits=60))
        return (game,)

    @app.cell
    def _(game):
        game.wound("Orc", hits=5)

    with pytest.warns(UserWarning, match="no lasting ids"):
        app.run()
    before = contents(Path("game"))
    with pytest.warns(UserWarning, match="paused"):
        _, defined = app.run()
    assert (defined["game"]["Orc"].hits_taken, contents(Path("game"))) == (5, before)
