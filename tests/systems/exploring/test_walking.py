"""The party's walk, and what it finds: rooms, traps, doors and stairs."""

import pytest
from support.campaign import SYSTEMS, cell, fighter
from support.dungeons import WALLS, begun, dungeon, plan, words
from support.games import reopened, state

import rmwidgets as rm

pytestmark = pytest.mark.parametrize("system", SYSTEMS)
SURE, HOPELESS = {"mod": 500, "rolls": [50, 50]}, {"mod": -500, "rolls": [50, 50]}


def seconds(game):
    return game._engine.state._parts.get("clock", {}).get("", 8 * 3600) - 8 * 3600


def test_the_party_walks_in_file_and_opens_doors_on_the_way(system):
    game = begun(dungeon(system))
    game.marching_order("Bo")
    game.move("party", "1303")
    assert game["Bo"].hex == "1303" and game.map.distance("1303", game["Ada"].hex) == 1
    assert [door.open for door in game.map.doors] == [True, True, False]
    assert (game.mode, game.round) == ("exploring", 1)


def test_a_walk_takes_whole_rounds_at_the_slowest_pace_and_twice_as_long_sneaking(system):
    # 25 ft a round, or 3 m.
    slow, length, rounds = (3, 12, 6) if system == "runequest" else (25, 10, 2)
    game = begun(dungeon(system, move=slow))
    game.move("party", "1203")
    assert seconds(game) == rounds * length
    game.undo()
    game.marching_order(sneak=True)
    game.move("party", "1203")
    assert seconds(game) == (11 if system == "runequest" else 4) * length


def test_effects_and_torches_run_down_as_they_walk(system):
    game = begun(dungeon(system, gear={"torch": 2}))
    game.effect("Bo", "blessed", effects="db +5 for 1")
    game.use("Ada", "torch")
    assert "blessed ends" in words(game.move("party", "1203"))
    game.rest(hours=5.9, activity="active")
    game.search()
    assert (game["Ada"].gear["torch"], game["Ada"].effects) == (0, ("torch",))


def test_a_walk_that_one_would_not_survive_is_put_to_the_gm(system):
    game = begun(dungeon(system))
    game.effect("Bo", "venom", effects="50 hits each round for 9")
    before = state(game)
    assert "Bo would not last" in game.move("party", "2003").outcome
    assert state(game) == before
    game.move("party", "2003", anyway=True)
    assert (game["Ada"].hex, game["Bo"].conscious) == ("2003", False)


def test_it_stops_at_a_keyed_room_once_and_tells_only_the_gm(system):
    crypt = dungeon(system)
    crypt.room("Guard room", "0905", text="Dice lie on a drum.", secret="A key is in the drum.")
    game = begun(crypt)
    entry = game.move("party", "1303")
    assert game["Ada"].hex[:2] == "06" and "Dice lie" in words(entry) and "A key" in words(entry)
    assert not any(each in repr(game.recap()) for each in ("Guard room", "Dice", "key"))
    game.show("Dice")
    assert "Dice lie on a drum." in repr(game.recap())
    game.move("party", "0203")
    game.move("party", "1303")
    assert game["Ada"].hex == "1303"


def test_rooms_that_share_their_walls_divide_the_floor(system):
    hall = dungeon(system, rm.Map(20, 6, scale=5, unit="ft"))
    hall._map.wall((0, 0.1), (17, 0.1), (17, 6.4), (0.1, 6.4), (0.1, 0))
    hall.room("Nave", "0303")
    hall.room("Choir", "1703")
    game = begun(hall)
    assert "enters Choir" in game.move("party", "1903").outcome
    assert game["Ada"].hex[:2] in ("10", "11")


def test_a_trap_stops_the_leader_and_springs_once(system):
    crypt = dungeon(system)
    crypt.trap("needle", "0403", effects="3 hits")
    game = begun(crypt)
    game.move("party", "0403")
    assert (game["Ada"].hits_taken, game["Bo"].hits_taken) == (3, 0)
    assert "Ada springs a trap" in repr(game.recap()) and "needle" not in repr(game.recap())
    game.move("party", "0203")
    game.move("party", "0403")
    assert game["Ada"].hits_taken == 3


def test_a_trap_ends_a_move_in_a_fight_but_not_a_free_one(system):
    crypt = dungeon(system)
    crypt.trap("needle", "0204", effects="3 hits")
    crypt.add(fighter("Orc", system), near="0501")
    game = begun(crypt)
    game.move("Bo", "0101", spend=False)
    game.move("Ada", "0205")
    assert (game["Ada"].hex, game["Ada"].hits_taken) == ("0204", 3)
    game.undo()
    game.move("Ada", "0205", spend=False)
    assert (game["Ada"].hex, game["Ada"].hits_taken) == ("0205", 0)


def test_a_trap_is_found_stepped_over_and_disarmed(system):
    crypt = dungeon(system)
    crypt.trap("needle", "0204", effects="3 hits")
    game = begun(crypt)
    with pytest.raises(rm.RulesError, match="Search first"):
        game.disarm()
    assert game.search(**HOPELESS).outcome == "finds nothing"
    assert "a trap at 0204" in game.search(**SURE).outcome
    assert game.clock == "day 1, 08:20"
    game.move("party", "0205")
    assert game["Ada"].hits_taken == 0
    assert game.disarm(mod=500, rolls=[50]).outcome == "it is safe"
    game.undo()
    assert "springs" in game.disarm(mod=-500, rolls=[100 if system == "runequest" else 50]).outcome
    assert game["Ada"].hits_taken == 3


def test_the_best_of_the_party_tries(system):
    skill = "devise" if system == "runequest" else "picking locks"
    sheet = plan()
    sheet.set_door(0, locked=True, difficulty="hard")
    crypt = dungeon(system, sheet)
    crypt.add(fighter("Cy", system, skills={skill: 70}), side="party", near="0102")
    game = begun(crypt)
    assert game.move("party", "0803").outcome.endswith("the door is locked")
    least, most = ([61], [60]) if system == "runequest" else ([50], [51])
    assert game.pick_lock(rolls=least).outcome == "it holds"
    picked = game.pick_lock(rolls=most)
    assert (picked.outcome, picked.passed) == ("it is unlocked", ("Cy",))
    game.move("party", "0803")
    assert game["Ada"].hex == "0803"


def test_a_key_unlocks_and_a_stuck_door_must_be_forced(system):
    sheet = plan()
    sheet.set_door(0, locked=True, key="iron key")
    sheet.set_door(1, stuck=True)
    game = begun(dungeon(system, sheet, gear={"iron key": 1}))
    assert game.move("party", "1303").outcome.endswith("the door is stuck")
    with pytest.raises(rm.RulesError, match="no door that is locked"):
        game.pick_lock()
    game.force_door(mod=500, rolls=[50])
    assert game.map.doors[1].open


def test_a_secret_door_is_no_way_until_it_is_found(system):
    sheet = plan()
    sheet.set_door(0, secret=True)
    game = begun(dungeon(system, sheet))
    with pytest.raises(rm.RulesError, match="knows no way"):
        game.move("party", "0803")
    game.search(**SURE)
    game.move("party", "0803")
    assert "finds a secret door" in repr(game.recap())


def test_a_window_is_seen_through_and_bars_the_way(system):
    sheet = plan()
    sheet.door((WALLS[0], 3.5), (WALLS[0], 2), window=True)
    assert len(sheet.doors) == 3 and sheet.sees("0503", "0703") and sheet.cost("0503", "0703") is None
    with pytest.raises(rm.RulesError, match="window"):
        begun(dungeon(system, sheet)).map.open_door(0)


def test_listening_tells_the_gm_who_is_beyond_the_door(system):
    crypt = dungeon(system)
    crypt.add(fighter("Orc", system), near="0803", dormant=True)
    crypt.add(fighter("Rat", system), near="2003", dormant=True)
    game = begun(crypt)
    assert game.listen(mod=-500, rolls=[50]).outcome == "hears nothing"
    assert game.listen(mod=500, rolls=[50]).outcome == "hears Orc, the nearest at 0803"
    assert "Orc" not in repr(game.recap())


def test_one_can_scout_alone_and_one_who_is_cut_off_is_left(system):
    game = begun(dungeon(system))
    game.move("Bo", "0803")
    assert (game["Ada"].hex, game["Bo"].hex) == ("0203", "0803") and seconds(game) > 0
    game.map.set_door(0, locked=True)
    assert "Left behind" in words(game.move("party", "0105"))
    assert game["Bo"].hex == "0803"


def two_floors(system):
    upper, lower = dungeon(system), rm.Encounter("Cellar", map=plan(), system=system)
    upper.stairs("0803", lower)
    lower.stairs("1803", "Crypt")
    lower.add(fighter("Rat", system), near="0203", dormant=True)
    return upper, lower


def test_stairs_join_maps_and_each_keeps_its_doors_and_fog(system):
    upper, lower = two_floors(system)
    assert upper.warnings == []
    game = begun(upper, "saved")
    with pytest.raises(rm.RulesError, match="no stairs"):
        game.take_stairs()
    game.move("party", "0803")
    explored = state(game)["explored"]
    game.take_stairs()
    assert (game["Ada"].hex, "Rat" in game, game.map.doors[0].open) == ("1803", True, False)
    del upper, lower
    game = reopened(game, "saved")
    game.take_stairs()
    assert (game["Ada"].hex, "Rat" in game, game.map.doors[0].open) == ("0803", False, True)
    assert state(game)["explored"] == explored


def test_running_the_cells_again_walks_nowhere(system):
    def run_all():
        with cell("prep"):
            floors = two_floors(system)
        with cell("play"):
            game = begun(floors[0], "saved")
            results = game.move("party", "0803"), game.take_stairs(), game.search()
        return game, {each.status for each in results}

    game, _ = run_all()
    before = state(game)
    game.close()
    game, statuses = run_all()
    assert (statuses, state(game)) == ({"recorded"}, before)


def test_an_amended_search_changes_what_the_walk_meets(system):
    crypt = dungeon(system)
    crypt.trap("needle", "0204", effects="3 hits")
    game = begun(crypt)
    search = game.search(**HOPELESS)
    game.move("party", "0206")
    assert (game["Ada"].hex, game["Ada"].hits_taken) == ("0204", 3)
    game.amend(search.entry, mod=500)
    assert (game["Ada"].hex, game["Ada"].hits_taken) == ("0206", 0)
