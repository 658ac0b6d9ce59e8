"""How fights begin, spill over and end."""

import json

import pytest
from support.campaign import SYSTEMS, click, encounter, fighter, view
from support.dungeons import NOTICED, UNNOTICED, begun, dungeon, plan, words

import rmwidgets as rm

everywhere = pytest.mark.parametrize("system", SYSTEMS)
HEARS = {"rmss": 95, "arms_law": 95, "runequest": 2}
DEAF = {"rmss": 6, "arms_law": 6, "runequest": 95}


def haunted(system, sheet=None):
    crypt = dungeon(system, sheet)
    crypt.add(fighter("Orc", system) * 2, near="0903", dormant=True)
    crypt.add(fighter("Ghoul", system) * 2, near="1303", dormant=True)
    return crypt


def rows(game):
    return [row["name"] for row in view(rm.InitiativeTracker(game))["rows"]]


def headline(game):
    return (view(rm.CriticalRoller(game))["aftermath"] or {}).get("headline")


def steps(game):
    now = view(rm.CriticalRoller(game))["situation"] or {}
    return {step["title"]: step for step in now.get("steps", ())}


def fell(game, who):
    game.effect(who, "sleep")


@everywhere
def test_the_dormant_take_no_turn_and_are_not_meant_by_all(system):
    game = begun(haunted(system))
    assert (game.mode, sorted(rows(game)), headline(game)) == ("exploring", ["Ada", "Bo"], None)
    game.next()
    assert game.round == 2
    game.wound("all", hits=1)
    assert [name for name in game if game[name].hits_taken] == ["Ada", "Bo"]


@everywhere
def test_a_band_notices_by_alertness_against_stalking(system):
    game = begun(haunted(system))
    assert "sights Orc" in game.move("party", "0803", rolls=UNNOTICED[system]).outcome
    assert game.mode == "exploring" and any(title.startswith("Surprise Orc") for title in steps(game))
    game.undo()
    game.move("party", "0803", rolls=NOTICED)
    assert [game[name].stance for name in ("Orc 1", "Orc 2", "Ghoul 1")] == ["", "", "dormant"]
    lull = steps(game)["Leave them dormant"]
    click(rm.CriticalRoller(game), lull["do"], **lull["args"])
    assert game.mode == "exploring"


def test_walking_openly_costs_fifty():
    game = begun(haunted("rmss"))
    game.move("party", "0803", rolls=[20, 70])
    assert game.mode == "fighting"
    game.undo()
    game.marching_order(sneak=True)
    game.move("party", "0803", rolls=[20, 21])
    assert game.mode == "exploring"


@everywhere
def test_a_blow_at_the_dormant_surprises_their_band(system):
    game = begun(haunted(system))
    game.move("party", "0803", spend=False)
    blow = game.attack("Ada", "Orc 1", rolls=[30])
    assert "surprised" in game["Orc 2"].effects and game["Ghoul 1"].stance == "dormant"
    assert system == "runequest" or "surprise" in [each.label for each in blow.modifiers]


@everywhere
def test_a_second_band_hears_the_fight_and_comes_through_the_door(system):
    game = begun(haunted(system))
    game.move("party", "0803", rolls=NOTICED)
    click(board := rm.InitiativeTracker(game), "end_round", [DEAF[system]])
    assert game["Ghoul 1"].stance == "dormant"
    click(board, "end_round", [HEARS[system]])
    assert {"Ghoul 1", "Ghoul 2"} < set(rows(game))
    for _ in range(80):
        if not game.map.doors[1].open:
            game.answer()
    assert game.map.doors[1].open


@everywhere
def test_those_behind_a_locked_door_stay_out_of_it(system):
    sheet = plan()
    sheet.set_door(1, locked=True)
    game = begun(haunted(system, sheet))
    game.move("party", "0803", rolls=NOTICED)
    assert "Ghoul" not in words(game.end_round())
    game.rouse("Ghoul")
    for _ in range(60):
        game.answer()
    assert not game.map.doors[1].open


@everywhere
def test_a_room_can_be_roused_and_simulated(system):
    crypt = haunted(system)
    crypt.room("Ossuary", "1101")
    with pytest.raises(rm.RulesError, match="rouse="):
        rm.simulate(crypt, 2)
    fight = rm.simulate(crypt, 2, rouse="Ossuary", seed=1).fight(1)
    assert any(fight[name].hits_taken for name in ("Ada", "Bo", "Ghoul 1", "Ghoul 2"))
    assert (fight["Orc 1"].stance, fight["Orc 1"].hits_taken) == ("dormant", 0)
    game = begun(crypt)
    game.rouse("ossuary")
    assert (game["Ghoul 2"].stance, game["Orc 2"].stance) == ("", "dormant")


@everywhere
@pytest.mark.parametrize("how", ["surrender", "flee", "parley"])
def test_enter_never_attacks_those_who_have_left_the_fight(system, how):
    game = begun(encounter("Yard", system=system))
    game.declare("Ada", attack="Orc 1")
    getattr(game, how)("Orc 1")
    for _ in range(25):
        game.answer()
    assert game["Orc 1"].hits_taken == 0
    played = game.log.to_pandas()["summary"]
    assert any("Ada → Orc 2" in each for each in played) and not any("Orc 1 →" in each for each in played)
    assert any("Orc 1" in each for each in game.attack("Ada", "Orc 1").rulings)


@everywhere
def test_a_bystander_is_no_foe(system):
    yard = encounter("Yard", system=system)
    yard.add(fighter("Cook", system), near="0302", neutral=True)
    game = begun(yard)
    fell(game, "Orc")
    assert (headline(game), game.mode) == ("Victory. No foe is standing.", "exploring")
    game.rouse("Cook")
    assert (headline(game), game.mode) == (None, "fighting")


@everywhere
def test_a_fight_ends_in_victory_defeat_or_parley(system):
    game = begun(encounter("Yard", system=system))
    game.parley()
    assert headline(game).startswith("Parley")
    game.undo()
    game.surrender("party")
    assert headline(game).startswith("Defeat")
    game.undo()
    game.surrender("Orc 1")
    game.flee("Orc 2")
    assert headline(game) == "Victory. No foe is left fighting. 1 surrendered. 1 fled."
    assert game["Orc 2"].hex is None
    story = repr(game.recap())
    assert all(each in story for each in ("Orc 1 surrenders.", "Orc 2 flees.", "Orc 2: fled"))
    game.rouse("Orc 2", near="0808")
    assert (game["Orc 2"].hex, game.mode) == ("0808", "fighting")


@everywhere
def test_a_party_that_gave_in_fights_again_in_the_next_encounter(system):
    game = begun(encounter("Yard", system=system))
    game.flee("party")
    lane = rm.Encounter("Lane", system=system)
    lane.add(fighter("Thug", system))
    game.start(lane)
    assert (game["Ada"].stance, game.mode) == ("", "fighting")


@everywhere
def test_walking_on_leaves_the_fallen_behind_and_they_can_still_be_looted(system):
    crypt = dungeon(system)
    crypt.add(fighter("Orc", system, gear={"ring": 1}), near="0303")
    crypt.add(fighter("Ghoul", system, gear={"crown": 1}), near="1903", dormant=True)
    game = begun(crypt)
    fell(game, ["Orc", "Ghoul"])
    assert headline(game).startswith("Victory")
    game.move("party", "0405")
    assert (headline(game), sorted(rows(game))) == (None, ["Ada", "Bo"])
    assert game.loot().outcome == "ring"


@everywhere
def test_morale_is_offered_when_half_are_lost_and_tested_once(system):
    yard = rm.Encounter("Yard", system=system)
    yard.add(fighter("Ada", system), side="party", near="0303")
    yard.add(fighter("Orc", system), near="0304")
    yard.add(fighter("Archer", system, morale=50), near="0909")
    yard.add(fighter("Zealot", system, morale=100), near="0808")
    yard.add(fighter("Rat", system) * 3, near="1010")
    game = begun(yard)
    fell(game, ["Rat 1", "Rat 2"])
    assert "Test morale" not in steps(game)
    fell(game, "Rat 3")
    assert "Test morale" in steps(game)
    assert game.morale(rolls=[70, 50]).outcome == "it holds"
    assert "Test morale" not in steps(game)
    game.undo()
    game.morale(rolls=[71, 51])
    assert [game[name].stance for name in ("Orc", "Archer", "Zealot")] == ["surrendered", "fled", ""]


@everywhere
def test_with_the_switch_on_morale_is_tested_in_play_and_in_simulation(system):
    yard = rm.Encounter("Yard", system=system)
    yard.add(fighter("Ada", system), side="party")
    yard.add(fighter("Orc", system, morale=0) * 2)
    game = begun(yard)
    fell(game, "Orc 1")
    game.end_round()
    assert game["Orc 2"].stance == ""
    game.switch(morale=True)
    assert rm.simulate(game, 5, seed=1).fight(1).round <= game.round + 1
    game.end_round()
    assert game["Orc 2"].stance == "fled"


def test_experience_counts_a_surrender_whole_and_a_flight_half():
    def kills(how, then=lambda game: None):
        game = begun(encounter("Yard"))
        getattr(game, how)("Orc 1")
        then(game)
        return game.experience().loc["Ada", ["kills", "hits"]].tolist()

    assert [kills(how)[0] for how in ("surrender", "flee", "parley")] == [200, 100, 0]
    assert kills("surrender", lambda game: game.attack("Ada", "Orc 1", mod=300, rolls=[50, 99])) == [200, 0]


@everywhere
def test_a_plain_fight_stores_nothing_of_exploring(system):
    game = rm.Game("saved", system=system, seed=1)
    game.add(fighter("Ada", system), side="party")
    game.add(fighter("Orc", system))
    for _ in range(40):
        game.answer()
    lines = game._engine.journal.path.read_text().splitlines()[1:]
    parts = {
        change[0] for line in lines for entry in json.loads(line)["entries"] for change in entry["changes"]
    }
    assert parts.isdisjoint({"withdrawn", "tested", "sighted", "march", "height", "explored"})


@everywhere
def test_the_neutral_fight_back_and_their_band_with_them(system):
    crypt = dungeon(system)
    crypt.add(fighter("Orc", system) * 2, near="0303", neutral=True)
    game = begun(crypt)
    blow = game.attack("Ada", "Orc 1", rolls=[30])
    assert "Orc 1 is neutral." in blow.rulings
    assert (game.mode, game["Orc 1"].stance, game["Orc 2"].stance) == ("fighting", "", "")


def test_rousing_a_side_leaves_its_captives_out():
    game = begun(haunted("rmss"))
    game.rouse("Orc")
    game.surrender("Orc 2")
    game.lull("Orc 1")
    game.rouse("Orc")
    assert (game["Orc 1"].stance, game["Orc 2"].stance) == ("", "surrendered")


def test_one_who_flees_and_comes_back_is_worth_one_kill_in_all():
    def kills(flees):
        game = rm.Game(seed=1)
        game.start(encounter("Ford"))
        if flees:
            game.flee("Orc 1")
            game.rouse("Orc 1", near="0304")
        game.attack("Ada", "Orc 1", cell="95")
        return game.experience().kills["Ada"]

    assert kills(flees=True) == kills(flees=False) > 0


@everywhere
def test_time_passes_on_a_map_that_was_left(system):
    game, ford = rm.Game(system=system, seed=1), encounter("Ford", system=system)
    game.start(ford)
    game.effect("Orc 1", "blessed", effects="ob +5 for 30 minutes")
    game.effect("Orc 2", "blessed", effects="ob +5 for 3 hours")
    game.start(rm.Encounter("Camp"))
    game.rest(1)
    game.effect("Ada", "blessed", effects="ob +5 for 30 minutes")
    clock = game.clock
    game.start(ford)
    assert ["blessed" in game[name].effects for name in ("Orc 1", "Orc 2", "Ada")] == [False, True, True]
    assert game.clock == clock


def test_the_players_are_not_told_a_traps_name():
    crypt = dungeon()
    crypt.trap("Lich ward", "0403", effects="db -10 for 1 hour")
    game = begun(crypt)
    game.move("party", "0503")
    assert "Lich ward" in game["Ada"].effects
    assert "Lich" not in repr(game.players_view()) + repr(game.recap())
