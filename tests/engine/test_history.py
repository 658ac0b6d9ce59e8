"""Undo, redo and amend."""

import pytest
from support.games import ORC, fight, reopened, state, summaries

import rmwidgets as rm


def test_undo_and_redo_go_back_and_forth_with_the_same_dice(game):
    states, logs = [state(game)], [summaries(game)]
    for target in ("Orc 1", "Orc 2", "Orc 3"):
        game.attack("Brenna", target)
        states.append(state(game))
        logs.append(summaries(game))
    for n in (2, 1, 0):
        game.undo()
        assert (state(game), summaries(game)) == (states[n], logs[n])
    for n in (1, 2, 3):
        game.redo()
        assert (state(game), summaries(game)) == (states[n], logs[n])


def test_a_new_command_leaves_nothing_to_redo(game):
    game.undo()
    game.note("Instead")
    with pytest.raises(rm.RulesError, match="nothing to redo"):
        game.redo()


def test_a_round_undone_and_ended_again_bleeds_once(game):
    game.wound("Orc 1", bleed=3)
    game.end_round()
    game.end_round()
    game.undo()
    game.end_round()
    assert game["Orc 1"].hits_taken == 3


def test_striking_out_an_entry_redoes_what_came_after(game):
    wound = game.wound("Brenna", penalty=-20)
    attack = game.attack("Brenna", "Orc 1", rolls=[20])
    before = state(game)
    assert "struck out" in repr(game.undo(wound.entry))
    log = game.log.to_pandas().set_index("entry")
    assert wound.entry not in log.index
    assert log.loc[attack.entry, "total"] == attack.total + 20
    game.undo()
    assert state(game) == before


def test_an_amended_attack_is_the_one_that_should_have_been_made(game):
    attack = game.attack("Brenna", "Orc 1", rolls=[90, 73])
    game.end_round()
    game.amend(attack.entry, target="Orc 2")

    intended = fight()
    intended.attack("Brenna", "Orc 2", rolls=[90, 73])
    intended.end_round()
    assert (state(game), summaries(game)) == (state(intended), summaries(intended))


def test_an_amendment_keeps_dice_that_were_rolled_here(game):
    roll = game.roll("10d100")
    game.amend(roll.entry, label="Treasure")
    assert summaries(game)[-1] == f"Treasure: {roll.total}"


def test_new_dice_replace_only_as_many_as_are_given(game):
    attack = game.attack("Brenna", "Orc 1", rolls=[90, 73])
    game.amend(attack.entry, rolls=[60])

    intended = fight()
    assert intended.attack("Brenna", "Orc 1", rolls=[60, 73]).criticals
    assert state(game) == state(intended)


def test_an_amendment_lists_before_and_after_for_what_changed(game):
    wound = game.wound("Brenna", penalty=-50)
    game.note("Unaffected")
    game.attack("Brenna", "Orc 1", rolls=[60, 10])
    before = summaries(game)
    told = repr(game.amend(wound.entry, penalty=-5))
    after = summaries(game)
    assert f"{before[2]} ⟶ {after[2]}" in told
    assert f"{before[4]} ⟶ {after[4]}" in told
    assert "Unaffected" not in told


def test_a_later_action_that_now_breaks_a_rule_is_flagged(game):
    wound = game.wound("Orc 1", hits=1)
    assert not game.attack("Orc 1", "Brenna", rolls=[20]).rulings
    assert "Orc 1" in game.amend(wound.entry, hits=61).rulings[0]
    assert game.log.to_pandas()["rulings"].iloc[-1]


def test_a_later_action_that_cannot_be_redone_is_flagged_and_can_come_back(game):
    removal = game.remove("Orc 3")
    game.attack("Brenna", "Orc 1", rolls=[90, 73])
    before = state(game)
    assert "could not be redone" in repr(game.amend(removal.entry, who="Orc 1"))
    game.amend(removal.entry, who="Orc 3")
    assert state(game) == before


def test_amendments_add_up_and_are_undone_one_by_one(folder):
    game = fight(folder)
    entry = game.wound("Orc 1", hits=5).entry
    game.amend(entry, name="Orc 2")
    game.amend(entry, hits=9)
    game = reopened(game, folder)
    seen = []
    for step in (game.undo, game.undo, game.undo, game.redo, game.redo, game.redo):
        step()
        seen.append((game["Orc 1"].hits_taken, game["Orc 2"].hits_taken))
    assert seen == [(0, 5), (5, 0), (0, 0), (5, 0), (0, 5), (0, 9)]


def test_an_amendment_can_override_a_modifier_but_not_a_misspelled_one(game):
    attack = game.attack("Orc 1", "Brenna", rolls=[20])
    with pytest.raises(rm.RulesError, match="Did you mean 'shield'"):
        game.amend(attack.entry, override={"sheild": 0})
    game.amend(attack.entry, override={"shield": 0})
    assert game.log.to_pandas()["total"].iloc[-1] == attack.total + 20


def test_the_end_of_a_round_is_filed_under_the_round_that_it_ends(game):
    game.end_round()
    game.note("Next")
    assert list(game.log.to_pandas()["round"]) == [1, 1, 1, 2]


def test_a_second_encounter_does_not_lose_the_first(folder):
    ford, cave = rm.Encounter("Ford"), rm.Encounter("Cave", map=rm.Map(8, 8))
    ford.add(rm.Combatant("Brenna", hits=95), side="party", near="0505")
    ford.add(ORC * 2, near="2020")
    cave.add(ORC * 1, near="0101")
    game = rm.Game(folder)
    game.start(ford)
    game.wound("Orc 1", hits=7)
    game.end_round()

    game.start(cave)
    assert (list(game), game.round, game["Orc 1"].hits_taken) == (["Brenna", "Orc 1"], 1, 0)
    game.wound("Brenna", hits=4)

    game = reopened(game, folder)
    game.start(ford)
    assert (list(game), game.round) == (["Brenna", "Orc 1", "Orc 2"], 2)
    assert (game["Orc 1"].hits_taken, game["Orc 1"].hex, game["Brenna"].hits_taken) == (7, "2020", 4)
