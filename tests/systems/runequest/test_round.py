import pytest
from support.rmss import example
from support.runequest import by_enter, duel, fighter, hit, miss, offered

import rmwidgets as rm

ANN, TROLL = "Ann → Troll, broadsword", "Troll → Ann, broadsword"


@example("runequest.round")
def test_five_rounds_make_a_minute():
    game, times = duel(), []
    for _ in range(5):
        game.end_round()
        times.append(game.clock)
    assert times[3:] == ["day 1, 08:00", "day 1, 08:01"]


@pytest.mark.parametrize(
    ("troll", "rank", "first"),
    [
        ({"size": 16}, 6, "Troll"),
        ({"dexterity": 11}, 7, "Troll"),
        ({"attacks": {"dagger": 60}, "dexterity": 15}, 8, "Ann"),
        ({"attacks": {"self bow": 60}, "size": 3}, 3, "Troll"),
        ({"size": 60, "dexterity": 40}, 3, "Troll"),
    ],
)
def test_blows_come_by_strike_rank_and_then_dexterity(troll, rank, first):
    game = duel(troll=troll)
    assert (game["Troll"].strike_rank, by_enter(game)[0].split()[0], game.round) == (rank, first, 2)


@pytest.mark.parametrize("hexes", [None, ("0505", "0506")])
def test_empty_phases_cost_no_key(hexes):
    assert by_enter(duel(hexes=hexes)) == [ANN, TROLL]


@pytest.mark.parametrize(("dexterity", "answered"), [(10, True), (11, False)])
def test_simultaneous_blows_both_land(dexterity, answered):
    game = duel({"dexterity": dexterity})
    assert hit(game, 20, 8).outcome.endswith("down")
    assert (offered(game) == TROLL) == answered
    assert (game.attack("Troll", "Ann", rolls=[96]).rulings == ()) == answered
    assert offered(game) == "End of round 1"


def test_a_simultaneous_blow_keeps_the_penalties_that_it_had():
    game = duel()
    game.wound("Troll", hits=4, location="left leg")
    hit(game, 13, 3)
    assert [(each.label, each.value) for each in miss(game, "Troll", "Ann").modifiers][1:] == [
        ("attacker prone", -20)
    ]


def test_an_all_out_attack_strikes_again_three_ranks_later():
    game = duel({"size": 16})
    game.declare("Ann", style="all-out attack")
    assert by_enter(game) == [ANN, TROLL, ANN]
    game.declare("Ann", style="all-out defense")
    assert by_enter(game) == [TROLL]
    assert miss(game).rulings == ("Ann's intent is all-out defense.",)


def test_more_actions_give_more_blows():
    assert by_enter(duel(troll={"actions": 3})) == [ANN, TROLL, TROLL]


def test_a_held_blow_waits_and_a_second_is_a_ruling():
    game = duel()
    game.hold("Ann")
    assert offered(game) == TROLL
    assert [miss(game).rulings for _ in range(2)] == [(), ("Ann has already acted this round.",)]


def test_next_passes():
    game = duel()
    assert [game.next()._card.title for _ in range(3)] == ["Ann passes", "Troll passes", "End of round 1"]


def test_the_surprised_do_nothing():
    game = duel()
    game.effect("Troll", "surprised", rounds=1)
    assert [by_enter(game), by_enter(game)] == [[ANN], [ANN, TROLL]]


@pytest.mark.parametrize(
    ("troll", "first"),
    [({"size": 11}, "Troll"), ({"size": 9, "dexterity": 11}, "Troll"), ({"size": 5}, "Ann")],
)
def test_moves_come_by_mv_and_then_dexterity(troll, first):
    assert offered(duel(troll=troll, hexes=("0501", "0520"))).startswith(f"{first} moves")


def test_enter_closes_and_fights():
    game = duel(hexes=("0501", "0508"))
    assert by_enter(game) == ["Ann moves to 0505", "Troll moves to 0506", ANN, TROLL]
    assert (game["Ann"].engaged, game["Ann"].facing) == (("Troll",), "S")


def test_whoever_has_not_struck_moves_again_after_melee_and_strikes_no_more():
    game = duel(hexes=("0501", "0513"))
    assert by_enter(game) == ["Ann moves to 0505", "Troll moves to 0509", "Ann moves to 0508"]
    assert by_enter(game) == [ANN, TROLL]


def test_after_a_blow_only_the_rest_of_the_move_is_left():
    game = duel({"dexterity": 11}, hexes=("0501", "0505"))
    game.move("Ann", "0504")
    hit(game, 20, 8)
    assert game.move("Ann", "0404").rulings == ()
    assert game.move("Ann", "0104").rulings == ("Ann can move 1 m more.",)


def test_an_archer_stands_and_shoots_and_draws_a_sword_when_reached():
    game = duel({"attacks": {"self bow": 60, "broadsword": 60}}, hexes=("0501", "0510"))
    assert by_enter(game) == ["Troll moves to 0506", "Ann → Troll, self bow", "Troll moves to 0502"]
    assert by_enter(game) == [ANN, TROLL]


def test_enter_walks_round_a_wall():
    game = duel(troll={"move": 0}, hexes=("0503", "0507"))
    game.map.paint("rock", *[(column, 5) for column in range(1, 9)])
    assert ANN in [title for _ in range(4) for title in by_enter(game)]
    assert not any(game.log.to_pandas().rulings)


@pytest.mark.parametrize(
    ("to", "options", "rulings", "facing"),
    [
        ("0509", {}, (), "S"),
        ("0510", {}, ("Ann can move 4 m.",), "S"),
        ("0503", {}, (), "S"),
        ("0502", {}, (), "N"),
        ("0502", {"backward": True}, ("Ann can move 2.7 m backward.",), "S"),
        ("0515", {"spend": False}, (), "S"),
    ],
)
def test_a_move(to, options, rulings, facing):
    game = duel(hexes=("0505", "0520"))
    game.declare("Ann", target="Troll")
    assert (game.move("Ann", to, **options).rulings, game["Ann"].facing) == (rulings, facing)


def test_a_move_without_a_map():
    assert duel().move("Ann", meters=5).rulings == ("Ann can move 4 m.",)


def test_the_engaged_cannot_move_unless_neither_wishes_it():
    game = duel(hexes=("0505", "0506"))
    game.declare("Ann", style="none")
    assert game.move("Ann", "0504").rulings == ("Ann is engaged with Troll, and cannot move.",)
    game.undo()
    game.declare("Troll", style="none")
    assert game.move("Ann", "0504").rulings == ()


@pytest.mark.parametrize(("move", "rulings"), [(4, ("Ann must stop on meeting Troll.",)), (6, ())])
def test_a_foe_stops_whoever_cannot_go_round(move, rulings):
    assert duel({"move": move}, hexes=("0503", "0505")).move("Ann", "0507").rulings == rulings


def test_everyone_turns_to_meet_the_foe_once_the_moves_are_over():
    game = duel(hexes=("0501", "0505"))
    game.face("Troll", "S")
    game.move("Ann", "0504")
    assert game["Troll"].facing == "N"


def test_the_slowest_disengages_first():
    game = duel({"size": 16}, hexes=("0505", "0506"))
    game.add(fighter("Bo"), side="party", near="0507")
    game.declare("party", style="disengage")
    assert offered(game) == "Bo disengages"


@pytest.mark.parametrize(("rolls", "done"), [([20, 90], [TROLL, "Ann moves"]), ([90, 20], [TROLL])])
def test_disengaging(rolls, done):
    game = duel(hexes=("0510", "0511"))
    game.declare("Ann", style="disengage")
    game.act("Ann", "disengage", rolls=rolls)
    assert [title.partition(" to ")[0] for title in by_enter(game)] == done
    assert bool(game["Ann"].engaged) == (len(done) == 1)


@pytest.mark.parametrize("seed", range(6))
def test_enter_alone_finishes_a_fight(seed):
    game = rm.Game(system="runequest", seed=seed)
    here, there = ("0305", "1412") if seed % 2 else (None, None)
    game.add(fighter("Guard", shield="target shield", parry=40, armor=2) * 2, side="party", near=here)
    game.add(fighter("Archer", attacks={"heavy crossbow": 50, "dagger": 40}), side="party", near=here)
    game.add(fighter("Wolf", quadruped=True, dodge=30, attacks={"bite": 60}) * 3, near=there)
    game.add(fighter("Witch", power=15, spells={"blight": {"damage": "1d3"}}), near=there, cast="blight")
    for _ in range(2000):
        if len({game[name].side for name in game if game[name].conscious}) < 2:
            break
        game.answer()
    else:
        pytest.fail("The fight never ends.")
    assert not any(game.log.to_pandas().rulings)
