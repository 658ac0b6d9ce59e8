"""A saved game loses nothing that was played, and is never quietly misread."""

import errno
import json
import os
import shutil
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.games import contents, fight, reopened, script, state, summaries, widgets

import rmwidgets as rm
from rmwidgets._core.steps import Play


@pytest.fixture
def journal(folder):
    """The file of a closed game: a header, then four records of which the last two wound Orc 1."""
    game = fight(folder)
    game.wound("Orc 1", hits=5)
    game.wound("Orc 1", hits=7)
    game.close()
    return folder / "journal.jsonl"


def resealed(line, **fields):
    """A line with other fields and a true checksum, made as docs/formats.md describes."""
    value = json.loads(line) | fields
    del value["crc"]
    body = json.dumps(value).encode()[:-1]
    return body + b',"crc":"%08x"}\n' % zlib.crc32(body)


def test_reopening_restores_the_state_the_log_and_redo(folder):
    game = fight(folder)
    game.attack("Brenna", "Orc 1", rolls=[90, 73])
    game.end_round()
    after = state(game)
    game.undo()
    before, log = state(game), game.log.to_pandas()

    game = reopened(game, folder)
    assert state(game) == before
    assert game.log.to_pandas().equals(log)
    game.redo()
    assert state(game) == after


def test_killing_the_process_loses_no_command_that_returned(folder):
    code = """
        game = rm.Game(sys.argv[1])
        game.add(rm.Combatant("Wall", hits=1_000_000))
        while True:
            game.wound("Wall", hits=1)
            print(game["Wall"].hits_taken)
    """
    with script(code, folder) as process:
        returned = [process.stdout.readline() for _ in range(50)]
        process.kill()
        returned += process.stdout.readlines()
    count = sum(line.endswith("\n") for line in returned)
    assert count >= 50
    assert rm.Game(folder)["Wall"].hits_taken in (count, count + 1)


def test_a_last_line_torn_at_any_byte_is_set_aside(folder):
    game = rm.Game(folder)
    game.note("kept")
    game.note("déchiré ⚔")
    game.close()
    journal, aside = folder / "journal.jsonl", folder / "journal.torn-1"
    *whole, last = journal.read_bytes().splitlines(keepends=True)
    for cut in range(1, len(last) - 1):
        journal.write_bytes(b"".join(whole) + last[:cut])
        with pytest.warns(UserWarning, match="Line 3 of the journal was torn"):
            game = rm.Game(folder)
        assert len(game.log) == 1
        assert (journal.read_bytes(), aside.read_bytes()) == (b"".join(whole), last[:cut])
        game.close()
        aside.unlink()


def test_play_goes_on_after_each_tear(journal, folder):
    for tail in (b'{"n":5,"ver', b"\0" * 64):
        journal.write_bytes(journal.read_bytes() + tail)
        with pytest.warns(UserWarning, match="torn"):
            game = rm.Game(folder)
        game.wound("Orc 1", hits=1)
        game.close()
    assert rm.Game(folder)["Orc 1"].hits_taken == 14
    assert sorted(path.name for path in folder.glob("*torn*")) == ["journal.torn-1", "journal.torn-2"]


@pytest.mark.parametrize(
    "resave",
    [
        pytest.param(lambda text: text.replace(b"\n", b"\r\n"), id="CRLF"),
        pytest.param(lambda text: b"\xef\xbb\xbf" + text, id="byte order mark"),
        pytest.param(lambda text: text.rstrip(), id="no last line end"),
        pytest.param(lambda text: text.replace(b"\n", b"\n\n"), id="blank lines"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_what_an_editor_does_to_a_file_is_not_damage(journal, folder, resave):
    journal.write_bytes(resave(journal.read_bytes()))
    game = rm.Game(folder)
    game.wound("Orc 1", hits=1)
    assert reopened(game, folder)["Orc 1"].hits_taken == 13


def with_line(number, change):
    return lambda lines: [change(line) if n == number else line for n, line in enumerate(lines, 1)]


DAMAGE = {
    "garbage": (with_line(3, lambda _: b"\xff\xfe not json\n"), "line 3 is damaged"),
    "other JSON": (with_line(3, lambda _: b"[1, 2]\n"), "line 3 is damaged"),
    "deep nesting": (with_line(3, lambda _: b"[" * 100_000 + b"\n"), "line 3 is damaged"),
    "flipped digit": (with_line(4, lambda line: line.replace(b":5", b":6")), "line 4 .* checksum"),
    "flipped digit, last": (with_line(5, lambda line: line.replace(b":7", b":6")), "line 5 .* checksum"),
    "missing line": (with_line(3, lambda _: b""), "line 3 .* record 2 should come next"),
    "doubled line": (with_line(4, lambda line: line * 2), "line 5 .* record 4 should come next"),
    "damage and a tear": (lambda lines: [*lines[:2], b"?\n", *lines[3:], b'{"n'], "line 3 is damaged"),
    "nothing to redo": (with_line(5, lambda line: resealed(line, kind="redo")), "line 5 .* does not fit"),
    "bad header": (with_line(1, lambda _: b'{"format":"other"}\n'), "line 1 is damaged"),
    "no header": (with_line(1, lambda _: b""), "line 1 is damaged"),
    "empty file": (lambda _: [], "line 1 is damaged: it is empty"),
    "newer header": (with_line(1, lambda line: resealed(line, version=2)), "line 1: saved by a newer"),
    "newer record": (with_line(5, lambda line: resealed(line, version=3, n="?")), "line 5: saved by a newer"),
}


@pytest.mark.parametrize(("damage", "message"), DAMAGE.values(), ids=DAMAGE)
def test_damage_is_refused_by_line_and_left_untouched(journal, folder, damage, message):
    sound = journal.read_bytes()
    journal.write_bytes(b"".join(damage(sound.splitlines(keepends=True))))
    before = contents(folder)
    with pytest.raises(rm.RulesError, match=message):
        rm.Game(folder)
    assert contents(folder) == before

    journal.write_bytes(sound)
    assert rm.Game(folder).wound("Orc 1", hits=1).status == "applied"


def test_a_game_cut_short_at_the_damaged_line_opens(journal, folder):
    journal.write_bytes(b"".join(journal.read_bytes().splitlines(keepends=True)[:4]))
    assert rm.Game(folder)["Orc 1"].hits_taken == 5


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_file_that_cannot_grow_changes_nothing(journal, folder):
    code = """
        import pathlib, resource
        game, journal = rm.Game(sys.argv[1]), pathlib.Path(sys.argv[1], "journal.jsonl")
        before, limits = journal.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 40, limits[1]))
        try:
            game.wound("Orc 1", hits=20)
        except rm.RulesError as error:
            print("Nothing has changed" in str(error), journal.read_bytes() == before)
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        game.wound("Orc 1", hits=1)
        print(game["Orc 1"].hits_taken)
    """
    with script(code, folder) as process:
        assert process.stdout.read().split() == ["True", "True", "13"]
    assert rm.Game(folder)["Orc 1"].hits_taken == 13


def disk_full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def short_then_full(descriptor, data, write=os.write):
    return write(descriptor, data[:10]) if data.startswith(b'{"n"') else disk_full()


def interrupted(*_):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("call", "failure", "error"),
    [
        ("fsync", disk_full, rm.RulesError),
        ("write", short_then_full, rm.RulesError),
        ("fsync", interrupted, KeyboardInterrupt),
    ],
)
def test_a_failed_write_changes_nothing_and_play_goes_on(folder, monkeypatch, call, failure, error):
    game = fight(folder)
    before = state(game), contents(folder)
    with monkeypatch.context() as patch, pytest.raises(error):
        patch.setattr(os, call, failure)
        game.wound("Orc 1", hits=20)
    assert (state(game), contents(folder)) == before

    game.wound("Orc 1", hits=1)
    assert reopened(game, folder)["Orc 1"].hits_taken == 1


def test_a_write_that_takes_a_little_at_a_time_is_finished(folder, monkeypatch):
    game = fight(folder)
    with monkeypatch.context() as patch:
        patch.setattr(os, "write", lambda descriptor, data, write=os.write: write(descriptor, data[:7]))
        game.wound("Orc 1", hits=20)
    assert reopened(game, folder)["Orc 1"].hits_taken == 20


def test_a_game_that_could_not_be_created_can_be_created_later(folder, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(rm.RulesError, match="No space left"):
        patch.setattr(os, "fsync", disk_full)
        rm.Game(folder)
    assert len(fight(folder).log) == 2


def test_a_failing_widget_does_not_make_a_saved_command_look_failed(game, caplog):
    game._engine.watchers.append(disk_full)
    assert game.wound("Orc 1", hits=5).status == "applied"
    assert "could not be brought up to date" in caplog.text


def test_threads_lose_no_command(folder):
    game = fight(folder)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            results = list(pool.map(lambda _: rm.Game(folder).wound("Brenna", hits=1), range(80)))
    finally:
        sys.setswitchinterval(interval)
    assert sorted(result.entry for result in results) == list(range(3, 83))
    assert reopened(game, folder)["Brenna"].hits_taken == 80


def test_a_second_process_is_read_only_until_the_first_lets_go(journal, folder):
    code = """
        game = rm.Game(sys.argv[1])
        print("open")
        input()
        game.wound("Orc 1", hits=1)
        game.close()
        print("closed")
        input()
    """
    with script(code, folder) as first:
        assert first.stdout.readline() == "open\n"
        before = journal.read_bytes()
        with pytest.warns(UserWarning, match="read-only. Another kernel or program has this game open"):
            game = rm.Game(folder)
        assert game["Orc 1"].hits_taken == 12
        with pytest.raises(rm.RulesError, match="Another kernel"):
            game.wound("Orc 1", hits=30)
        assert game.resume(at=4).status == "not applied"
        assert journal.read_bytes() == before

        print(file=first.stdin, flush=True)
        assert first.stdout.readline() == "closed\n"
        assert rm.Game(folder) is game
        game.wound("Orc 1", hits=1)
    assert reopened(game, folder)["Orc 1"].hits_taken == 14


def test_there_is_one_object_for_each_path(folder, monkeypatch):
    game = rm.Game(folder)
    monkeypatch.chdir(folder.parent)
    assert rm.Game("greyvale") is rm.Game("./greyvale/../greyvale/") is game
    assert rm.Game("elsewhere") is not game
    assert rm.Game() is not rm.Game()


def test_a_closed_game_can_be_read_but_not_played(folder):
    game = fight(folder)
    game.close()
    assert "Brenna" in game
    with pytest.raises(rm.RulesError, match="closed"):
        game.note("Too late")


def test_a_folder_deleted_while_open_stops_play_and_opens_as_a_new_game(folder):
    game = fight(folder)
    shutil.rmtree(folder)
    with pytest.raises(rm.RulesError, match="changed or removed"):
        game.wound("Orc 1", hits=5)
    assert game["Orc 1"].hits_taken == 0
    assert not folder.exists()
    assert list(rm.Game(folder)) == []


def test_a_folder_moved_while_open_can_be_played_in_its_new_place(folder, tmp_path):
    game = fight(folder)
    moved = folder.rename(tmp_path / "moved")
    with pytest.raises(rm.RulesError, match="changed or removed"):
        game.wound("Orc 1", hits=5)
    rm.Game(moved).wound("Orc 1", hits=1)
    assert rm.Game(moved)["Orc 1"].hits_taken == 1


def test_a_backup_restored_while_open_is_read_on_opening_again(folder):
    game, journal = fight(folder), folder / "journal.jsonl"
    backup = journal.read_bytes()
    game.wound("Orc 1", hits=5)
    journal.write_bytes(backup)
    with pytest.raises(rm.RulesError, match="Open the game again"):
        game.wound("Orc 1", hits=5)
    assert rm.Game(folder)["Orc 1"].hits_taken == 0


def test_a_copied_folder_is_a_game_of_its_own(folder, tmp_path, own_tables):
    game = fight(folder, tables=rm.Tables(own_tables))
    copy = rm.Game(shutil.copytree(folder, tmp_path / "copy"))
    assert copy.attack("Brenna", "Orc 1", rolls=[10]).cell == "6"
    assert (copy["Orc 1"].hits_taken, game["Orc 1"].hits_taken) == (6, 0)


def test_a_saved_game_remembers_its_system(folder):
    assert reopened(rm.Game(folder, system="RuneQuest"), folder).system == "runequest"
    with pytest.raises(rm.RulesError, match="a game of runequest, not rmss"):
        rm.Game(folder, system="rmss")


def test_a_game_keeps_its_tables_when_the_originals_go(folder, own_tables):
    game = fight(folder, tables=rm.Tables(own_tables))
    shutil.rmtree(own_tables)
    result = reopened(game, folder).attack("Brenna", "Orc 1", rolls=[10])
    assert result.cell == "6"
    assert "broadsword.csv" in repr(result)


def test_the_tables_that_a_game_began_with_cannot_be_undone(folder, own_tables):
    game = rm.Game(folder, tables=rm.Tables(own_tables))
    assert len(game.log) == 0
    with pytest.raises(rm.RulesError, match="nothing to undo"):
        game.undo()


def test_a_change_of_tables_is_a_command(folder, own_tables):
    game = fight(folder)
    for _ in range(2):
        rm.Game(folder, tables=rm.Tables(own_tables))
    assert summaries(game)[2:] == ["Tables: acid.csv, broadsword.csv"]
    with pytest.raises(rm.RulesError, match="missing"):
        game.amend(3, files=["nowhere.csv"])
    game = reopened(game, folder)
    assert game.tables.attack("broadsword", 90, at=9).source == "broadsword.csv"
    game.undo()
    assert game.tables.attack("broadsword", 90, at=9).source == "built-in"


def test_a_lost_copy_of_a_table_is_named_and_can_be_given_again(folder, own_tables):
    game = fight(folder, tables=rm.Tables(own_tables))
    shutil.rmtree(folder / "tables")
    with pytest.raises(rm.RulesError, match=r"acid\.csv is missing"):
        reopened(game, folder).attack("Brenna", "Orc 1")
    game = rm.Game(folder, tables=rm.Tables(own_tables))
    assert reopened(game, folder).attack("Brenna", "Orc 1", rolls=[10]).cell == "6"


def test_reopening_does_not_repeat_the_first_dice(folder):
    def evening(game):
        return [game.roll("d1000").total for _ in range(5)]

    game, unbroken = rm.Game(folder, seed=7), rm.Game(seed=7)
    first, second = evening(game), evening(reopened(game, folder))
    assert first != second
    assert [first, second] == [evening(unbroken), evening(unbroken)]


def test_replay_runs_no_rule(folder, monkeypatch):
    game = fight(folder)
    attack = game.attack("Brenna", "Orc 1", rolls=[90, 73])
    game.end_round()
    game.amend(attack.entry, target="Orc 2")
    game.undo()
    game.redo()
    before = state(game)
    monkeypatch.setattr(Play, "__init__", lambda *_, **__: pytest.fail("a rule was run"))
    assert state(reopened(game, folder)) == before


def test_the_seed_reaches_no_view(folder):
    game = fight(folder, seed="xyzzy")
    result = game.attack("Brenna", "Orc 1")
    shown = [
        text for each in (game, game.log, result, game["Orc 1"]) for text in (repr(each), each._repr_html_())
    ]
    with widgets(game) as built:
        shown += [str(each.get_state()) for each in built]
    assert "xyzzy" not in " ".join([*shown, game.log.to_pandas().to_csv()])
