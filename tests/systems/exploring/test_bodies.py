"""Large creatures, riders and height."""

import pytest
from support.campaign import SYSTEMS, fighter
from support.dungeons import begun, dungeon, words

import rmwidgets as rm

everywhere = pytest.mark.parametrize("system", SYSTEMS)


def big(name, system, across=2, **more):
    sizes = (40, 70) if system == "runequest" else ("large", "super-large")
    return fighter(name, system, size=sizes[across - 2], **more)


def field(system, *others, sheet=None):
    made = rm.Encounter("Field", map=sheet or rm.Map(40, 20), system=system)
    made.add(fighter("Ada", system), side="party", near="0202")
    for who, options in others:
        made.add(who, **options)
    return begun(made)


def out_of_reach(game, place, target):
    game.move("Ada", place, spend=False)
    far = any("out of reach" in each for each in game.attack("Ada", target, rolls=[30]).rulings)
    game.undo()
    return far


@pytest.mark.parametrize("system", ["arms_law", "runequest"])
@pytest.mark.parametrize(("across", "ring"), [(2, 9), (3, 12)])
def test_a_large_body_is_reached_from_every_hex_round_it(system, across, ring):
    game = field(system, (big("Troll", system, across), {"near": "1010"}))
    near = [(c, r) for c in range(7, 14) for r in range(7, 14) if game.map.distance("1010", (c, r)) <= 3]
    assert sum(not out_of_reach(game, each, "Troll") for each in near) == ring + (3 if across == 2 else 7)


def test_the_flank_of_a_large_body_is_taken_from_its_middle():
    game = field("rmss", (big("Troll", "rmss"), {"near": "1010", "facing": "N"}))

    def side(place):
        game.move("Ada", place, spend=False)
        labels = [each.label for each in game.attack("Ada", "Troll", rolls=[30]).modifiers]
        game.undo()
        return "rear" if "rear" in labels else "flank" if "flank" in labels else "front"

    # It fills 1010, 1011 and 1111, so 0911 is level with its middle.
    assert [side(each) for each in ("1009", "0911", "0912", "1012")] == ["front", "front", "flank", "rear"]


def passage():
    sheet = rm.Map(40, 20)
    sheet.paint("rock", *((column, 10) for column in range(1, 41) if column != 20))
    return sheet


@everywhere
def test_a_large_body_squeezes_through_a_gap_and_a_larger_one_cannot(system):
    def move(who):
        game = field(system, (who, {"near": "2007"}), sheet=passage())
        return game.move(who.name, "2013")

    assert "hexes of" not in words(move(fighter("Orc", system)))
    assert "Walls and terrain make" in words(move(big("Troll", system)))
    assert "finds no way through" in words(move(big("Giant", system, 3)))


@everywhere
def test_enter_keeps_bodies_apart(system):
    made = rm.Encounter("Field", map=rm.Map(20, 20), system=system)
    made.add(fighter("Guard", system) * 4, side="guards", near="0505")
    made.add(big("Troll", system) * 2, near="1010")
    game = begun(made)
    results = [game.answer() for _ in range(60)]
    assert [each.rulings for each in results if each.rulings] == []
    assert any(game[name].hits_taken for name in game)


def mounted(system):
    horse = big("Horse", system, move=20 if system == "runequest" else 100)
    game = field(
        system, (horse, {"near": "0302", "side": "party"}), (fighter("Orc", system), {"near": "3802"})
    )
    game.mount("Ada", "Horse")
    return game


@everywhere
def test_rider_and_mount_move_as_one_at_the_mounts_pace(system):
    game = mounted(system)
    game.end_round()
    if system != "runequest":
        game.initiative(**{"rolls": {"Ada": 20, "Orc": 2}} if system == "rmss" else {})
    far = game.move("Ada", "2202")
    assert (game["Ada"].hex, game["Horse"].hex, game["Ada"].mount) == ("2202", "2202", "Horse")
    assert not any("may move" in each or "can move" in each for each in far.rulings)
    assert system == "runequest" or game["Ada"].activity <= 10
    game.move("Horse", "2002", spend=False)
    assert game["Ada"].hex == "2002"
    game.dismount("Ada")
    assert game["Ada"].mount is None and game["Ada"].hex != game["Horse"].hex
    assert "mounted" not in game["Ada"].effects


@everywhere
def test_a_rider_comes_off_when_either_falls(system):
    game = mounted(system)
    game.effect("Horse", "sleep")
    assert game["Ada"].mount is None and "prone" in game["Ada"].effects
    game.undo()
    game.effect("Ada", "prone")
    assert game["Ada"].mount is None


@everywhere
def test_a_mount_goes_on_to_the_next_map_and_takes_no_share(system):
    game = mounted(system)
    game.find("Ada", money="4 gp")
    game.split()
    assert game["Horse"].money == 0
    game.start(rm.Encounter("Lane", map=rm.Map(9, 9), system=system))
    game.move("party", "0505")
    assert (game["Ada"].mount, game["Horse"].hex) == ("Horse", "0505")


@everywhere
def test_a_band_rides_a_mount_each(system):
    wolves, orcs = fighter("Wolf", system) * 2, fighter("Orc", system) * 2
    game = field(system, (wolves, {"near": "0909"}), (orcs, {"rides": "Wolf"}))
    assert [(game[f"Orc {n}"].mount, game[f"Orc {n}"].hex) for n in (1, 2)] == [
        (f"Wolf {n}", game[f"Wolf {n}"].hex) for n in (1, 2)
    ]
    with pytest.raises(rm.RulesError, match="no Wolf free"):
        game.add(fighter("Chief", system), rides="Wolf")


@everywhere
def test_height_counts_in_reach_and_range(system):
    game = field(
        system, (fighter("Eagle", system), {"near": "0206", "height": 3 if system == "runequest" else 15})
    )
    (ruling,) = game.attack("Ada", "Eagle", rolls=[30]).rulings
    assert ("5 m" if system == "runequest" else "25 ft") in ruling
    assert out_of_reach(game, "0205", "Eagle")


@everywhere
def test_a_stunned_flyer_falls_and_one_on_a_wall_does_not(system):
    game = field(system, (fighter("Eagle", system) * 2, {"near": "0909"}))
    game.fly("Eagle 1", 30)
    game.perch("Eagle 2", 30)
    assert "Eagle 1 falls 30" in words(game.effect("Eagle", "daze", effects="stun 2"))
    assert (game["Eagle 1"].height, game["Eagle 2"].height, game["Eagle 2"].hits_taken) == (0, 30, 0)
    game.undo()
    assert game["Eagle 1"].height == 30


@everywhere
def test_one_who_is_borne_by_a_spell_falls_when_it_ends(system):
    game = field(system, (fighter("Orc", system), {"near": "0909"}))
    game.effect("Ada", "wings", effects="flying for 1")
    game.fly("Ada", 20)
    assert "Ada falls 20" in words(game.end_round())


@everywhere
def test_a_flyer_swoops_to_fight(system):
    game = field(system, (fighter("Eagle", system), {"near": "0204", "height": 30, "flying": True}))
    assert any("swoops" in words(game.answer()) for _ in range(9))
    assert not out_of_reach(game, game["Ada"].hex, "Eagle")


def test_a_rider_who_steps_off_in_the_air_falls():
    game = begun(dungeon())
    game.add(fighter("Griffin"), side="party", near="0303")
    game.mount("Ada", "Griffin")
    game.fly("Griffin", 50)
    assert "Ada falls 50 ft" in words(game.dismount("Ada"))
    assert (game["Ada"].height, game["Griffin"].height) == (0, 50)


def test_mounting_a_far_off_foe_is_a_ruling():
    crypt = dungeon()
    crypt.add(fighter("Warg"), near="1803", dormant=True)
    assert len(begun(crypt).mount("Ada", "Warg").rulings) == 2
