"""Meeting somebody: the room's words come first, and there is always a way to talk."""

import json
from pathlib import Path

import pytest
from PIL import Image
from support.campaign import SYSTEMS, click, encounter, fighter, view, watch
from support.dungeons import NOTICED, begun, dungeon, plan, road, words
from support.seats import LOOPBACK, Phone, catch_up

import rmwidgets as rm
from rmwidgets._core.roster import SHOWN_PICTURE

everywhere = pytest.mark.parametrize("system", SYSTEMS)


def offered(roller, part):
    return {step["title"]: step for step in (view(roller)[part] or {}).get("steps", ())}


def press(roller, part, title):
    step = offered(roller, part)[title]
    click(roller, step["do"], **step.get("args", {}))


def guarded(system="rmss", **stance):
    crypt = dungeon(system)
    crypt.room("Guard room", "0803", text="Dice rattle.", secret="They would rather talk.")
    crypt.add(fighter("Orc", system), near="0803", **stance)
    return crypt


@everywhere
def test_the_gm_has_a_rooms_words_before_the_fight_and_can_show_them_and_talk(system):
    game = begun(guarded(system, dormant=True))
    walk = game.move("party", "0703", rolls=NOTICED)
    assert (game.mode, game["Ada"].hex) == ("fighting", "0503")
    assert "looks into Guard room" in words(walk) and "They would rather talk." in words(walk)
    assert "Dice rattle" not in repr(game.recap())
    roller = rm.CriticalRoller(game)
    press(roller, "situation", "Show")
    press(roller, "situation", "Parley")
    assert (game["Orc"].stance, game.mode) == ("neutral", "exploring")
    assert "Dice rattle" in repr(game.recap()) and "rather talk" not in repr(game.recap())


@everywhere
def test_parley_is_among_the_actions_of_any_fight(system):
    roller = rm.CriticalRoller(begun(encounter("Yard", system=system)))
    assert "Parley" in [each["title"] for each in view(roller)["actions"]]


@pytest.mark.parametrize("goal", ["0503", "0603", "0703", "0803", "0903", "1003"])
def test_a_walk_leaves_nobody_on_a_bystander(goal):
    crypt = dungeon()
    crypt.add([fighter("Cy"), fighter("Di")], side="party", near="0203")
    crypt.add(fighter("Odo"), near="0603", neutral=True)
    game = begun(crypt)
    for _ in range(3):
        game.move("party", goal)
        assert len({game[name].hex for name in game}) == 5


def test_a_torch_is_offered_when_a_fight_begins_in_the_dark():
    crypt = dungeon(map=plan(dark=True), gear={"torch": 1})
    crypt.add(fighter("Orc"), near="0403")
    roller = rm.CriticalRoller(begun(crypt))
    press(roller, "situation", "Light Ada's torch")
    assert not offered(roller, "situation")


def test_the_end_of_the_file_searches_the_room_that_its_leader_has_entered():
    crypt = dungeon()
    crypt.room("Guard room", "0803", secret="A loose stone.")
    game = begun(crypt)
    game.move("party", "0803")
    assert (game["Ada"].hex, game["Bo"].hex) == ("0603", "0503")
    assert "Guard room A loose stone." in words(game.search(by="Bo", rolls=[95], mod=100))


def test_a_trap_is_named_before_its_first_roll():
    crypt = dungeon()
    crypt.trap("sawn grating", "0303", "fall", ob=10)
    roller = rm.CriticalRoller(begun(crypt))
    click(roller, "move", name="party", to="0303")
    assert view(roller)["pending"] and "Ada springs sawn grating." in str(view(roller)["card"])


@pytest.mark.parametrize(
    "act", [lambda game: game.move("party", "0403"), lambda game: game.attack("Ada", "Bo")]
)
def test_a_picture_gives_way_to_the_map_when_the_party_acts_on_it(act):
    game = begun(guarded(dormant=True))
    Image.new("RGB", (40, 40)).save("ledger.png")
    game.show_picture("ledger.png")
    game.move("Orc", "0903")
    assert game._engine.history.state[SHOWN_PICTURE, ""]
    act(game)
    assert not game._engine.history.state[SHOWN_PICTURE, ""]


def test_no_other_side_looks_like_the_party_and_bystanders_look_like_no_foe():
    yard = rm.Encounter("Yard", map=rm.Map(12, 6))
    yard.add(fighter("Ada"), side="party", near="0101")
    for n, name in enumerate("BCDEFGHI"):
        yard.add(fighter(name), side=name * 2, near=(n + 2, 3), neutral=name == "I")
    looks = {row["name"]: row["side"] for row in view(rm.InitiativeTracker(begun(yard)))["rows"]}
    assert (looks.pop("Ada"), looks.pop("I"), set(looks.values())) == (0, 4, {1, 2, 3})


@everywhere
def test_a_victory_over_sleepers_says_so_and_offers_to_tie_them_up(system):
    game = begun(encounter("Yard", system=system))
    game.effect("foes", "sleep", rounds=2)
    roller = rm.CriticalRoller(game)
    assert "Only asleep, and will wake: Orc 1" in str(view(roller)["aftermath"])
    press(roller, "aftermath", "Tie up the sleepers")
    for _ in range(4):
        game.end_round()
    assert [(game[name].conscious, game[name].stance) for name in ("Orc 1", "Orc 2")] == [
        (True, "surrendered")
    ] * 2
    assert "Orc 1 and Orc 2 are taken captive." in repr(game.recap())


def test_a_foe_who_bleeds_after_a_parley_is_offered_first_aid():
    game = begun(encounter("Yard"))
    game.wound("Orc 1", effects="bleed 2")
    game.parley()
    roller = rm.CriticalRoller(game)
    assert "Orc 1 bleeds 2 a round." in str(view(roller)["aftermath"])
    assert "First aid for Orc 1" in offered(roller, "aftermath")


@pytest.mark.parametrize("system", ["rmss", "arms_law"])
def test_enter_does_not_let_a_victor_bleed_out(system):
    game = begun(encounter("Yard", fighter("Ada", system), fighter("Bo", system), system=system))
    game.wound("Ada", hits=80, effects="bleed 3")
    game.surrender("foes")
    with pytest.raises(rm.RulesError, match="Ada will not last this round"):
        for _ in range(50):
            game.answer()
    assert game["Ada"].conscious
    game.end_round()
    assert not game["Ada"].conscious


def test_the_recap_tells_of_no_death_that_the_party_did_not_see():
    game = begun(guarded(dormant=True))
    game.wound("Orc", effects="bleed 5")
    game.rest(hours=8)
    assert not game["Orc"].alive
    assert "Rest: 8 hours." in repr(game.recap()) and "Orc" not in repr(game.recap())


def test_the_recap_tells_of_a_journey_made_by_dragging():
    roller = rm.CriticalRoller(game := begun(road()))
    game.move("party", "0304")
    assert "The party travels 8 miles." in repr(game.recap()) and view(roller)["situation"]


def test_the_recap_tells_of_a_gift_from_a_foe_in_sight():
    yard = encounter("Yard")
    yard.add(fighter("Maud", gear=["pin"]), near="0403")
    yard.add(fighter("Spy", gear=["note"]), near="0503", hidden=True)
    game = begun(yard)
    game.give("Maud", "Ada", "pin")
    game.give("Spy", "Ada", "note")
    assert "Maud gives Ada pin." in repr(game.recap()) and "Spy" not in repr(game.recap())


@pytest.mark.parametrize(("secret", "heading"), [(False, "Guard room"), (True, "The first room")])
def test_the_recap_names_a_room_only_if_the_players_can_read_its_name_on_the_map(secret, heading):
    sheet = plan()
    sheet.label("Guard room", "0803", secret=secret)
    crypt = dungeon(map=sheet)
    crypt.room("Guard room", "0803")
    game = begun(crypt)
    game.move("party", "0803")
    game.note("It smells of stew.")
    assert f"# {heading}" in repr(game.recap())


def test_rounds_in_which_nothing_happens_are_left_out_of_the_recap():
    game = begun(encounter("Yard"))
    game.wound("Ada", effects="bleed 1")
    for _ in range(5):
        game.end_round()
    assert "Round 3" not in repr(game.recap())


def test_a_rooms_secret_stays_before_the_gm_while_the_party_talks_from_its_door():
    game = begun(guarded(neutral=True))
    game.move("party", "0703")
    roller = rm.CriticalRoller(game)
    press(roller, "situation", "Show")
    assert (game["Ada"].hex, view(roller)["situation"]["secret"]) == ("0503", "They would rather talk.")
    game.move("party", "0303")
    assert view(roller)["situation"]["headline"] == "Exploring"


@pytest.mark.parametrize("end", ["surrender", "fall"])
def test_the_partys_healer_tends_a_captive_or_a_fallen_foe_with_a_name(end):
    yard = rm.Encounter("Yard")
    yard.add([fighter("Ada"), fighter("Bo", skills={"first aid": 50})], side="party")
    yard.add(fighter("Maud"))
    game = begun(yard)
    game.wound("Maud", hits=95 * (end == "fall"), effects="bleed 2")
    if end == "surrender":
        game.surrender("Maud")
    roller = rm.CriticalRoller(game)
    press(roller, "aftermath", "First aid for Maud")
    assert view(roller)["pending"] and view(roller)["card"]["title"].startswith("Bo tends Maud's")


@pytest.mark.parametrize("system", ["rmss", "arms_law"])
def test_the_party_does_not_walk_on_while_one_of_its_fallen_bleeds(system):
    game = begun(dungeon(system))
    game.wound("Bo", hits=91, effects="bleed 1")
    start = game["Ada"].hex
    assert "Bo is down, and bleeds 1 a round" in game.move("party", "0403").outcome
    assert game["Ada"].hex == start
    game.move("party", "0403", anyway=True)
    assert game["Ada"].hex == "0403"


@pytest.mark.parametrize("system", ["rmss", "arms_law"])
def test_nor_while_one_who_stands_is_dying_though_a_cut_does_not_stop_it(system):
    game = begun(dungeon(system))
    game.wound("Bo", effects="bleed 1")
    game.move("party", "0403")
    assert game["Ada"].hex == "0403"
    game.wound("Bo", dies_in=9)
    assert "9 rounds to live" in game.move("party", "0203").outcome
    assert (game["Ada"].hex, game["Bo"].dies_in) == ("0403", 9)


def two_floors(system):
    upper, lower = (
        rm.Encounter("Upper", map=plan(), system=system),
        rm.Encounter("Lower", map=plan(), system=system),
    )
    upper.add(fighter("Ada", system), side="party", near="0203", weapon="broadsword")
    upper.add(fighter("Odo", system), near="0403", neutral=True)
    upper.stairs("0203", "Lower", arrive="0303")
    lower.add(fighter("Orc", system), near="0403")
    return upper, lower


@everywhere
def test_the_party_takes_its_orders_to_a_new_map_but_not_its_targets(system):
    upper, _lower = two_floors(system)
    game = begun(upper)
    game.declare("Ada", attack="Odo")
    game.take_stairs()
    roller = rm.CriticalRoller(game)
    roller.selected = "Ada"
    form = view(roller)["orders"]
    orders = {each["name"]: each.get("value") for each in (*form["fields"], *form["more"])}
    assert (orders["weapon"], orders["target"]) == ("broadsword", "")


def test_the_recap_button_tells_of_wherever_a_planned_encounter_led():
    upper, _lower = two_floors("rmss")
    game = rm.Game(seed=1)
    game.plan(upper)
    game.start(upper)
    game.take_stairs()
    game.note("It drips.")
    click(rm.InitiativeTracker(game), "recap")
    assert "It drips." in Path("recap-upper-to-lower.html").read_text("utf-8")


def test_the_last_critical_leaves_the_players_screen_once_time_has_passed():
    game = begun(encounter("Yard"))
    game.attack("Ada", "Orc 1", rolls=[90, 40])
    board = watch(game)
    assert json.loads(board._players)["critical"]
    game.surrender("foes")
    game.rest(hours=1)
    assert not json.loads(board._players)["critical"]


def test_a_players_request_at_a_door_lapses_when_they_walk_on():
    game = begun(dungeon())
    game.move("party", "0503")
    table = game.invite(LOOPBACK)
    ada = Phone(table.links["Ada"])
    assert ada.send("pick_lock", by="Ada") == "" and ada.own["held"]
    game.move("party", "0903")
    catch_up(table)
    assert not ada.own["held"] and "The moment for that has passed." in ada.own["news"]
