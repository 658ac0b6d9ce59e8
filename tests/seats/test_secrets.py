"""What a seat is not told about its own character, and its pictures."""

import io

import pytest
from PIL import Image
from support.campaign import SYSTEMS, click, fighter, view
from support.seats import LOOPBACK, Phone, seated

import rmwidgets as rm


def everything(phone):
    for page in phone.own["pages"]:
        phone.sheet(page)
    return phone.everything.lower()


def character(system):
    if system == "arms_law":
        return fighter("Ada", system)
    return rm.Character.npc(
        "Ada", system=system, seed=1, **{"profession": "fighter"} if system == "rmss" else {}
    )


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_unidentified_thing_is_known_and_used_by_its_looks(system):
    game, _, ada = seated(system, party=[character(system)])
    game.remove("foes")
    game.find("Ada", "Dragonblood", looks="a red vial", effects="heal 7", curse="db -13")
    game.find("Ada", "Doomring", looks="a dull band", effects="db +17 while carried")
    wand, spell = rm.items().query("kind == 'wand'").iloc[0][["name", "spell"]]
    game.find("Ada", wand, looks="a stick")
    game.effect("Ada", "Wasting hex", secret=True)
    told = everything(ada)
    assert "a red vial" in told
    ada.send("use", name="Ada", item="a dull band")
    assert ada.send("use", name="Ada", item="a red vial") == ""
    assert "Ada uses a red vial." in ada.everything
    assert not [
        each
        for each in ("dragonblood", "doomring", "curse", "wasting", wand, spell)
        if each.lower() in everything(ada)
    ]


def test_a_target_who_has_gone_out_of_sight_is_not_named():
    game, _, ada, *_ = seated()
    game.add(fighter("Assassin"), hidden=True, near="0404")
    game.declare("Ada", attack="Assassin")
    game.initiative(rolls={"Ada": 20, "Bo": 2, "Cy": 3, "Orc 1": 4, "Orc 2": 5, "Assassin": 6})
    assert "assassin" not in everything(ada)


def test_a_resistance_roll_does_not_give_away_a_foes_spell_or_level():
    game, _, ada, *_ = seated()
    game.add(
        fighter("Witch", level=19, pp=20, spells={"Dread Slumber": {"level": 1, "kind": "basic"}}),
        near="0704",
    )
    click(rm.CriticalRoller(game), "cast", ["50"], caster="Witch", spell="Dread Slumber", target="Ada")
    assert (ada.ask["title"], ada.ask["label"]) == ("Witch acts", "Resistance roll for Ada")
    assert "slumber" not in everything(ada)


def test_a_seat_is_sent_the_maps_picture_only_as_far_as_it_was_seen_and_nothing_behind_the_curtain():
    Image.new("RGB", (600, 400), "white").save("white.png")
    sheet = rm.Map.load("white.png")
    sheet.set(hex_pixels=40, fog="sight", sight=2)
    cellar = rm.Encounter("Cellar", map=sheet)
    cellar.add(fighter("Ada"), side="party", near="0202")
    game = rm.Game()
    game.start(cellar)
    ada = Phone(game.invite(LOOPBACK).links["Ada"])
    (sent,) = [each for each in ada.frames if isinstance(each, bytes)]
    image = Image.open(io.BytesIO(sent[1:])).convert("L")
    assert (image.getpixel((60, 60)), image.getpixel((550, 350))) == (255, 0)
    game.curtain()
    game.show_picture("white.png")
    assert [each for each in ada.sync().frames if isinstance(each, bytes)][1:] == [b"m"]
    assert (ada.state["log"], ada.state["party"]["pieces"], ada.ask) == ([], [], None)


SPELLS = {
    "ball": {"kind": "area", "table": "fire ball", "ob": 60, "radius": 20},
    "wave": {"kind": "basic", "around": 30, "effects": "1d10 hits; critical A heat", "ob": 90},
}


@pytest.mark.parametrize("spell", SPELLS)
@pytest.mark.parametrize("system", ["rmss", "arms_law"])
def test_a_spell_that_catches_a_hidden_foe_asks_and_tells_the_players_the_same(system, spell):
    def cast(lurker):
        mage = fighter("Ada", system, level=20, pp=50, spells={"Burst": {"level": 1, **SPELLS[spell]}})
        field = rm.Encounter("Field")
        field.add(mage, side="party", near="0205")
        field.add(fighter("Orc", system, hits=900), near="1205")
        if lurker:
            field.add(fighter("Lurker", system, hits=900), near="1305", hidden=True)
        game = rm.Game(system=system, seed=1)
        game.start(field)
        ada, roller, asked = Phone(game.invite(LOOPBACK).links["Ada"]), rm.CriticalRoller(game), []
        news = {True}
        click(roller, "cast", caster="Ada", spell="Burst", target="Orc")
        while game.waiting:
            if ask := ada.ask:
                asked.append((ask["title"], ask["label"]))
                assert ada.answer(90 if "Attack" in ask["label"] else 7) == ""
            else:
                news.add(ada.own["news"].endswith("Now it is with the GM."))
                click(roller, "answer", ["6"] * (view(roller)["question"]["kind"] == "roll"))
        assert news == {True}
        assert not lurker or game["Lurker"].hits_taken
        return asked, ada.sync().state["log"], ada.state["party"]["critical"]

    asked, _, critical = alone = cast(lurker=False)
    assert len(asked) > 1 and critical
    assert cast(lurker=True) == alone
