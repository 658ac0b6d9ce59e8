"""Things and money: using them up, and passing them from hand to hand."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.campaign import SYSTEMS, fighter, mira
from support.games import state

import rmwidgets as rm

BOWS = {"rmss": "short bow", "arms_law": "short bow", "runequest": "self bow"}
THROWN = {"rmss": "thrown javelin", "arms_law": "thrown javelin", "runequest": "javelin"}
pytestmark = pytest.mark.parametrize("system", SYSTEMS)


def party(system, foe=None, **more):
    game = rm.Game(system=system, seed=1)
    numbers = {"hit_points": 40} if system == "runequest" else {"hits": 90}
    attacks = {BOWS[system]: 50, THROWN[system]: 50, "dagger": 30}
    game.add(rm.Combatant("Ada", system=system, attacks=attacks, **numbers | more), side="party")
    game.add([fighter("Bo", system), fighter("Cy", system)], side="party")
    game.add(fighter("Orc", system, **foe or {}) * 2, side="raiders")
    return game


def shoot(game, weapon=None, **options):
    result = game.attack(
        "Ada",
        "Orc 1",
        weapon or BOWS[game.system],
        rolls=[80 if game.system == "runequest" else 15],
        **options,
    )
    for _ in range(3):
        game.end_round()
    return result


def defeat(game, who="raiders"):
    game.effect(who, "out")


def test_arrows_run_out_and_half_come_back_after_a_victory(system):
    game = party(system, gear={"arrows": 4})
    assert [shoot(game).rulings for _ in range(4)] == [()] * 4
    assert game["Ada"].gear["arrows"] == 0 and "arrows" in shoot(game).rulings[0]
    defeat(game)
    game.end_round()
    assert game["Ada"].gear["arrows"] == 2
    assert game.gather().outcome == "nothing"


def test_whoever_lists_no_such_gear_is_never_asked(system):
    game = party(system, gear={"rope": 1})
    assert not shoot(game).rulings
    assert "food" not in repr(game.rest(days=3)) and game["Ada"].gear == {"rope": 1}


def test_a_thrown_weapon_leaves_the_hand_and_is_picked_up(system):
    game = party(system, gear={"javelin": 1})
    shoot(game, THROWN[system], **{"thrown": True} if system == "runequest" else {"feet": 30})
    assert game["Ada"].gear["javelin"] == 0
    game.gather()
    assert game["Ada"].gear["javelin"] == 1


def test_enter_takes_up_another_weapon_when_the_quiver_is_empty(system):
    game = party(system, gear={"arrows": 1}, foe={"hit_points" if system == "runequest" else "hits": 900})
    game.effect("raiders", "held")
    while game.round < 7:
        game.answer()
    log = game.log.to_pandas()
    own = log[log.summary.str.startswith("Ada →")].summary
    assert sum(BOWS[system] in each for each in own) == 1 < len(own)
    assert "Ruling" not in repr(game.log)


def test_days_eat_rations_and_hours_burn_torches(system):
    game = party(system, gear={"days of rations": 3, "torches": 3})
    game.use("Ada", "torch")
    game.rest(hours=13, activity="active")
    assert game["Ada"].gear == {"days of rations": 3} and game["Ada"].effects == ("torches",)
    assert "no food for 1 day" in repr(game.rest(days=4))
    assert game["Ada"].gear["days of rations"] == 0 and game["Ada"].effects == ()


def test_a_herb_heals_another_and_is_used_up(system):
    game = party(system, gear={"leaf": {"count": 2, "effects": "heal 2d10"}})
    game.wound("Bo", hits=13)
    game.use("Ada", "leaf", target="Bo", rolls=[11])
    assert (game["Bo"].hits_taken, game["Ada"].gear["leaf"]) == (2, 1)


def test_buying_and_selling_make_change(system):
    game = party(system, money={"gp": 1})
    game.buy("Ada", "arrows", count=20, price="4 bp")
    assert game["Ada"].money == 9600
    game.sell("Ada", "arrows", count=5, price="5 cp")
    game.give("Ada", "Bo", "arrows", count=5, money="2 sp")
    assert (game["Ada"].gear, game["Ada"].money) == ({"arrows": 10}, 7650)
    assert (game["Bo"].gear, game["Bo"].money) == ({"arrows": 5}, 2000)
    game.buy("Ada", "mace")
    assert game.sell("Ada", "mace").outcome == "3 sp"
    with pytest.raises(rm.RulesError, match="Did you mean 'lantern'"):
        game.buy("Ada", "lantren")
    with pytest.raises(rm.RulesError, match="only 10"):
        game.give("Ada", "Bo", "arrows", count=11)


def test_loot_passes_over_a_hidden_body_unless_it_is_named(system):
    game = party(system, foe={"gear": {"rope": 1}})
    defeat(game)
    game.edit("Orc 2", hidden=True)
    assert "Hidden, and not searched: Orc 2" in repr(game.loot())
    assert game["Ada"].gear == {"rope": 1}
    game.loot("orc 2")
    assert game["Ada"].gear == {"rope": 2}


def test_loot_takes_from_the_fallen_once_and_split_shares_it(system):
    game = party(system, foe={"gear": {"rope": 1}, "money": {"sp": 5}}, money="1 gp")
    defeat(game, "Orc 1")
    assert "Still standing, and not searched: Orc 2" in repr(game.loot("raiders"))
    defeat(game)
    game.loot("raiders")
    assert game.loot("raiders").outcome == "nothing" and game["Ada"].gear == {"rope": 2}
    game.split()
    assert [game[name].money for name in ("Ada", "Bo", "Cy", "Orc 1")] == [13_334, 3333, 3333, 0]
    assert "Ada finds rope and 5 sp." in repr(game.recap())
    with pytest.raises(rm.RulesError, match="no loot to share"):
        game.split()


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from("gsl"), st.permutations(["Ada", "Bo", "Cy"]), st.integers(1, 30)),
        max_size=8,
    )
)
def test_no_dealing_makes_or_loses_a_coin_or_an_arrow(system, deals):
    game = party(system, foe={"gear": {"arrows": 7}, "money": "3 bp 1 tp"}, gear={"arrows": 20}, money="1 gp")
    defeat(game)
    for kind, (one, other, _), count in deals:
        before = state(game)
        try:
            if kind == "g":
                game.give(one, other, "arrows", count=count, money=count * 7)
            else:
                game.split(one, count * 37) if kind == "s" else game.loot(to=one)
        except rm.RulesError:
            assert state(game) == before
    assert sum(game[name].money for name in game) == 10_602
    assert sum(game[name].gear["arrows"] for name in game) == 34


def test_charges_and_daily_uses(system):
    ward = {"effects": "db +5 for 1"}
    game = party(system, gear={"wand": ward | {"charges": 1}, "brooch": ward | {"daily": 1}})
    for item, why in (("wand", "no charges left"), ("brooch", "1 time today")):
        assert not game.use("Ada", item).rulings
        game.end_round()
        assert why in game.use("Ada", item).rulings[0]
        game.end_round()
    game.rest(days=1)
    assert not game.use("Ada", "brooch").rulings
    assert game["Ada"].gear == {"wand": 1, "brooch": 1}


def test_a_full_characters_load_and_record_follow_its_dealings(system):
    quest = system == "runequest"
    hero = rm.Character("Mira", system=system, money={"gp": 2}) if quest else mira()
    game = party(system)
    game.add(hero, side="party")

    def load():
        return game.character("Mira")["ENC" if quest else "load"]

    if system != "arms_law":
        before = load()
        game.buy("Mira", "tent")
        assert load() > before and "tent" in game.character("Mira").gear
        game.give("Mira", "Bo", "tent")
        assert load() == before
    game.find("Mira", "rope", money="1 gp")
    assert game["Mira"].gear["rope"] == 1 and game["Mira"].money > 20_000


def test_loot_that_is_handed_on_is_shared_from_there(system):
    game = party(system, money="9 gp")
    game.find("Ada", money="3 gp")
    game.give("Ada", "Bo", money="3 gp")
    game.split()
    assert [game[name].money for name in ("Ada", "Bo", "Cy")] == [100_000, 10_000, 10_000]


@pytest.mark.parametrize("weapon", ["dagger", "bow"])
def test_a_weapon_that_is_sold_is_missed(system, weapon):
    weapon = BOWS[system] if weapon == "bow" else weapon
    game = party(system, gear={weapon: 1, "arrows": 9})
    game.sell("Ada", weapon)
    assert weapon in shoot(game, weapon).rulings[0]


def test_things_that_look_alike_are_told_apart_and_join_their_stack_once_known(system):
    game = party(system, gear={"bitterleaf": 1})
    game.find("Ada", "bitterleaf", looks="a leaf")
    game.find("Ada", "viper venom", looks="a leaf")
    assert "It is viper venom" in repr(game.use("Ada", "a leaf (2)"))
    assert "learns that a leaf is bitterleaf" in repr(game.identify("Ada", "a leaf"))
    assert game["Ada"].gear == {"bitterleaf": 2}


def test_a_wand_is_worth_what_is_left_in_it(system):
    game = party(system)
    game.find("Ada", "catskin wand", charges=1)
    assert game.sell("Ada", "catskin wand").outcome == "2 gp"


def test_a_daily_curse_stops_no_rest(system):
    game = party(system)
    game.find("Ada", "idol", curse="1 hits each day")
    assert "not begun" not in game.rest(hours=8).outcome


def test_money_that_is_typed_as_the_thing_found_is_money(system):
    game = party(system)
    game.find("Bo", "2 gp")
    game.find("Bo", "2 daggers")
    assert (game["Bo"].money, list(game["Bo"].gear)) == (20_000, ["2 daggers"])
