"""Spell lists, and the items that help with casting."""

import re

import pytest
from support.campaign import click

import rmwidgets as rm


def caster(**more):
    game = rm.Game(seed=1)
    game.add(rm.Combatant("Ada", **{"level": 20, "hits": 50, "pp": 10} | more), side="party")
    game.add(rm.Combatant("Bo", hits=50, skills={"attunement": 40}), side="party")
    return game


def pp_left(game):
    return int(re.search(r"(\d+) of \d+ PP", rm.CharacterSheet(game, "Ada")._view)[1])


def test_ranks_in_a_list_give_its_spells_up_to_that_level():
    wards = rm.spells().query("list == 'Hedge Wards'")
    assert list(rm.Combatant("Ada", hits=9, lists={"Hedge Wards": 5}).spells) == list(
        wards[wards.level <= 5].name
    )
    game = caster(lists={"Hedge Wards": 5})
    assert "does not know" in game.cast("Ada", wards.name.iloc[-1], pp=0, rolls=[90, 90]).rulings[0]
    with pytest.raises(rm.RulesError, match="Did you mean 'Hedge Wards'"):
        caster(lists={"Hedge Words": 5})


def test_a_character_learns_spells_by_developing_a_list():
    mage = rm.Character("Wynn", race="High Men", profession="Magician")
    mage.develop({"Forge and Thunderhead": 3})
    levels = rm.spells().query("list == 'Forge and Thunderhead'").set_index("name").level
    assert set(mage.spells) == set(levels[levels <= 3].index) != set()
    assert mage.lists["Forge and Thunderhead"]["kind"] == "own base"


def test_an_adder_pays_until_it_is_spent_and_sleep_renews_it():
    game = caster(spells=["Blur"], gear=["apprentice's knot"])
    costs = []
    for adder in (False, True, True):
        game.cast("Ada", "Blur", rolls=[50], adder=adder)
        costs.append(pp_left(game))
        game.end_round()
    assert costs == [8, 8, 6]
    game.rest(hours=8, activity="sleep")
    assert "no PP" in repr(game.cast("Ada", "Blur", rolls=[50]))


def test_only_one_bonus_item_serves_and_a_new_one_needs_a_sleep():
    game = caster(spells=["Blur"], level=3, gear=["apprentice's knot"])
    game.find("Ada", "echo shell")
    assert pp_left(game) == 10
    game.rest(hours=8, activity="sleep")
    assert pp_left(game) == 20
    assert "no PP" not in repr(game.cast("Ada", "Blur", rolls=[90, 50]))
    game.give("Ada", "Bo", "echo shell")
    assert pp_left(game) == 8


def test_a_found_item_needs_attunement_once_and_a_rune_is_gone_when_read():
    game = caster()
    game.find("Bo", "smeared brooch")
    assert game.use("Bo", "smeared brooch", rolls=[30]).outcome == "cannot make it work"
    game.end_round()
    game.use("Bo", "smeared brooch", rolls=[90, 50])
    game.end_round()
    assert game["Bo"].effects == ("Blur",)
    assert "attunement" not in repr(game.use("Bo", "smeared brooch", rolls=[50]))
    game.edit("Ada", **{"skills.read runes": 60})
    game.find("Ada", "courier's rune")
    assert "read runes" in repr(game.use("Ada", "courier's rune", rolls=[90, 50]))
    assert game["Ada"].effects == ("Haste",) and game["Ada"].gear == {}


def test_healing_spells_mend_by_kind_and_severity():
    game = caster()
    game.wound("Bo", effects="penalty -10, bone wound")
    game.wound("Bo", effects="penalty -60, bone wound")
    game.wound("Bo", effects="penalty -15, muscle wound")
    game.effect("Bo", "knitting", effects="mend medium bone wound")
    assert game["Bo"].penalty == -75
    assert "no medium bone wound to mend" in repr(
        game.effect("Bo", "knitting", effects="mend medium bone wound")
    )
    game.effect("Bo", "knitting", effects="mend all wounds")
    assert game["Bo"].penalty == 0


@pytest.mark.parametrize("profession", sorted(set(rm.spells().profession) - {""}))
def test_a_generated_caster_has_real_spells_and_the_points_for_them(profession):
    made = rm.Character.npc("Wynn", race="Common Men", profession=profession, level=7, seed=1)
    base = set(rm.spells().query("profession == @profession").name)
    assert len(base & set(made.spells)) >= 2
    assert made["PP"] >= 7
    assert made.gear and made["encumbrance"] > -30


def test_a_generated_thief_can_pick_a_lock_and_has_the_picks():
    thief = rm.Character.npc("Pike", race="Common Men", profession="Thief", level=5, seed=1)
    assert min(thief["picking locks"], thief["stalking"]) >= 50 and "lock picks" in thief.gear


def test_a_foes_magic_sword_is_magic_in_its_looters_hands():
    game = rm.Game()
    game.add(rm.Character.npc("Aud", race="Dwarves", profession="Fighter", weapon="mace"), side="party")
    sword = {"ob": 70, "table": "broadsword", "bonus": 15, "quality": "magic"}
    game.add(rm.Combatant("Chief", hits=9, attacks={"Biter": sword}, gear=["Biter"]))
    game.effect("Chief", "out")
    game.loot()
    assert game.character("Aud").gear["Biter"] == {"weapon": "broadsword", "bonus": 15, "quality": "magic"}
    load = game.character("Aud")["load"]
    game.buy("Aud", "wall shield", price=0)
    assert game.character("Aud")["load"] == load + 30


def test_an_elf_magician_has_no_empty_list():
    made = rm.Character.npc("Wynn", race="Wood Elves", profession="Magician", level=3)
    assert set(made.lists) <= set(rm.spells().list)


def test_an_unidentified_weapon_keeps_its_secret_in_the_recap_and_in_print():
    game = rm.Game(seed=1)
    game.add(rm.Character("Aud", gear={"Orcbane": {"weapon": "mace", "looks": "an old mace"}}), side="party")
    game.add(rm.Combatant("Orc", hits=50))
    game.attack("Aud", "Orc", "Orcbane", cell="7")
    assert "Aud's old mace hits Orc" in repr(game.recap()) and "Orcbane" not in repr(game.recap())
    printed = game.character("Aud")._repr_html_()
    assert "old mace" in printed and "Orcbane" not in printed


def test_the_sheet_counts_talents_and_a_multiplier_and_prints_no_secret():
    def numbers(**more):
        game = rm.Game()
        game.add(rm.Character("Wynn", pp=20, move=50, db=5, **more), side="party")
        game.find("Wynn", "idol", looks="a doll", curse="db -13")
        return repr(game.character("Wynn"))

    text = numbers(talents=["Hill Legs"], gear=["echo shell"], spells=["Blur"])
    assert "PP 40, DB +5, move 60" in text and "PP 20, DB +5, move 50" in numbers()
    assert "a doll" in text and "idol" not in text and "curse" not in text


def test_a_listed_talent_and_a_list_can_be_added_by_clicks():
    wynn = rm.Character("Wynn", race="High Men", profession="Magician")
    sheet = rm.CharacterSheet(wynn)
    click(sheet, "enter", name="Wynn", path=["talents"], entry={"name": "Hill Legs"})
    click(sheet, "enter", name="Wynn", path=["lists"], entry={"name": "Kitchen Mercies"})
    assert wynn.talents["Hill Legs"]["options"] == rm.talents().set_index("name").options["Hill Legs"]
    assert wynn.lists["Kitchen Mercies"]["kind"] == "other realm open"
