"""Effects in play: their lines in sums, their ends, and what they do to the rest of the game."""

import re
import shutil

import pytest
from support import FIXTURES
from support.campaign import SYSTEMS, cell, click, encounter, fighter, watch
from support.games import reopened, state

import rmwidgets as rm

ROLEMASTER = ("rmss", "arms_law")


def duel(system="rmss", path=None, foe=None, **more):
    game = rm.Game(path, system=system, seed=1)
    game.add(fighter("Ada", system, **more), side="party")
    game.add(fighter("Orc", system, **foe or {}))
    return game


def lines(result):
    return {each.label: each.value for each in result.modifiers}


def swing(game, attacker="Ada", target="Orc", **options):
    """The lines of a weak blow, which is then taken back."""
    rolls = [90] if game.system == "runequest" else [10]
    result = game.attack(attacker, target, rolls=rolls, **options)
    game.undo()
    return lines(result)


def rounds(game, count):
    for _ in range(count):
        game.end_round()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_bonus_is_a_line_of_its_own_until_it_ends(system):
    game = duel(system)
    game.effect("Ada", "blessed", effects="ob +5, db +10 for 2")
    assert swing(game)["blessed"] == 5
    assert swing(game, "Orc", "Ada")["foe's blessed"] == -10
    rounds(game, 1)
    assert game["Ada"].effects == ("blessed",)
    rounds(game, 1)
    assert game["Ada"].effects == () and "blessed" not in swing(game)
    game.undo()
    assert swing(game)["blessed"] == 5


@pytest.mark.parametrize("system", SYSTEMS)
def test_of_like_effects_the_best_bonus_and_the_worst_penalty_count(system):
    game = duel(system)
    for name, amount in {"a": "+5", "b": "+15", "c": "-10", "d": "-20"}.items():
        game.effect("Ada", name, effects=f"ob {amount}")
    assert {name: value for name, value in swing(game).items() if len(name) == 1} == {"b": 15, "d": -20}
    game.effect("Ada", "b", rounds=0)
    assert swing(game)["a"] == 5


@pytest.mark.parametrize("system", ROLEMASTER)
def test_db_can_be_for_the_front_or_for_missiles_only(system):
    game = duel(system, foe={"gear": {"arrows": 5}})
    game.edit("Orc", **{"attacks.short bow": 40})
    game.effect("Ada", "shield", effects="db +25 front")
    game.effect("Ada", "wind", effects="db +40 missile")
    assert "foe's shield" in (front := swing(game, "Orc", "Ada")) and "foe's wind" not in front
    assert "foe's shield" not in swing(game, "Orc", "Ada", position="rear")
    assert swing(game, "Orc", "Ada", weapon="short bow")["foe's wind"] == -40


@pytest.mark.parametrize("system", ROLEMASTER)
def test_a_stat_works_through_every_sum_that_has_it(system):
    game = duel(system)
    game.effect("Ada", "might", effects="stat St +4, stat Qu +2, stat Co +3")
    assert swing(game)["might (St)"] == 8
    assert swing(game, "Orc", "Ada")["foe's might (Qu)"] == -6
    assert "+9 might (Co)" in repr(game.resist("Ada", level=1, against="poison", rolls=[50]))


@pytest.mark.parametrize("system", ROLEMASTER)
def test_armor_type_damage_and_armor(system):
    game = duel(system)
    game.effect("Orc", "bark", effects="armor type 12, armor +2")
    game.effect("Ada", "edge", effects="damage +5")
    assert "AT 12" in repr(game.attack("Ada", "Orc", cell="7"))
    assert game["Orc"].hits_taken == 7 + 5 - 2


@pytest.mark.parametrize("system", SYSTEMS)
def test_skills_resistance_and_initiative(system):
    skill = "climb" if system == "runequest" else "climbing"
    game = duel(system, skills={skill: 30})
    game.effect("Ada", "knack", effects=f"skill {skill} +20, rr +15 poison")
    assert lines(game.maneuver("Ada", skill, rolls=[50]))["knack"] == 20
    assert "+15 knack" in repr(game.resist("Ada", level=5, against="poison", rolls=[50]))
    assert "knack" not in repr(game.resist("Ada", level=5, against="disease", rolls=[50]))


@pytest.mark.parametrize("system", SYSTEMS)
def test_amounts_by_level_and_harm_each_round(system):
    game = duel(system)
    game.effect("Orc", "acid", effects="1/2 levels hits each round for 1 round/2 levels", level=5)
    rounds(game, 5)
    assert game["Orc"].hits_taken == 3 * 3 and game["Orc"].effects == ()


def test_the_margin_of_failure_picks_the_stage_and_the_duration():
    poison = "resist poison level 1, onset 2; by 1: actions -5 for 9; by 26: held for 1 round/10 failure"
    for roll, outcome in ((50, "resists"), (30, "actions -5 for 9 rounds"), (15, "held for 4 rounds")):
        game = duel()
        assert outcome in game.hazard("nettle", "Ada", effects=poison, rolls=[roll]).outcome
    rounds(game, 1)
    assert not game.attack("Ada", "Orc", rolls=[10]).rulings
    rounds(game, 1)
    assert "held" in game.attack("Ada", "Orc", rolls=[10]).rulings[0]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_sleeper_wakes_when_it_is_hurt_and_the_unseen_appear_when_they_strike(system):
    game = duel(system)
    game.effect("Orc", "lullaby", effects="asleep for 10")
    game.effect("Ada", "invisible")
    assert not game["Orc"].conscious
    game.wound("Orc", hits=1)
    assert game["Orc"].conscious and swing(game, "Orc", "Ada")["foe's invisible"] == -50
    game.attack("Ada", "Orc", rolls=[90 if system == "runequest" else 10])
    assert game["Ada"].effects == ()


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("condition", ["held", "afraid", "calm", "confused"])
def test_enter_never_has_the_spellbound_attack(system, condition):
    game = duel(system)
    game.effect("Orc", condition)
    game.effect("Ada", condition)
    while game.round < 3:
        game.answer()
    assert "attack" not in set(game.log.to_pandas().action)


@pytest.mark.parametrize("system", ROLEMASTER)
def test_concentration_ends_with_the_next_attack(system):
    game = duel(system, level=20, pp=9, spells={"Ward": {"level": 1, "effects": "db +20", "duration": "C"}})
    game.cast("Ada", "Ward", rolls=[50])
    rounds(game, 3)
    assert game["Ada"].effects == ("Ward",)
    assert "no longer concentrating" in repr(game.attack("Ada", "Orc", rolls=[10]))
    assert game["Ada"].effects == ()


def test_so_many_levels_of_targets_and_only_some_races():
    game = duel()
    game.add(fighter("Rat", level=2, race="animal") * 3)
    game.add(fighter("Bones", immune=["sleep"]))
    game.effect("foes", "drowse", effects="levels 5, only animal, asleep")
    assert [name for name in game if not game[name].conscious] == ["Rat 1", "Rat 2"]
    assert game.effect("Bones", "drowse", effects="asleep").outcome == "immune"


@pytest.mark.parametrize("system", SYSTEMS)
def test_regeneration_stops_at_death_and_can_be_rested_through(system):
    game = duel(system, talents={"Regeneration": "heal 2 each round"})
    game.wound("Ada", hits=5)
    rounds(game, 2)
    assert game["Ada"].hits_taken == 1
    game.rest(days=300)
    assert game["Ada"].hits_taken == 0
    game.wound("Ada", **{"hits": 500} if system == "runequest" else {"hits": 5, "dies_in": 1})
    rounds(game, 3)
    assert not game["Ada"].alive


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_rest_stops_for_a_poison_that_is_yet_to_act(system):
    game = duel(system)
    game.hazard("slow venom", "Ada", effects="onset 1 hour, 3 hits each minute for 3 minutes")
    assert "not begun" in game.rest(hours=2).outcome
    game.rest(hours=1.05, anyway=True)
    assert 7 <= game["Ada"].hits_taken <= 9 and game["Ada"].effects == ()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_bite_that_tells_carries_venom_unless_the_victim_is_immune(system):
    quest = system == "runequest"
    venom = {"venom": {"broadsword": "resist poison level 30; blind for 5"}}
    hit = {"rolls": [50, 10, 3, 99], "defense": "none"} if quest else {"cell": "3AT", "rolls": [10, 20]}
    for immune, effects in (([], ("venom",)), (["poison"], ())):
        game = duel(system, foe=venom, immune=immune)
        game.attack("Orc", "Ada", **{"rolls": [99], "defense": "none"} if quest else {"cell": "-"})
        assert game["Ada"].effects == ()
        game.attack("Orc", "Ada", **hit)
        assert game["Ada"].effects == effects


def test_hazards():
    game = duel(db=30, armor_bonus=10, shield=20)
    assert lines(game.hazard("fall", "Ada", ob=20, rolls=[10])) == {"OB": 20}
    assert lines(game.hazard("light crossbow", "Ada", ob=50, rolls=[10])) == {"OB": 50, "armor's DB": -10}
    assert [(each.table, each.column) for each in game.hazard("B heat", "Ada", rolls=[20]).criticals] == [
        ("heat", "B")
    ]
    assert "fails to resist by" in game.hazard("viper venom", "Ada", level=20, rolls=[30]).outcome
    with pytest.raises(rm.RulesError, match="Did you mean 'viper venom'"):
        game.hazard("viper vemon", "Ada")


def test_a_fall_in_runequest_is_a_die_for_each_ten_feet():
    game = duel("runequest", armor=5)
    assert game.hazard("fall", "Ada", ob=30, rolls=[12, 7]).outcome == "7 hits"
    assert "Ada takes 7 hits from the fall." in repr(game.recap())


def test_the_bestiary_has_fear_breath_and_casters():
    game = duel()
    for name in ("Old Dragon", "Shaman", "Sorcerer"):
        game.add(rm.Combatant.named(name))
    assert not game.cast("Old Dragon", "Dread", rolls=[80, 10]).rulings
    assert game["Ada"].effects == ("Dread",) and game["Orc"].effects == ()
    game.end_round()
    assert game.cast("Old Dragon", "Fiery Breath", "Ada", rolls=[80]).criticals[0].table == "heat"
    assert len(rm.Combatant.named("Shaman").spells) > 8


@pytest.mark.parametrize("system", SYSTEMS)
def test_stunned_by_name_stuns_and_a_near_miss_says_so(system):
    game = duel(system)
    game.effect("Orc", "stunned", rounds=2)
    assert game.attack("Orc", "Ada", rolls=[50]).rulings
    assert "The rules act on 'surprised'" in repr(game.effect("Ada", "suprised"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_flyer_crosses_deep_water(system):
    river = rm.Map(7, 5)
    river.paint("deep water", *[(4, row) for row in range(1, 6)])
    crossing = rm.Encounter("The river", map=river)
    crossing.add(fighter("Ada", system), side="party", near="0303")
    game = rm.Game(system=system)
    game.start(crossing)
    walking = repr(game.move("Ada", "0503"))
    game.undo()
    game.effect("Ada", "flying")
    flown = game.move("Ada", "0503")
    assert not flown.rulings and game["Ada"].hex == "0503" and repr(flown) != walking


@pytest.mark.parametrize("system", ROLEMASTER)
@pytest.mark.parametrize(("spell", "foe", "casts"), [("Blur", {}, 1), ("Sleep V", {"immune": ["sleep"]}, 0)])
def test_enter_does_not_cast_what_is_in_force_or_cannot_work(system, spell, foe, casts):
    game = duel(system, level=20, pp=50, spells=[spell], foe=foe | {"hits": 900})
    game.effect("Orc", "held")
    game.declare("Ada", cast=spell)
    while game.round < 5:
        game.answer()
    actions = list(game.log.to_pandas().action)
    assert actions.count("cast") == casts and "attack" in actions


@pytest.mark.parametrize("system", ROLEMASTER)
def test_by_enter_alone_a_sorcerer_casts_until_the_points_are_gone(system):
    game = duel(system, hits=9000, level=50, db=200)
    game.remove("Orc")
    game.effect("Ada", "calm")
    game.add(rm.Combatant.named("Sorcerer", pp=12, gear={}))
    while game.round < 12:
        assert not game.answer().rulings
    done = [each for each in game.log.to_pandas().summary if each.startswith("Sorcerer")]
    assert "Not automatic: it needs" not in repr(game.log)
    assert game["Sorcerer"].pp_spent >= 10 and "dagger" in done[-1]


def test_a_stat_block_shows_the_spells_of_lists_and_venom():
    den = rm.Encounter("The den")
    den.add([rm.Combatant.named("Viper"), rm.Combatant("Ada", hits=9, lists={"Hedge Wards": 2})])
    assert "Venomous sting (viper venom)" in repr(den) and "Blur" in repr(den)


@pytest.mark.parametrize("system", ROLEMASTER)
def test_a_spells_duration_serves_a_bare_penalty_or_stun(system):
    spells = {
        each: {"level": 1, "effects": each, "duration": "1 rnd/5 lvl"} for each in ("penalty -10", "stunned")
    }
    game = duel(system, level=15, spells=spells)
    for spell in spells:
        game.cast("Ada", spell, "Orc", rolls=[50])
    assert (swing(game, "Orc", "Ada")["penalty -10"], game["Orc"].stun) == (-10, 3)
    rounds(game, 4)
    assert (game["Orc"].penalty, game["Orc"].effects) == (0, ())


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("lurking", [False, True])
def test_an_invisible_foe_is_off_the_players_screen_until_it_ends(system, lurking):
    game = rm.Game(system=system)
    game.start(encounter("Lair", system=system, hidden=lurking))
    game.effect("Orc 1", "invisible", rounds=1)
    assert "Orc 1" not in watch(game)._players
    rounds(game, 1)
    assert ("Orc 1" in watch(game)._players) != lurking


@pytest.mark.parametrize(("bleed", "lives"), [(2, True), (3, True), (4, False)])
def test_a_bleeding_troll_closes_up_or_dies_while_the_party_rests(bleed, lives):
    game = duel(foe={"talents": {"Regeneration": "heal 3 each round"}})
    game.wound("Orc", hits=20, bleed=bleed)
    game.rest(hours=8)
    assert game["Orc"].alive == lives and (not lives or (game["Orc"].bleed, game["Orc"].hits_taken) == (0, 0))


def test_a_mistyped_talent_is_refused():
    with pytest.raises(rm.RulesError, match="Did you mean 'Hill Legs'"):
        duel(talents=["Hill Leggs"])


def test_a_game_with_effects_and_gear_as_first_stored_opens_whole():
    game = rm.Game(shutil.copytree(FIXTURES / "games" / "effects-2", "game"))
    assert (game["Ada"].gear, game["Ada"].money) == (
        {"arrows": 4, "apprentice's knot": 1, "jar of noon": 1},
        3000,
    )
    assert game["Ada"].effects == ("Blur", "nettle") and "jar of noon" not in repr(game.recap())
    assert swing(game, "Orc", "Ada")["foe's Blur"] == -10
    rounds(game, 3)
    assert game["Ada"].hits_taken == 4
    assert "1 of 2" in repr(game.gather())


# Where features meet


@pytest.mark.parametrize("system", SYSTEMS)
def test_running_a_cell_again_after_a_restart_buys_and_uses_nothing_more(system, folder):
    def evening():
        with cell("evening"):
            game = rm.Game(folder, system=system, seed=1)
            game.add(fighter("Ada", system, money="5 gp"), side="party")
            game.buy("Ada", "bitterleaf", count=2, price="1 gp")
            game.use("Ada", "bitterleaf")
            game.effect("Ada", "blessed", effects="ob +5 for 1 hour")
        return game

    first = evening()
    before = state(first)
    first.close()
    again = evening()
    assert state(again) == before and (again["Ada"].gear, again["Ada"].money) == ({"bitterleaf": 1}, 40_000)


@pytest.mark.parametrize("system", SYSTEMS)
def test_effects_and_gear_outlast_a_restart_and_go_on_to_the_next_encounter(system, folder):
    ada = fighter("Ada", system, gear={"bitterleaf": 2}, money="5 sp")
    game = rm.Game(folder, system=system, seed=1)
    game.start(encounter("One", ada, system=system))
    game.effect("Ada", "blessed", effects="ob +5 for 1 hour")
    game.use("Ada", "bitterleaf")
    game.buy("Ada", "torch", price="1 sp")
    before = state(game)
    game = reopened(game, folder)
    assert state(game) == before
    ada = fighter("Ada", system, gear={"bitterleaf": 2}, money="5 sp", skills={"swim": 10})
    game.start(encounter("Two", ada, system=system, foe="Wolf"))
    assert (game["Ada"].gear, game["Ada"].money) == ({"bitterleaf": 1, "torch": 1}, 4000)
    assert swing(game, "Ada", "Wolf 1")["blessed"] == 5


@pytest.mark.parametrize("system", ROLEMASTER)
def test_amending_a_blessing_changes_the_blows_after_it(system):
    game = duel(system)
    entry = game.effect("Ada", "blessed", effects="ob +5").entry
    weak = game.attack("Ada", "Orc", rolls=[10, 5]).total
    game.amend(entry, effects="ob +25")
    assert list(game.log.to_pandas().total.dropna()) == [weak + 20]


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_effect_counts_in_the_odds_that_the_roller_shows(system):
    def odds(effects):
        game = duel(system)
        game.effect("Orc", "ward", effects=effects)
        roller = rm.CriticalRoller(game)
        click(roller, "attack", attacker="Ada", target="Orc")
        return re.search(r'"odds": ?(\[.*?\]|\{.*?\}|".*?")', roller._view)[1]

    assert odds("db +40") != odds("move +5") == odds("light 5")


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_simulator_plays_talents_and_venom(system):
    def wins(**more):
        fight = rm.Encounter("Even")
        fight.add(fighter("Ada", system, **more), side="party")
        fight.add(fighter("Orc", system))
        return rm.simulate(fight, 60, seed=1).wins["party"]

    assert wins(talents={"Ward": "db +90"}) > 0.85 > wins()
    assert wins(venom={"sword": "held for 9"}) > wins()


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_players_learn_nothing_of_a_foes_spells_a_poison_or_a_curse(system):
    game = duel(system, foe={"gear": {"ox broth": 1}, "talents": {"Secretive": "db +5"}})
    game.effect("Orc", "Hexward", effects="db +35", secret=True)
    game.use("Orc", "ox broth")
    game.hazard("heir's sugar", "Ada", rolls=[99 if system == "runequest" else 6], secret=True)
    game.find("Ada", "ring of doom", looks="a plain ring", effects="db +5 while carried", curse="ob -13")
    game.attack("Ada", "Orc", rolls=[50])
    told = " ".join(
        (watch(game)._players, repr(game.players_view()), repr(game.recap()), game.recap()._repr_html_())
    )
    assert "a plain ring" in told
    secrets = ("Hexward", "broth", "Secretive", "sugar", "doom", "curse", "ob -13")
    assert [each for each in secrets if each in told] == []
    assert swing(game)["curse on a plain ring"] == -13
    game.identify("Ada", "a plain ring")
    assert "ring of doom" in repr(game.recap()) and "curse" not in repr(game.recap())


def test_the_notation_can_be_typed_in_the_roller():
    game = duel()
    roller = rm.CriticalRoller(game)
    click(roller, "wound", name="Ada", effects="blind for 2, 3 hits")
    assert game["Ada"].hits_taken == 3 and swing(game)["wound"] == -70
