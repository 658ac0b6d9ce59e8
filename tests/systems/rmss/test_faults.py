"""Faults that other tabletops have had."""

import pytest
from support.rmss import begin, duel, end_rounds, fighter, mods, net, swing, turns

import rmwidgets as rm


@pytest.mark.parametrize(("throws", "total"), [([97, 98, 10], 205), ([3, 97, 20], -114), ([3, 2], 1)])
def test_open_ended_dice(throws, total):
    assert rm.Game().roll("open-ended", rolls=throws).total == total


def test_partial_movement_is_a_flat_penalty():
    game = duel({"move": 55})
    game.move("Ann", feet=15, pace="walk")
    assert net(swing(game)) == 53


def test_a_roll_needs_no_map_and_no_round():
    assert duel({"attacks": {"broadsword": 60}}, {"db": 20}).attack("Ann", "Orc", rolls=[55]).total == 95


@pytest.mark.parametrize(
    "wound", [{"penalty": 20}, {"penalty": -20}, {"effects": "penalty 20"}, {"effects": "-20"}]
)
def test_a_penalty_of_either_sign_lowers_attacks(wound):
    game = duel({"attacks": {"broadsword": 70}}, {"db": 10})
    game.wound("Ann", **wound)
    assert game["Ann"].penalty == -20
    assert game.attack("Ann", "Orc", rolls=[50]).total == 90


def test_a_low_total_is_a_miss():
    result = duel(orc={"db": 130}).attack("Ann", "Orc", rolls=[10])
    assert (result.total, result.cell, result.outcome) == (-40, "-", "miss")


def test_the_gms_table_wins_and_a_total_below_its_rows_misses(tmp_path):
    header = ",".join(["broadsword", *map(str, range(20, 0, -1))])
    (tmp_path / "broadsword.csv").write_text(f"{header}\n30-150{',7' * 20}\n")
    game = rm.Game(tables=rm.Tables(tmp_path))
    game.add(fighter("Orc", attacks={"broadsword": 0, "mace": 0}) * 2)
    hit = game.attack("Orc 1", "Orc 2", rolls=[30])
    assert hit.cell == "7"
    assert "broadsword.csv" in repr(hit)
    assert game.attack("Orc 1", "Orc 2", rolls=[29]).cell == "-"
    assert "built-in" in repr(game.attack("Orc 1", "Orc 2", "mace", rolls=[29]))


def test_delayed_death():
    game = duel()
    game.wound("Orc", dies_in=6)
    end_rounds(game, 5)
    assert game["Orc"].alive
    game.end_round()
    assert not game["Orc"].alive


def test_a_severity_above_e_is_several_criticals_from_one_roll():
    game = duel({"attacks": {"lightning bolt": 0}}, {"hits": 500, "helm": True})
    total = next(n for n in range(150, 0, -1) if "H" in str(rm.Tables().attack("lightning bolt", n, at=1)))
    result = game.attack("Ann", "Orc", rolls=[50, 20], mod=total - 50)
    read = [(each.table, each.column, each.roll) for each in result.criticals]
    assert read == [("electricity", "E", 20), ("impact", "C", 20), ("heat", "A", 20)]
    assert game["Orc"].hits_taken == int(result.cell[:-1]) + sum(each.hits for each in result.criticals)


def test_rewinding_takes_the_bleeding_back():
    game = duel()
    game.wound("Orc", bleed=3)
    end_rounds(game, 2)
    game.undo()
    game.end_round()
    assert game["Orc"].hits_taken == 3


def test_a_paused_fight_is_kept():
    game, ford, cave = rm.Game(), rm.Encounter("Ford"), rm.Encounter("Cave")
    ford.add(fighter("Orc"), side="raiders")
    cave.add(fighter("Bear"), side="beasts")
    game.start(ford)
    game.wound("Orc", hits=12)
    game.end_round()
    game.start(cave)
    assert list(game) == ["Bear"]
    game.start(ford)
    assert (list(game), game.round, game["Orc"].hits_taken) == (["Orc"], 2, 12)


def test_late_arrivals_change_nobodys_turn_wounds_or_number(game):
    game.wound("Orc 2", hits=7)
    game.initiative(rolls={"Brenna": 20, "Orc 1": 4, "Orc 2": 3, "Orc 3": 2})
    game.next()
    game.add(fighter("Orc") * 3, side="raiders")
    order = turns(game)
    assert order[:3] == ["Orc 1", "Orc 2", "Orc 3"]
    assert sorted(order[3:]) == ["Orc 4", "Orc 5", "Orc 6"]
    assert game["Orc 2"].hits_taken == 7


def test_look_alikes_are_hurt_one_at_a_time():
    game = rm.Game()
    game.add(fighter("Goblin") * 5)
    game.wound("Goblin 3", stun=1)
    assert list(game.roster().stun) == [0, 0, 1, 0, 0]


def test_an_odd_name(game):
    name = 'Orc (chief) <b>"2"'
    game.add(fighter(name), side="raiders")
    assert name in repr(game.wound(name, hits=10))
    assert list(game.roster().query("hits_taken > 0").name) == [name]


def test_a_hidden_foe_is_no_target_until_it_strikes():
    game = rm.Game(seed=1)
    game.add(fighter("Ann"), side="party")
    game.add(fighter("Bo", spells={"Shock Bolt": {"level": 1, "kind": "directed"}}), side="party")
    game.declare("Bo", cast="Shock Bolt")
    game.add(fighter("Orc"), hidden=True)
    begin(game, Bo=12)
    game.answer()
    game.answer()
    assert list(game.log.to_pandas().summary[-2:]) == ["Ann passes", "Bo passes"]
    swing(game, "Orc", "Ann")
    assert not game["Orc"].hidden


def _neighbours(column, row):
    beside = (row, row + 1) if column % 2 == 0 else (row - 1, row)
    east, west = column + 1, column - 1
    above, below = beside
    return [(column, row - 1), (east, above), (east, below), (column, row + 1), (west, below), (west, above)]


@pytest.mark.parametrize("centre", [(5, 5), (5, 6), (6, 5), (6, 6)])
def test_all_six_neighbours_are_one_hex_away(centre):
    assert [rm.Map(12, 12).distance(centre, each) for each in _neighbours(*centre)] == [1] * 6


@pytest.mark.parametrize("centre", [(5, 5), (6, 5)])
@pytest.mark.parametrize("facing", range(6))
def test_flanking_is_the_same_whichever_way_the_pair_is_turned(centre, facing):
    around, found = _neighbours(*centre), []
    for turn in range(6):
        game = duel(orc={"shield": 20}, hexes=(around[(facing + turn) % 6], centre))
        game.face("Orc", ["N", "NE", "SE", "S", "SW", "NW"][facing])
        sums = mods(swing(game))
        found.append((sums.get("flank", 0) + sums.get("rear", 0), "shield" in sums))
    assert found == [(0, True), (0, True), (15, False), (35, False), (15, True), (0, True)]


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: rm.arms_law.offensive_bonus(5, profession="figther"), "Did you mean 'fighter'"),
        (lambda: rm.rmss.quickness_db("quick"), "qu_bonus"),
        (lambda: rm.runequest.category_modifier("agility", STR=None), "characteristics"),
    ],
)
def test_a_calculator_names_what_it_cannot_use(ask, cause):
    with pytest.raises(rm.RulesError, match=cause):
        ask()


def test_a_calculator_takes_a_penalty_of_either_sign():
    assert [rm.rmss.base_rate(encumbrance=load) for load in (16, -16)] == [34, 34]
    assert [rm.rmss.maneuver_penalty(encumbrance=load) for load in (16, -16)] == [-16, -16]
