"""Re-running cells, in a real kernel."""

import sys
from contextlib import contextmanager
from itertools import count

import nbformat
import pytest
from jupyter_client.manager import KernelManager
from nbclient import NotebookClient
from support.games import contents, fight

import rmwidgets as rm

WOUND = 'game.wound("Orc 1", hits=5)'
OTHER = 'game.wound("Orc 1", hits=7)'
SET_UP = """\
import rmwidgets as rm
game = rm.Game({folder!r}, seed=1)
game.add(rm.Combatant("Orc", hits=600) * 2)
"""


class Notebook:
    """Sends a kernel what JupyterLab would."""

    def __init__(self, client):
        self.client = client
        self.fresh_ids = (f"new-{n}" for n in count())

    def request(self, code, cell="", *, silent=False):
        """A request, dated now. `cell` is its id: by default a new one, and None sends none."""
        message = self.client.session.msg("execute_request", {"code": code, "silent": silent})
        if cell is not None:
            message["metadata"] = {"cellId": cell or next(self.fresh_ids)}
        return message

    def click(self, comm_id):
        data = {"method": "custom", "content": {"event": "click"}}
        return self.send(self.client.session.msg("comm_msg", {"comm_id": comm_id, "data": data}))

    def send(self, message):
        """Returns the text of what it showed, an item for each output."""
        self.client.shell_channel.send(message)
        shown = []
        while True:
            reply = self.client.get_iopub_msg(timeout=120)
            kind, content = reply["msg_type"], reply["content"]
            if reply["parent_header"].get("msg_id") != message["header"]["msg_id"]:
                continue
            if kind in ("display_data", "execute_result"):
                shown.append(content["data"]["text/plain"])
            elif kind == "error":
                shown.append(f"{content['ename']}: {content['evalue']}")
            elif kind == "status" and content["execution_state"] == "idle":
                return shown

    def run(self, code, cell="", **options):
        return "\n".join(self.send(self.request(code, cell, **options)))

    def value(self, expression):
        return eval(self.run(expression))

    @property
    def hits(self):
        return self.value('game["Orc 1"].hits_taken')

    def reopen(self):
        """What a restart does to a game, without the wait."""
        return self.run("game.close(); game = rm.Game(folder)")

    def resume(self):
        return self.run("game.resume(at=game._engine.history.revision)")


def this_python():
    manager = KernelManager()
    manager.kernel_spec.argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    return manager


@contextmanager
def started():
    manager = this_python()
    manager.start_kernel()
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(timeout=120)
        yield Notebook(client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.fixture(scope="module")
def kernel():
    with started() as notebook:
        yield notebook


@pytest.fixture
def notebook(kernel, folder):
    """A new saved game, which is live, with two orcs."""
    assert "join" in kernel.run(f"folder = {str(folder)!r}\n" + SET_UP.format(folder=str(folder)))
    return kernel


@pytest.fixture(params=["live", "paused"])
def either(request, notebook):
    """Call it to leave the game live, or to reopen it paused."""
    return notebook.reopen if request.param == "paused" else lambda: None


def test_the_same_request_shows_the_recorded_result(notebook, either):
    first = notebook.run('game.roll("10d100")\n' + WOUND, "a")
    either()
    again = notebook.run('game.roll("10d100")\n' + WOUND, "a")
    assert again.count("Already played") == 2
    assert again.replace("\nAlready played", "") == first
    assert notebook.hits == 5


def test_the_same_request_undone_shows_as_undone(notebook, either):
    notebook.run(WOUND, "a")
    notebook.run("game.undo()")
    either()
    assert "Undone." in notebook.run(WOUND, "a")
    assert notebook.hits == 0


def test_another_request_shows_both_and_writes_nothing(notebook, either, folder):
    notebook.run(WOUND, "a")
    either()
    before = contents(folder)
    shown = notebook.run(OTHER, "a")
    assert "5 hits" in shown
    assert "Not applied: wound(name='Orc 1', hits=7)" in shown
    assert contents(folder) == before


def test_the_advice_for_a_changed_cell_replaces_what_it_did(notebook):
    notebook.run(WOUND, "a")
    notebook.run('game.wound("Orc 1", hits=100)')
    assert "run game.undo(2) in a new cell" in notebook.run(OTHER, "a")
    notebook.run("game.undo(2)")
    notebook.run(OTHER, "a")
    assert notebook.hits == 107


def test_another_request_after_an_undo_acts_only_when_live(notebook):
    notebook.run(WOUND, "a")
    notebook.run("game.undo()")
    notebook.reopen()
    assert "Not applied. Cells are paused" in notebook.run(OTHER, "a")
    assert notebook.hits == 0
    notebook.resume()
    notebook.run(OTHER, "a")
    assert notebook.hits == 7


@pytest.mark.parametrize(
    "options",
    [{"cell": ""}, {"cell": None}, {"cell": None, "silent": True}],
    ids=["new cell", "no id", "silent"],
)
def test_what_is_not_recognized_acts_only_when_live(notebook, options):
    notebook.run(WOUND, **options)
    notebook.run(WOUND, **options)
    assert notebook.hits == 10
    assert "Cells are paused: press Resume, or run game.resume(at=3)" in notebook.reopen()
    assert "Not applied" in notebook.run(WOUND, **options)
    assert notebook.hits == 10


def test_the_key_is_looked_up_before_the_request_is_checked(notebook):
    notebook.run('game.remove("Orc 2")', "a")
    assert "Already played" in notebook.run('game.remove("Orc 2")', "a")


def test_a_cell_that_failed_part_way_goes_on_from_there(notebook):
    assert "RulesError" in notebook.run(f'{WOUND}\ngame.wound("Ork", hits=1)', "a")
    notebook.run(f"{WOUND}\n{OTHER}", "a")
    assert notebook.hits == 12


def test_a_rerun_shows_what_the_roller_made_of_a_waiting_action(notebook):
    notebook.run('game.add(rm.Combatant("Hild", hits=70, attacks={"moon glaive": 60}), side="party")')
    attack = 'result = game.attack("Hild", "Orc 1", rolls=[80])'
    assert "Waiting: 140 against AT 1" in notebook.run(attack, "a")
    assert "left to the roller" in notebook.run(attack, "a")
    notebook.run('game.answer("7")')
    notebook.run(attack, "a")
    assert notebook.value("result.status, result.cell") == ("recorded", "7")

    assert "game.undo(3)" in notebook.run(WOUND, "a")
    notebook.run("game.undo(3)")
    notebook.run(WOUND, "a")
    assert notebook.hits == 5


def test_undo_in_a_rerun_cell_undoes_once(notebook):
    notebook.run(f"{WOUND}\n{OTHER}")
    for _ in range(2):
        notebook.run("game.undo()", "a")
    assert notebook.hits == 5


def test_resume_needs_the_revision_in_the_notice_and_expires(notebook):
    notebook.reopen()
    assert "Not applied" in notebook.run("game.resume(at=99)")
    notebook.run(f"game.resume(at=1)\n{WOUND}", "a")
    assert notebook.hits == 5

    notebook.reopen()
    assert "game.resume(at=2)" in notebook.run(f"game.resume(at=1)\n{WOUND}\n{OTHER}", "a")
    assert notebook.hits == 5


def test_a_cell_queued_before_resume_stays_paused(notebook):
    notebook.reopen()
    queued = notebook.request(WOUND, "a")
    notebook.resume()
    assert "queued before Resume" in notebook.send(queued)[0]
    notebook.run(WOUND, "a")
    assert notebook.hits == 5


def test_a_loop_that_is_not_applied_ends_with_an_error(notebook):
    notebook.reopen()
    shown = notebook.send(notebook.request(f'while game["Orc 1"].alive: {WOUND}'))
    assert shown[-1].startswith("RulesError: This loop cannot end while cells are paused")
    assert len(shown) < 40


def test_a_loop_acts_once(notebook):
    for _ in range(2):
        notebook.run(f"for _ in range(40): {WOUND}", "a")
    assert notebook.hits == 200


def test_a_captured_cell_acts_once(notebook):
    for _ in range(2):
        assert notebook.run(f"%%capture\n{WOUND}\n{WOUND}", "a") == ""
    assert notebook.hits == 10


def test_a_game_in_memory_starts_afresh_and_live(notebook):
    for _ in range(2):
        notebook.run(SET_UP.format(folder=None) + WOUND, "a")
        assert notebook.hits == 5


def test_a_users_button_acts_on_every_click_even_when_paused(notebook):
    notebook.reopen()
    code = f"import ipywidgets\nb = ipywidgets.Button()\nb.on_click(lambda _: {WOUND})\nb.model_id"
    button = notebook.value(code)
    notebook.click(button)
    notebook.click(button)
    assert notebook.hits == 10


def test_a_cells_other_threads_are_paused_with_it(notebook):
    notebook.reopen()
    notebook.run(f"import threading\nt = threading.Thread(target=lambda: {WOUND})\nt.start()\nt.join()")
    assert notebook.hits == 0


def test_new_tables_wait_for_resume(notebook, own_tables, folder):
    notebook.reopen()
    before, code = contents(folder), f"game = rm.Game(folder, tables=rm.Tables({str(own_tables)!r}))"
    assert "These tables differ" in notebook.run(code, "a")
    assert contents(folder) == before
    notebook.resume()
    notebook.run(code, "a")
    assert notebook.value('game.tables.attack("broadsword", 90, at=9).source') == "broadsword.csv"


def test_a_second_kernel_says_why_its_cells_do_nothing(notebook, tmp_path):
    held = fight(tmp_path / "held")
    assert "read-only. Another kernel" in notebook.run(f"game = rm.Game({str(tmp_path / 'held')!r})")
    assert "Not applied. This game is read-only" in notebook.run(WOUND)
    assert held["Orc 1"].hits_taken == notebook.hits == 0


def test_a_rerun_prep_cell_replaces_what_it_added(notebook):
    notebook.run('ford = rm.Encounter("Ford")\nwolf = rm.Combatant("Wolf", hits=30)')
    notebook.run('ford.add(wolf * 1, side="a")\nford.add(wolf * 1, side="b")', "a")
    notebook.run('ford.add(wolf * 1, side="c")', "c")
    notebook.run('ford.add(wolf * 2, side="a")\nford.add(wolf * 1, side="b")', "a")
    notebook.run("game = rm.Game()\ngame.start(ford)")
    assert notebook.value('list(game.roster()["side"])') == ["a", "a", "b", "c"]


def test_commands_in_the_importing_cell_act_once_across_a_restart(folder):
    code = SET_UP.format(folder=str(folder)) + WOUND
    for replayed in (0, 2):
        with started() as notebook:
            assert notebook.run(code, "a").count("Already played") == replayed
            assert notebook.run(code, "a").count("Already played") == 2
            assert notebook.hits == 5


def test_an_import_by_a_silent_request_leaves_later_cells_their_own_ids(folder):
    with started() as notebook:
        notebook.run(SET_UP.format(folder=str(folder)), None, silent=True)
        for cell in "aab":
            notebook.run(WOUND, cell)
        assert notebook.hits == 10


def test_a_second_execution_under_nbclient_changes_no_byte(folder):
    def execute(*sources):
        book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(each) for each in sources])
        NotebookClient(book, km=this_python(), timeout=120).execute(cleanup_kc=True)
        return book

    sources = SET_UP.format(folder=str(folder)), WOUND, "game.end_round()\ngame.undo()", "game"
    execute(*sources)
    before = contents(folder)
    book = execute(*sources, OTHER)
    assert contents(folder) == before
    assert "Not applied" in book.cells[-1].outputs[0].data["text/plain"]
    assert rm.Game(folder)["Orc 1"].hits_taken == 5
