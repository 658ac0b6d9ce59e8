"""Actions that wait for a roll or a ruling, through `answer`, `next` and `drop`."""

import pytest
from support.campaign import click
from support.games import ORC, fight, reopened, state, summaries

import rmwidgets as rm


def brennas_turn(path=None):
    """The roller offers Brenna's attack on Orc 1."""
    game = fight(path)
    game.initiative(rolls=[20, 4, 3, 2])
    return game


def with_a_glaive(game):
    """There is no table for it."""
    game.add(rm.Combatant("Hild", hits=70, attacks={"moon glaive": 60}), side="party")
    return game


@pytest.fixture
def struck():
    """The game as it is once Brenna has rolled 90, and 73 for the critical."""
    game = brennas_turn()
    assert game.attack("Brenna", "Orc 1", rolls=[90, 73]).criticals
    return game


def test_a_cell_and_the_same_dice_in_the_roller_leave_the_same_state(struck):
    game = brennas_turn()
    assert game.answer(90).status == "waiting"
    assert "critical" in game.waiting
    game.answer(73)
    assert (game.waiting, game["Orc 1"].hits_taken) == ("Apply to Orc 1", 0)
    assert game.answer().status == "applied"
    assert (state(game), summaries(game)) == (state(struck), summaries(struck))


def test_a_waiting_critical_survives_reopening(folder, struck):
    game = brennas_turn(folder)
    game.answer(90)
    waiting = game.waiting
    game = reopened(game, folder)
    assert game.waiting == waiting
    game.answer(73, "")
    assert state(game) == state(struck)


def test_next_rolls_what_is_left():
    game = brennas_turn()
    game.answer(90)
    result = game.next()
    assert (result.total, len(result.criticals), game.waiting) == (170, 1, None)


def test_drop_abandons_the_action_and_can_be_struck_out():
    game = brennas_turn()
    before = state(game)
    game.answer(90)
    waiting = state(game)
    dropped = game.drop()
    assert state(game) == before
    with pytest.raises(rm.RulesError, match="Nothing is waiting"):
        game.drop()
    game.undo(dropped.entry)
    assert state(game) == waiting


def test_undo_takes_back_one_answer_or_a_whole_finished_action():
    game = brennas_turn()
    before = state(game)
    game.answer(90)
    waiting = state(game)
    game.answer(37)
    game.undo()
    assert state(game) == waiting
    game.answer(73)
    game.answer()
    game.undo()
    assert state(game) == before


def test_striking_out_an_action_takes_its_answers_with_it():
    game = brennas_turn()
    before = state(game)
    game.answer(90)
    game.note("Meanwhile")
    game.undo(game.answer(73, "").entry)
    assert state(game) == before
    assert summaries(game)[-1] == "Note: Meanwhile"


def test_a_signed_number_is_the_gms_modifier():
    game = brennas_turn()
    game.answer("-70")
    result = game.answer(20)
    assert (result.total, result.rulings) == (30, ("The GM adds -70.",))


def test_a_die_is_refused_where_nothing_is_rolled():
    with pytest.raises(rm.RulesError, match="Nothing is to be rolled"):
        rm.Game().answer(50)


def test_a_wound_between_the_roll_and_its_critical_does_not_change_the_attack():
    game = brennas_turn()
    note = game.note("Earlier")
    game.answer(60)
    game.wound("Brenna", penalty=-50)
    assert game.answer(73, "").total == 140

    before = state(game)
    game.amend(note.entry, text="Reworded")
    assert state(game) == before


def test_amending_the_past_reaches_a_roll_that_is_waiting():
    game = brennas_turn()
    wound = game.wound("Brenna", penalty=-10)
    game.answer(60)
    game.amend(wound.entry, name="Orc 3")
    assert game.answer(73, "").total == 140


def test_a_waiting_action_cannot_be_amended_but_can_be_struck_out():
    game = brennas_turn()
    game.answer(90)
    with pytest.raises(rm.RulesError, match="still waiting"):
        game.amend(4, target="Orc 2")
    game.undo(4)
    assert game.waiting is None


def test_an_action_whose_target_has_left_can_only_be_dropped():
    game = brennas_turn()
    game.answer(90)
    game.remove("Orc 1")
    assert game.waiting == "This cannot go on"
    with pytest.raises(rm.RulesError, match="no combatant called 'Orc 1'"):
        game.answer(73)
    game.drop()
    assert game.waiting is None


def test_a_missing_table_is_answered_from_the_book(game):
    result = with_a_glaive(game).attack("Hild", "Orc 1", rolls=[80])
    assert (result.status, game.waiting) == ("waiting", "130 against AT 9")
    for refused in (game.next, game.answer, lambda: game.answer("eighteen")):
        with pytest.raises(rm.RulesError):
            refused()
    game.answer("18ES")
    game.answer(40)
    result = game.answer("+5H 2 stun 3 bleed -10")
    orc = game["Orc 1"]
    assert (result.cell, orc.hits_taken, orc.stun, orc.bleed, orc.penalty) == ("18ES", 23, 2, 3, -10)
    assert "the GM's book" in repr(result)


def test_a_cells_dice_are_kept_while_it_waits_for_the_book(game):
    with_a_glaive(game).attack("Hild", "Orc 1", rolls=[80, 37])
    game.answer("18ES")
    assert game.next().criticals[0].roll == 37


def test_a_waiting_action_stays_with_its_encounter():
    ford, cave = rm.Encounter("Ford"), rm.Encounter("Cave")
    ford.add(ORC * 1)
    cave.add(ORC * 1)
    game = with_a_glaive(rm.Game())
    game.start(ford)
    game.attack("Hild", "Orc 1", rolls=[80])
    game.start(cave)
    assert game.waiting is None
    game.start(ford)
    game.answer("7")
    assert game["Orc 1"].hits_taken == 7


def test_an_encounter_does_not_start_over_a_rest_that_is_half_done():
    game, cave = fight(), rm.Encounter("Cave")
    game.wound("Brenna", hits=20, penalty=-10)
    click(rm.CriticalRoller(game), "rest", hours=8)
    assert game.waiting
    with pytest.raises(rm.RulesError, match="half done"):
        game.start(cave)
    game.next()
    game.start(cave)
    assert game["Brenna"].hits_taken < 20


def test_a_doubtful_critical_from_a_cell_applies_what_is_known_and_asks_the_rest(own_tables):
    game = fight(tables=rm.Tables(own_tables))
    result = game.critical("acid", "B", "Orc 1", rolls=[12])
    assert (result.status, game["Orc 1"].hits_taken, game["Orc 1"].alive) == ("waiting", 12, True)
    game.answer("dead")
    assert (game.waiting, game["Orc 1"].alive) == (None, False)


def test_a_ruling_on_one_critical_is_not_reused_for_another(own_tables):
    game = fight(tables=rm.Tables(own_tables))
    entry = game.critical("acid", "B", "Orc 1", rolls=[12]).entry
    game.answer("dead")
    game.amend(entry, severity="A")
    assert (game.waiting, game["Orc 1"].alive) == ("What else does it do?", True)
    game.amend(entry, rolls=[50])
    assert (game.waiting, game["Orc 1"].alive) == (None, True)


def test_a_doubt_that_the_gm_passed_is_not_asked_again_after_an_amendment(own_tables):
    (own_tables / "slash.csv").write_text('roll,E\n01-100,"He melts, and dies. +12H"\n')
    game = with_a_glaive(fight(tables=rm.Tables(own_tables)))
    note = game.note("Earlier")
    game.attack("Hild", "Orc 1", rolls=[80])
    assert game.answer("18ES", 12, "").criticals[0].doubt
    before = state(game)
    game.amend(note.entry, text="Reworded")
    assert (game.waiting, state(game)) == (None, before)
