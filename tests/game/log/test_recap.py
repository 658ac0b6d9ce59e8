"""What the players' recap tells, and what it never does."""

import re
from html import unescape

import mistune
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.dungeons import begun, dungeon
from support.logs import ADA, ORC, SYSTEMS, brawl, ford, ground_of, pictures, started, words
from support.maps import divided, picture

import rmwidgets as rm

ASSASSIN = rm.Combatant("Assassin", hits=40, helm=True, attacks={"dagger": 120})


@pytest.fixture(params=["html", "md"])
def told(request, tmp_path):
    def told(game, *scene):
        game.recap(*scene).save(path := tmp_path / f"recap.{request.param}")
        return unescape(path.read_text("utf-8")).replace("\\", "")

    return told


def test_it_tells_the_rounds_in_order_with_the_best_critical_and_experience(told):
    game = started()
    game.note("Mist on the water")
    game.attack("Orc 2", "Ada", rolls=[10], mod=-99)
    game.end_round()
    critical = game.attack("Ada", "Orc 1", rolls=[95, 100]).criticals[0].text
    game.award("Ada", 350)
    text = told(game)
    order = ["Ford", "Round 1", "Mist on the water", "Orc 1 and Orc 2 appear", "Orc 2 misses Ada", "Round 2"]
    order += [
        "Ada's broadsword hits Orc 1",
        critical,
        "Orc 1 dies",
        "Blows to remember",
        critical,
        "Experience",
        "350",
    ]
    assert re.search(".*".join(map(re.escape, order)), words(text), re.DOTALL)
    assert len(pictures(text)) == 2


def test_no_secret_is_in_it(told):
    encounter = rm.Encounter("The Assassin strikes", map=rm.Map(12, 10))
    mage = rm.Combatant("Mage", level=9, hits=500, pp=50, spells={"fire ball": {"level": 8, "kind": "area"}})
    ogre = rm.Combatant("Ogre", level=37, hits=7777, at=19, db=-333, helm=True, attacks={"club": 444})
    encounter.add(mage, side="party", near="0202")
    encounter.add(ogre, near="0808", parry=39)
    encounter.add(ASSASSIN, near="0809", hidden=True)
    encounter.reserve(rm.Combatant("Latecomer", hits=9), near="0101", group="rearguard")
    game = started(encounter)
    game.add(rm.Combatant("Blunder", hits=9), near="0303")
    game.edit("Blunder", hidden=True)
    game.note("Xyzzy", secret=True)
    game.note("The assassin creeps closer")
    game.alertness("all")
    game.initiative()
    game.cast("Mage", "fire ball", "Ogre", rolls=[90, 50, 50])
    assert game["Assassin"].hits_taken > 0
    game.edit("Ogre", db=555)
    game.attack("Ogre", "Mage", rolls=[50, 10], mod=-222)
    game.wound("Assassin", hits=400, dies_in=1)
    game.edit("Mage", attacks={"club": 90})
    game.attack("Mage", "Assassin", rolls=[90], cell="-")
    game.note("Taken back")
    game.undo()
    struck = game.note("Struck out")
    game.end_round()
    game.end_round()
    game.undo(struck.entry)
    text = words(told(game))
    assert "Mage casts fire ball and hits Ogre" in text and "Ogre's club hits Mage" in text
    secrets = "assassin latecomer rearguard blunder xyzzy taken struck parry 7777 333 444 555 222 37 19 39"
    assert [
        each for each in (*secrets.split(), str(7777 - game["Ogre"].hits_taken)) if each in text.lower()
    ] == []


def test_a_foe_is_told_of_from_the_moment_that_it_shows_itself(told):
    game = started()
    game.add(ASSASSIN, near="0504", hidden=True)
    game.attack("Ada", "Orc 1", rolls=[20])
    game.end_round()
    game.attack("Assassin", "Ada", rolls=[50, 10])
    before, _, after = words(told(game)).partition("Round 2")
    assert "Assassin" not in before
    assert "Assassin appears" in after


def test_a_shot_from_the_dark_has_no_name(told):
    encounter = rm.Encounter("Cellar", map=divided())
    encounter.add(ADA, side="party", near="0503")
    encounter.add(ASSASSIN, near="0509")
    game = started(encounter)
    game.map.set(fog="sight")
    game.attack("Assassin", "Ada", rolls=[50, 10])
    text = words(told(game))
    assert "An unseen foe hits Ada" in text
    assert "Assassin" not in text and "dagger" not in text


def test_pictures_are_the_same_whatever_the_players_cannot_see(told):
    def played(*, secrets):
        game = started(ford(map=divided()))
        game.move("Ada", "0503")
        game.move("Orc 1", "0403")
        game.map.set(fog="sight")
        if secrets:
            game.add(ASSASSIN, near="0603", hidden=True)
            game.map.label("Trapdoor", "0402", secret=True)
            game.map.label("Treasury", "0507")
            game.map.paint("deep water", "0607")
            game.move("Orc 2", "0909")
        return pictures(told(game))

    assert played(secrets=True) == played(secrets=False) != []


def test_the_fog_covers_a_maps_own_picture(told, tmp_path):
    game = started(ford(map=rm.Map.load(picture(tmp_path / "cave.png", (1500, 1000), "#20c040"))))
    game.map.set(fog="painted")
    game.map.reveal("0505", "0404")
    (image,) = map(ground_of, pictures(told(game)))
    green = sum(count for count, (r, g, _) in image.getcolors(10**6) if g > r + 80)
    assert 0 < green < image.width * image.height / 20


def test_one_scene_of_several(told):
    game = started()
    game.note("First")
    game.start(ford("Camp"))
    game.note("Second")
    assert ["First" in told(game, "camp"), "Second" in told(game, "camp"), "First" in told(game)] == [0, 1, 1]
    assert "nothing to tell" in told(rm.Game())
    assert repr(game.recap(title="Week one")).startswith("# Week one")


def test_one_who_never_showed_is_not_named_in_a_later_scene(told):
    game = started()
    game.add(ASSASSIN, hidden=True)
    game.start(ford("Camp"))
    game.note("The Assassin follows them")
    assert "Assassin" not in words(told(game))


def test_a_critical_without_words_is_remembered_by_its_deed(told):
    game = brawl("runequest", rounds=0)
    game.attack("Ada", "Raider 1", rolls=[1], location="left leg", defense="none")
    text = words(told(game)).partition("Blows to remember")[2]
    assert re.search(r"hits Raider 1 for \d+ in the left leg. A critical!", text)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fight_played_at_the_roller_is_told_and_counted(system, told):
    game = brawl(system, rounds=0)
    game.remove("Spy")
    for _ in range(60):
        game.answer()
    attacks = game.log.to_pandas().weapon.count()
    assert game.log.summary().attacks.sum() == attacks > 0
    story = words(told(game)).partition("Blows to remember")[0]
    hits = game.log.to_pandas().query("weapon.notna() and hits > 0")
    assert len(re.findall(r"hits (?:Ada|Bors|Raider)", story)) == len(hits) > 0


def test_a_rounds_misses_and_arrivals_are_a_sentence_each(told):
    game = started()
    game.add(ORC * 3)
    for name in ("Orc 3", "Orc 1", "Orc 2", "Orc 5"):
        game.attack(name, "Ada", rolls=[10], mod=-99)
    text = re.sub(r"<[^>]*>|\*", "", words(told(game)))
    assert "Orc 1–5 appear. Orc 1–3 and Orc 5 attack in vain." in text


def test_rooms_have_headings_that_do_not_give_away_their_names(told):
    crypt = dungeon()
    crypt.room("Mimic's larder", "0803", text="A chest.")
    crypt.room("False tomb", "1303")
    game = begun(crypt)
    game.move("party", "0803")
    game.show("chest")
    game.move("party", "1303")
    game.search()
    game.note("Dust.")
    text = words(told(game))
    assert re.search(r"The first room.*A chest.*The second room.*Dust", text, re.DOTALL)
    assert not any(each in text for each in ("Mimic", "tomb", "Round"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_system_is_told(system, told):
    text = words(told(brawl(system)))
    assert re.search(r"Ada's broadsword hits Raider 1 for \d+", text)
    assert "Spy" not in text


MARKUP = [
    *"\\`*_[]()<>#!|~$&-+=:. \n",
    "1.",
    "    ",
    "<b>",
    "&amp;",
    "http://a.b",
    "www.a.b",
    "a@b.c",
    "word",
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(MARKUP), min_size=1, max_size=8).map("".join).filter(str.strip))
def test_what_the_gm_typed_stays_text(typed):
    game = rm.Game(seed=1)
    game.note(typed)
    game.add(rm.Combatant(f"{typed}!", hits=9), side="party")
    game.add(ORC)
    game.wound(f"{typed}!", hits=1)
    recap = game.recap(title=typed)
    read = mistune.create_markdown(escape=False, plugins=["table", "strikethrough", "url", "math"])
    for html in (read(repr(recap)), recap._repr_html_()):
        assert set(re.findall(r"<(\w+)", html)) <= {
            "h1",
            "h3",
            "p",
            "em",
            "strong",
            "ul",
            "li",
            "div",
            "span",
        }
        shown = "".join(unescape(re.sub("<[^>]*>", "", html)).split())
        assert shown.count("".join(typed.split())) >= 4


def test_the_notes_of_prep_are_told_only_if_the_gm_says(told):
    encounter = ford()
    encounter.note("Snowmelt roars", secret=False)
    encounter.note("Ferryman bribed")
    text = told(started(encounter))
    assert "Snowmelt roars" in text and "bribed" not in text


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("Ghoul", "A ghoul waits"),
        ("Ghoul", "Ghouls nest here"),
        ("Wolf", "Wolves howl"),
        ("Bowman", "Bowmen lurk"),
    ],
)
def test_a_kind_of_foe_that_was_never_seen_is_not_spoken_of(told, name, note):
    encounter = ford(f"The {name}'s den")
    encounter.add(rm.Combatant(name, hits=9) * 2, hidden=True)
    encounter.add(ORC * 1, hidden=True)
    game = started(encounter)
    assert name in game.note(note).rulings[0]
    assert not game.note("Orcs stink").rulings
    text = words(told(game))
    assert "Orcs stink" in text and note not in text and name not in text


def test_a_journey_is_told_though_a_foe_bleeds_to_death_and_a_refused_rest_is_not(told):
    game = started()
    game.wound("Orc 1", bleed=3)
    game.wound("Ada", bleed=1)
    game.rest()
    game.heal("Ada", bleed=1)
    journey = game.travel(days=2)
    text = told(game)
    assert journey.outcome == "40 miles in 2 days, Orc 1 dies"
    assert "40 miles in 2 days." in text and text.count("Orc 1 dies") == 1 and "not begun" not in text


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_hidden_foe_whom_the_party_hits_is_found(system, told):
    game = brawl(system, rounds=0)
    game.attack("Ada", "Spy", rolls=[70], **{"defense": "none"} if system == "runequest" else {})
    assert not game["Spy"].hidden and "hits Spy" in told(game)
