"""The odds that the rules hand to the console before a roll."""

from random import Random

import pytest
from support.odds import D100, close_to, played

import rmwidgets as rm
from rmwidgets import rmss
from rmwidgets._analysis.odds.attacks import odds as attack_odds
from rmwidgets._core.dice import D100 as FLAT
from rmwidgets._core.facts import Facts
from rmwidgets._core.requests import Request
from rmwidgets._core.steps import Mode, Play
from rmwidgets._systems.rmss import maneuver_rolls
from rmwidgets._systems.rmss.odds import of_graded
from rmwidgets._systems.rolemaster.fighter import fighter_of
from rmwidgets._systems.rolemaster.odds import attacks, maneuvers


def duel(attack, *, system="rmss", tables=None, **orc):
    game = rm.Game(system=system, tables=tables, seed=1)
    game.add(rm.Combatant("Ann", system=system, hits=50, attacks=attack), side="party")
    game.add(rm.Combatant("Orc", system=system, **{"hits": 30, "constitution": 8, "helm": False, **orc}))
    return game


def previewed(game):
    engine = game._engine
    play = Play(
        engine.rules,
        engine.state,
        game.tables._library,
        Request("attack"),
        mode=Mode.PREVIEW,
        random=Random(),
    )
    return play, fighter_of(play, "Ann"), fighter_of(play, "Orc")


def short(exact):
    return {"hit": exact["p_hit"], "critical": exact["p_critical"], "kill": exact["p_kill"]}


def of_blow(game, attack, net, at=1):
    play, ann, orc = previewed(game)
    found = attacks.of_blow(play, ann, orc, attack, net, at, None, "melee")
    assert (play.state.changes(), play.card().lines, play.facts) == ([], (), Facts())
    return found


def test_a_blow_counts_the_hits_already_taken():
    game = duel({"mace": 60}, at=9)
    fresh = of_blow(game, "mace", 60, 9)
    game.wound("Orc", hits=25)
    exact = attack_odds("mace", ob=60, at=9, hits=30, hits_taken=25, constitution=8)
    assert of_blow(game, "mace", 60, 9) == close_to(short(vars(exact)))
    assert exact.p_kill > fresh["kill"]


def test_a_kata_on_worn_armor_agrees_with_the_game(own):
    attack = {"pike": {"ob": 80, "kata": "dagger", "fumble": 2}}
    game = duel(attack, system="arms_law", tables=own(slash={"99": "+5 hits"}), at=5, hits=70)
    game.switch(armor_damage=True)
    game.attack("Ann", "Orc", rolls=[50, 1], cell="35CS")
    game.end_round()
    first = game.attack("Ann", "Orc", rolls=[30])
    game.undo()
    assert "damaged" in repr(first)
    assert "Kata" in repr(first)
    rolls = [(throws + [1] * (throws[0] > 95), p) for throws, p in D100]
    net = sum(step.value for step in first.modifiers)
    assert net >= 53
    assert of_blow(game, "pike", net, 5) == close_to(short(played(game, rolls)))


def test_a_missing_table_is_unknown_rather_than_a_miss():
    assert of_blow(duel({"zapper": 60}), "zapper", 60)["unknown"] == pytest.approx(0.98)


def test_a_ball():
    play, _, orc = previewed(duel({}, size="large"))
    exact = attack_odds("fire ball", ob=20, at=1, size="large", hits=30, constitution=8)
    assert attacks.of_spell(play, orc, "fire ball", FLAT, 20, 1) == close_to(short(vars(exact)))


def test_a_basic_spell_agrees_with_the_game():
    game = duel({})
    game.add(rm.Combatant("Mage", hits=20, level=10, spells={"doze": {"level": 1, "kind": "basic"}}))
    affected = fails = 0
    for rolls, p in D100:
        result = game.cast("Mage", "doze", "Orc", rolls=rolls)
        game.undo()
        fails += p * (result.cell == "F")
        affected += p * (result.cell != "F" and rmss.resistance_odds(10, 1, bonus=int(result.cell))["fails"])
    net, needed = sum(step.value for step in result.modifiers), rmss.resistance_target(10, 1)
    found = maneuvers.of_basic_spell(game.tables._library, "basic spell", net, lambda _: "general", needed, 0)
    assert found == close_to({"affected": affected, "fails": fails})


def test_maneuvers_and_resistance():
    static, moving = rmss.static_odds(40), rmss.moving_odds(40, difficulty="hard")
    graded = of_graded(maneuver_rolls.STATIC_DICE, "static-maneuver", 40, maneuver_rolls.SUCCESSES)
    between = static["partial success"] + static["near success"] + static["unusual event"]
    assert graded == close_to(
        {"success": static.p_success, "partial": between, "fail": 1 - between - static.p_success}
    )
    found = maneuvers.of_moving(40, "hard")
    assert (found["success"], found["fail"], sum(found.values())) == pytest.approx(
        (moving.p_success, moving["fail"], 1)
    )
    assert maneuvers.of_resistance(60, 20) == close_to({"resists": 0.61})
