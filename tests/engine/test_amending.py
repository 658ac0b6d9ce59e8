"""Amending changes only what follows, and an interrupt leaves a command whole or absent."""

import shutil
from itertools import count
from pathlib import Path

import pytest
from support import FIXTURES
from support.campaign import SYSTEMS, click, encounter, fighter, interrupted, mira, send
from support.games import contents, fight, reopened, state, summaries

import rmwidgets as rm
from rmwidgets._core.steps import Play


def test_a_rest_through_a_peril_keeps_its_dice():
    fates = set()
    for seed in range(25):
        game = rm.Game(system="arms_law", seed=seed)
        game.add(fighter("Hild"), side="party")
        note = game.note("Dusk")
        wound = game.wound("Hild", hits=5, penalty=-10)
        game.effect("Hild", "haste", rounds=3)
        game.rest()
        before = state(game)
        game.amend(note.entry, text="Dawn")
        assert state(game) == before
        alive = game["Hild"].alive
        game.amend(wound.entry, hits=6)
        assert game["Hild"].alive == alive
        fates.add(any(rolls <= 25 for rolls in game.log.rolls().throw))
    assert fates == {True, False}


@pytest.mark.parametrize("since", ["race,like,St\nGnomes,Halflings,9\n", None], ids=["edited", "deleted"])
def test_house_rules_are_not_read_again(since):
    (file := Path("h.csv")).write_text("race,like,St\nGnomes,Halflings,-4\n")
    game = rm.Game()
    game.add(mira(), side="party")
    age = game.character("Mira").set(age=20)
    game.character("Mira").set(house="h.csv", race="Gnomes")
    file.write_text(since) if since else file.unlink()
    game.amend(age.entry, fields={"age": 21})
    assert (game.character("Mira")["St"], game.character("Mira").age) == (-4, 21)


def test_what_did_not_change_is_not_played_or_written_again(monkeypatch):
    game = rm.Game("game", seed=1)
    game.start(encounter("Ford"))
    note, wound = game.note("Dusk"), game.wound("Orc 1", hits=1)
    game.wound("Orc 1", hits=1)
    for _ in range(30):
        game.wound("Orc 2", hits=1), game.note("Rain")
    game.start(encounter("Keep"))
    for _ in range(30):
        game.attack("Ada", "Orc 1", rolls=[10]), game.end_round()

    played, decide = [], Play.also
    monkeypatch.setattr(
        Play, "also", lambda play, request: played.append(request.do) or decide(play, request)
    )
    game.amend(note.entry, text="Dawn")
    assert (played, len(game._engine.history.last.entries)) == (["note"], 1)
    game.amend(wound.entry, hits=5)
    assert (played[1:], len(game._engine.history.last.entries)) == (["wound", "wound", "start"], 3)
    game.start(encounter("Ford"))
    assert reopened(game, "game")["Orc 1"].hits_taken == 6


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_attack_amended_to_the_twin_is_as_if_the_twin_had_been_picked(system):
    def played(target):
        game = rm.Game(system=system, seed=1)
        game.start(encounter("Ford", system=system))
        click(rm.HexMap(game), "declare", who="Ada", target=target)
        return game, game.attack("Ada", target, rolls=[40, 30, 5, 5])

    game, blow = played("Orc 1")
    game.amend(blow.entry, target="Orc 2")
    intended, _ = played("Orc 2")
    assert (state(game), summaries(game)) == (state(intended), summaries(intended))


def test_an_order_that_an_earlier_blow_went_by_is_left_alone():
    game = fight()
    game.declare("Brenna", attack="Orc 1")
    first = game.attack("Brenna", "Orc 1", rolls=[10])
    game.end_round()
    game.amend(game.attack("Brenna", "Orc 1", rolls=[10]).entry, target="Orc 2")
    assert list(game.log.to_pandas().total.dropna()) == [first.total, first.total - 10]


@pytest.mark.parametrize("by_click", [False, True])
def test_a_blow_belongs_to_its_own_round(by_click):
    def begun():
        game = fight()
        game.initiative(rolls=[20, 4, 3, 2])
        game.answer(90)
        return game

    game, intended = begun(), begun()
    click(rm.InitiativeTracker(game), "end_round") if by_click else game.end_round()
    assert game.round == 1
    game.answer(73, ""), game.answer()
    intended.answer(73, ""), intended.end_round()
    assert (state(game), summaries(game), game.round) == (state(intended), summaries(intended), 2)


def test_a_rest_waits_for_a_blow_and_can_be_dropped():
    game = fight()
    game.initiative(rolls=[20, 4, 3, 2]), game.answer(90)
    assert game.rest(hours=2).status == "waiting"
    game.next(), game.drop()
    assert (game.clock, game.waiting, game["Orc 1"].hits_taken > 0) == ("day 1, 08:00", None, True)


@pytest.mark.parametrize("struck", ["add", "start"])
def test_striking_out_first_says_how_much_goes_with_it(struck):
    game = rm.Game(seed=1)
    game.start(encounter("Ford"))
    if struck == "add":
        entry, name = game.add(fighter("Troll")).entry, "Troll"
    else:
        entry, name = game.start(encounter("Keep")).entry, "Orc 1"
    game.wound(name, hits=1), game.wound(name, hits=2)
    before = state(game)
    with pytest.raises(rm.RulesError, match=r"takes 2 later commands.*anyway=True"):
        game.undo(entry)
    tracker = rm.InitiativeTracker(game)
    assert (send(tracker, "undo", entry=entry)["confirm"], state(game)) == ("anyway", before)
    click(tracker, "undo", entry=entry, anyway=True)
    assert entry not in list(game.log.to_pandas().entry)


@pytest.mark.parametrize("path", [None, "game"])
@pytest.mark.parametrize("twice", [False, True])
def test_an_interrupt_at_any_line_leaves_an_amendment_whole_or_absent(path, twice):
    game = fight(path)
    entry = game.wound("Orc 1", hits=1).entry
    game.wound("Orc 1", hits=2), game.end_round()
    absent = state(game), summaries(game)
    game.amend(entry, hits=5)
    whole = state(game), summaries(game)
    game.undo()
    seen = []
    for line in count(0, 3):
        if not interrupted(lambda: game.amend(entry, hits=5), line):
            break
        if twice:
            interrupted(lambda: game.round, line % 150)
        seen.append((state(game), summaries(game)) == whole)
        if seen[-1]:
            game.undo()
        assert (state(game), summaries(game)) == absent
    assert set(seen) == {False, True}
    game.note("Play goes on")
    assert not path or state(reopened(game, path)) == whole[0]


def test_a_damaged_game_opens_in_a_copy_as_far_as_it_is_sound():
    game = fight("game")
    for hits in (1, 2, 4):
        game.wound("Orc 1", hits=hits)
    game.close()
    journal = Path("game/journal.jsonl")
    journal.write_bytes(journal.read_bytes().replace(b'"hits":2', b'"hits":3'))
    before = contents(Path("game"))
    with pytest.raises(rm.RulesError, match=r"rm\.Game\.recover\('game'\)") as refusal:
        rm.Game("game")
    assert "delete" not in str(refusal.value)
    for hits in (1, 11):
        with pytest.warns(UserWarning, match="game-to-line-4"):
            copy = rm.Game.recover("game")
        assert copy["Orc 1"].hits_taken == hits
        copy.wound("Orc 1", hits=10)
    assert contents(Path("game")) == before


def test_a_pass_that_is_played_again_does_not_take_the_rollers_hint_into_the_log():
    game = rm.Game(seed=1)
    game.add(rm.Combatant("Ann", hits=30), side="party")
    game.add(rm.Combatant("Orc", hits=30))
    first = game.wound("Ann", hits=1)
    game.declare("Ann", attack="Orc")
    game.initiative(rolls={"Ann": 20, "Orc": 2})
    assert "No target" in game._engine.snapshot().prompt.card.lines[0].text
    passed = game.answer()
    game.amend(first.entry, hits=2)
    assert game._engine.history.entry(passed.entry).card.lines == ()


def test_a_version_1_campaign_opens_whole_and_can_be_amended():
    game = rm.Game(shutil.copytree(FIXTURES / "games" / "campaign-1", "game"))
    assert summaries(game) == [
        "Ford: begins",
        "Fen's sheet: money (gp 2) → (gp 5)",
        "Fen's sheet: house none → house.csv, race none → Gnomes",
        "Fen carries potion: load 0.83 lb",
        "Fen → Orc 2, dagger: 19 hits, E slash",
        "Fen: detect traps, medium: failure",
        "Inn: begins",
        "Note: The ghoul follows them.",
        "Note: Rain on the shutters.",
    ]
    told = repr(game.recap()) + repr(game.recap("Inn"))
    assert "river" in told and "Rain" in told and "ghoul" not in told and "traps" not in told

    fen = game.character("Fen")
    game.redo()
    assert fen.money == {"gp": 6}
    game.amend(2, fields={"money": {"gp": 7}})
    old = rm.Character("Fen", profession="Thief", money={"gp": 2}, gear={"potion": 2, "dagger": {}})
    game.start(encounter("Keep", old))
    assert (fen["St"], fen.money, fen.gear["potion"]) == (-4, {"gp": 7}, {})
    assert state(game) == state(reopened(game, "game"))


def test_a_version_2_game_opens_whole():
    game = rm.Game(shutil.copytree(FIXTURES / "games" / "campaign-2", "game"))
    assert (game["Orc 2"].hits_taken, game["Mira"].effects, game.secret_notes) == (4, ("cursed",), ["A key"])
    assert "curtain" in repr(game.players_view())
    game.curtain(False)
    assert "cursed" not in repr(game.players_view())
    game.undo()
    assert game["Orc 2"].hits_taken == 5


@pytest.mark.parametrize("system", ["rmss", "arms_law"])
def test_a_shot_that_is_given_another_target_is_still_a_shot(system):
    yard = rm.Encounter("Yard", map=rm.Map(12, 12))
    yard.add(rm.Combatant("Ann", hits=60, attacks={"dagger": 30, "long bow": 80}), side="party", near="0101")
    yard.add(rm.Combatant("Far", hits=60), near="0109")
    yard.add(rm.Combatant("Near", hits=60), near="0301")
    game = rm.Game(system=system, seed=1)
    game.start(yard)
    shot = game.attack("Ann", "Far", rolls=[30])
    game.amend(shot.entry, target="Near")
    blow = game.log.to_pandas().iloc[-1]
    assert (blow.target, blow.weapon) == ("Near", "long bow")
