"""Playing from a seat, with the GM in charge."""

import pytest
from support import FIXTURES
from support.campaign import SYSTEMS, click, fighter, view
from support.games import state
from support.maps import divided
from support.seats import LOOPBACK, Phone, catch_up, seated

import rmwidgets as rm

everywhere = pytest.mark.parametrize("system", SYSTEMS)
ADA_FIRST = {"Ada": 20, "Bo": 16, "Cy": 12, "Orc 1": 4, "Orc 2": 2}


def last(game):
    return game._engine.history.recent(1)[0]


def notes(game):
    return [line.text for line in last(game).card.lines if line.kind == "note"]


def under_way(**options):
    game, table, *phones = seated(**options)
    for each in phones:
        each.send("declare", who=each.name, target="Orc 1")
    game.initiative(rolls=ADA_FIRST)
    return game, table, *phones


def test_all_declare_and_roll_initiative_at_once_in_any_order():
    game, _, ada, bo, cy = seated()
    keys = ada.ask["key"], bo.ask["key"]
    assert (ada.ask["title"], ada.ask["dice"]) == ("Initiative for round 1", "2d10")
    assert cy.answer(17) == bo.send("declare", who="Bo", target="Orc 2", parry=20) == ""
    assert (cy.ask, ada.ask["key"], bo.ask["key"]) == (None, *keys)
    assert bo.answer(21) == "'21' is not a roll of 2d10, which gives 2 to 20."
    bo.answer(5)
    ada.answer()
    assert [last(game).answers[f"initiative {name}"] for name in ("Bo", "Cy")] == [[5], [17]]
    assert ada.own["news"] == f"You rolled {last(game).answers['initiative Ada'][0]}."
    assert notes(game) == ["Dice typed by Bo, Cy. Rolled at a tap for Ada."]


def test_a_player_who_has_left_holds_nobody_up():
    game, _, ada, bo, cy = seated()
    cy.answer(17)
    key = ada.ask["key"]
    click(rm.CriticalRoller(game), "answer", ["3"])
    assert ada.post(do="answer", name="Ada", ask=key, typed="20")["error"] == "That question has passed."
    bo.socket.close()
    game.next()
    assert [last(game).answers[f"initiative {name}"] for name in ("Ada", "Cy")] == [[3], [17]]


def test_an_attack_asks_for_each_die_and_its_critical_waits_for_the_gm():
    game, table, ada, bo, _ = under_way()
    assert (ada.ask["title"], ada.ask["label"], bo.ask) == ("Ada → Orc 1, broadsword", "Attack roll", None)
    ada.answer(97)
    assert ada.ask["label"] == "97, roll again"
    ada.answer(41)
    ada.answer(30)
    roller = rm.CriticalRoller(game)
    assert (ada.ask, view(roller)["question"]["kind"], game["Orc 1"].hits_taken) == (None, "review", 0)
    assert ada.own["news"] == "You rolled 30. Now it is with the GM."
    assert ada.send("attack", attacker="Ada", target="Orc 1") == "What you last did is not finished yet."
    bo.send("attack", attacker="Bo", target="Orc 1")
    with pytest.raises(rm.RulesError, match="Finish what is waiting"):
        table.allow("Bo")
    bo.send("withdraw")
    click(roller, "answer")
    assert game["Orc 1"].hits_taken > 0
    assert notes(game)[-1] == "Sent by Ada. Dice typed by Ada."
    assert game.log.to_pandas().iloc[-1][["sender", "typed_by"]].tolist() == ["Ada", "Ada"]
    assert bo.sync().state["log"][0]["text"].startswith("Ada's broadsword hits Orc 1")
    game.amend(last(game).number, rolls=[10, 10])
    assert notes(game)[-1] == "Sent by Ada."
    game.undo()
    game.undo()
    assert ada.ask["label"] == "Attack roll"


def test_a_message_sent_twice_counts_once_even_across_a_restart(folder):
    game, _, ada, *_ = under_way(path=folder)
    roll = dict(id="once", do="answer", name="Ada", ask=ada.ask["key"], typed="97")
    assert "error" not in ada.post(**roll) | ada.post(**roll)
    before = state(game)
    game.close()
    game = rm.Game(folder)
    ada = Phone(game.invite(LOOPBACK).links["Ada"])
    assert "error" not in ada.post(**roll)
    assert ada.post(**roll | {"id": "again"})["error"] == "That question has passed."
    assert (state(game), ada.ask["label"]) == (before, "97, roll again")


def test_what_is_out_of_turn_waits_for_the_turn():
    game, table, ada, bo, _ = under_way()
    assert bo.send("move", name="Bo", to=[4, 4]) == ""
    assert (bo.own["held"], table.requests["Bo"].endswith("It is not Bo's turn.")) == (
        "Move waits for your turn, or for the GM.",
        True,
    )
    assert bo.send("next") == "" and "Pass" in [each["title"] for each in ada.own["actions"]]
    bo.send("move", name="Bo", to=[4, 4])
    ada.send("next")
    catch_up(table)
    assert (game["Bo"].hex, table.requests, bo.own["held"]) == ("0404", {}, "")
    ada.send("attack", attacker="Ada", target="Orc 2")
    game.end_round()
    catch_up(table)
    assert (table.requests, ada.own["news"]) == ({}, "Attack, Orc 2. The moment for that has passed.")


def test_a_ruling_goes_to_the_gm_who_allows_or_refuses_it():
    game, table, ada, *_ = under_way()
    start = game["Ada"].hex
    ada.send("attack", attacker="Ada", target="Bo")
    table.refuse("Ada")
    assert (ada.own["news"], game.waiting) == ("Attack, Bo. The GM says no.", None)
    ada.send("maneuver", who="Ada", skill="<b>leap</b>")
    ada.send("withdraw")
    assert table.requests == {}
    ada.send("attack", attacker="Ada", target="Bo")
    assert table.requests["Ada"].startswith("Ada → Bo, broadsword. ")
    table.allow("ada")
    assert (ada.ask["label"], game["Ada"].hex) == ("Attack roll", start)


def test_a_roll_made_while_a_hidden_foe_acts_is_kept_until_its_turn():
    game, table, ada, *_ = seated()
    game.add(fighter("Assassin"), hidden=True, near="0101")
    game.declare("Ada", attack="Orc 1")
    game.initiative(rolls=ADA_FIRST | {"Ada": 18, "Assassin": 20})
    assert ada.answer(12) == ""
    assert (ada.ask, game.waiting, table.requests) == (None, None, {})
    game.next()
    catch_up(table)
    assert (ada.own["news"], game.waiting) == ("You rolled 12.", "C puncture critical")
    assert "Assassin" not in ada.everything


def test_a_roll_that_a_secret_makes_a_ruling_goes_to_the_gm_with_its_dice():
    game, table, ada, *_ = under_way()
    game.effect("Ada", "disarmed", secret=True)
    assert ada.answer(12) == ""
    assert "disarmed" in table.requests["Ada"] and "disarmed" not in ada.everything
    table.allow("Ada")
    assert ada.own["news"] == "You rolled 12."


@everywhere
def test_the_gm_whispers_to_one_and_asks_any_for_a_roll(system):
    game, _, ada, bo, cy = seated(system)
    game.whisper("Bo", "The ring grows warm.")
    assert bo.own["whispers"] == ["The ring grows warm."]
    assert "ring grows" not in ada.everything + repr(game.recap())
    assert game.ask(["Ada", "Cy"], "3d6").status == "waiting"
    assert (cy.ask["title"], cy.ask["dice"], bo.ask) == ("The GM asks for 3d6", "3d6", None)
    cy.answer(11), ada.answer(7)
    assert last(game).card.outcome == "Ada 7, Cy 11"
    game.ask("party", "listen")
    for each in (cy, bo, ada):
        assert each.answer(50) == ""
    assert (last(game).card.withheld, game.waiting, len(ada.sync().state["log"])) == (True, None, 1)


def test_a_secret_roll_is_not_put_to_the_seat():
    game, _, ada, *_ = seated()
    before = ada.ask
    click(rm.CriticalRoller(game), "maneuver", who="Ada", skill="alertness")
    assert game.waiting and ada.ask == before


def test_a_player_chooses_and_rolls_a_defense():
    game, _, ada, *_ = seated("runequest", party=[fighter("Ada", "runequest", skills={"dodge": 40})])
    click(rm.CriticalRoller(game), "attack", ["50"], attacker="Orc 1", target="Ada")
    assert (ada.ask["title"], ada.ask["kind"]) == ("Orc 1 attacks", "choice")
    assert ada.answer("fly") == "That is not one of the choices."
    ada.answer("dodge"), ada.answer(30)
    assert (game["Ada"].hits_taken, last(game).card.facts.miss) == (0, "dodged")


def test_a_player_casts_uses_things_and_spends_points_within_the_rules():
    hale = rm.Character.npc("Hale", profession="magician", level=3, seed=1)
    game, table, me = seated(party=[hale])
    game.remove("foes")
    assert me.send("cast", caster="Hale", spell="Wish") == "Hale has no such spell."
    game.find("Hale", "torch")
    assert me.send("use", name="Hale", item="torch") == ""
    assert me.sync().state["log"][0]["text"] == "Hale uses torch."
    assert me.send("level_up", name="Hale") == "Hale's level: already 3, 10,000 XP short of the next."
    game.award("Hale", 10_000)
    me.send("level_up", name="Hale")
    while game.waiting:
        me.answer()
    plus = next(item for item in me.sheet("Develop")["Level 4"]["items"] if item["label"] == "climbing")[
        "forms"
    ][-1]
    assert me.send(plus["do"], **plus["args"]) == ""
    assert (table.requests, last(game).card.title) == ({}, "Hale, level 4")
    for cheat in ({"stage": "given"}, {"by": -1}, {"by": 30}):
        before = state(game)
        me.send("buy", **plus["args"] | cheat)
        assert (state(game), list(table.requests)) == (before, ["Hale"])
    for skill in [item["label"] for item in me.state["sheet"][1]["items"]][:40]:
        me.send("buy", name="Hale", skill=skill)
    assert game.character("Hale").warnings == ()
    assert table.requests["Hale"].startswith("Hale: A rank, ")
    assert "over" in me.own["held"] and "taken back" in me.own["news"]
    cast = next(item for item in me.sheet("Combat")["Spells"]["items"] if len(item["forms"]) == 1)["forms"][0]
    me.send("cast", **cast["args"])
    assert me.ask or last(game).card.facts.spell


@everywhere
def test_a_list_of_spells_says_what_each_costs(system):
    if system == "runequest":
        spells, costs = {"Spark": {"points": 2}}, {"Spark": "2 MP"}
    else:
        spells = {"Spark": {"level": 1}, "Storm": {"level": 9}}
        costs = {"Spark": "1 PP", "Storm": "9 PP, above own level"}
    _, _, me = seated(system=system, party=[fighter("Hale", system, spells=spells)])
    spell = next(form for form in me.sync().own["actions"] if form["do"] == "cast")["fields"][0]
    assert dict(zip(spell["options"], spell["notes"], strict=True)) == costs


def test_exploring_a_player_walks_and_opens_only_what_is_at_hand():
    sheet = divided()
    sheet.room("Crypt", "0209")
    cellar = rm.Encounter("Cellar", map=sheet)
    cellar.add(fighter("Ada"), side="party", near="1003")
    game = rm.Game(seed=1)
    game.start(cellar)
    table = game.invite(LOOPBACK)
    ada = Phone(table.links["Ada"])
    door = next(iter(ada.state["ground"]["doors"]))
    assert ada.send("move", name="Ada", to=[2, 9]) == "You have not seen that place."
    assert ada.send("swing", by="Ada", door=door) == "Go up to the door first."
    assert ada.send("move", name="Ada", to=[5, 5]) == ada.send("swing", by="Ada", door=door) == ""
    assert (game["Ada"].hex, last(game).card.title, table.requests) == ("0505", "Ada opens a door", {})
    click(rm.HexMap(game), "set_door", door=next(iter(game.map._plan.doors)), open=False, locked=True)
    assert ada.send("swing", by="Ada", door=door) == "It is locked."
    pick = next(each for each in ada.own["actions"] if each["title"] == "Pick the lock")
    ada.send(pick["do"], **pick["args"])
    table.allow("Ada")
    assert "picks a lock" in game._engine.snapshot().prompt.card.title + last(game).card.title


@pytest.mark.parametrize("seed", range(3))
def test_a_round_of_the_ambush_costs_the_gm_at_most_35_inputs(seed):
    from browser.test_evening import PREP

    exec(
        PREP.replace("MAP", repr(str(FIXTURES / "maps" / "ford.rmmap"))).replace(", hidden=True", ""),
        made := {},
    )
    game = rm.Game(seed=seed)
    game.start(made["ford"])
    table, roller = game.invite(LOOPBACK), rm.CriticalRoller(game)
    phones, inputs = [Phone(link) for link in table.links.values()], [0, 0, 0]
    while game.round <= 3:
        if asked := [each for each in phones if each.ask]:
            assert asked[-1].answer() == ""
        else:
            inputs[game.round - 1] += 1
            click(roller, "answer")
    assert len(phones) == 5 and max(inputs) <= 35, inputs
