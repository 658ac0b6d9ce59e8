import shutil
from pathlib import Path

import pytest
from support import FIXTURES
from support.games import reopened
from support.rmss import example, net
from support.runequest import duel, hero, hit

import rmwidgets as rm
from rmwidgets import runequest

FIXTURE = FIXTURES / "characters" / "runequest-1.toml"
SCORES = {"STR": 11, "CON": 12, "SIZ": 13, "INT": 14, "POW": 15, "DEX": 16, "APP": 17, "CHA": 19}


@pytest.mark.parametrize(
    ("total", "value"),
    [
        *{"agility": 4, "communication": 20, "knowledge": 8, "magic": 10, "manipulation": 9}.items(),
        *{"perception": 6, "reasoning": 8, "hits": 13, "MP": 15, "MV": 6, "lift": 11}.items(),
        *{"bound spirits": 10, "DEX SR": 2, "melee SR": 4, "POW": 15}.items(),
    ],
)
def test_totals(total, value):
    assert hero(**SCORES)[total] == value


@pytest.mark.parametrize(
    ("intelligence", "base", "chance"), [(18, 0, 0), (18, 5, 10), (18, 30, 46), (3, 5, 0), (3, 30, 16)]
)
def test_a_modifier_at_most_doubles_a_base(intelligence, base, chance):
    assert hero(INT=intelligence, skills={"evaluate": base})["evaluate"] == chance


def test_everything_follows_from_a_characteristic():
    game = duel(hero(attacks={"broadsword": 40}, gear={"pack": 9.5, "rope": 3}))
    game.edit("Ann", DEX=16)
    assert [(each.label, each.value) for each in hit(game).modifiers] == [
        ("broadsword", 40),
        ("manipulation", 6),
        ("ENC", -3),
    ]
    assert (game["Ann"].strike_rank, game.character("Ann")["dodge"]) == (6, 13)


def test_rolling_characteristics():
    ann = hero(species="Dwarf")
    ann.roll_stats(rolls=[20, 4, 7, 8, 9, 10, 11, 12])
    assert [ann[each] for each in SCORES] == [20, 16, 7, 14, 9, 10, 11, 12]
    assert ann.original["strength"] == 20


def test_limits_are_warnings():
    assert hero(STR=21, INT=40, CHA=9, spirits=5).warnings == ()
    assert len(hero(STR=22, CHA=8, spirits=5).warnings) == 2
    assert (
        hero(CHA=8, spirits=5, shaman=True, species="giant", dice={"strength": "9d6"}, STR=60).warnings == ()
    )
    with pytest.raises(rm.RulesError, match="Did you mean 'dwarf'"):
        hero(species="dwarv")


def test_success_earns_one_check_and_the_roll_erases_it():
    game = duel(hero(attacks={"broadsword": 40}, skills={"world lore": 50}))
    game.attack("Ann", "Troll", rolls=[90])
    game.maneuver("Ann", "world lore", rolls=[20])
    game.maneuver("Ann", "jump", rolls=[20], check=False)
    ann = game.character("Ann")
    assert ann.checks == []
    hit(game, 1, 1), hit(game, 1, 1), game.maneuver("Ann", "climb", rolls=[20])
    assert ann.checks == ["broadsword", "climb"]
    assert ann.improve("checks", rolls=[60, 4, 61]).outcome == "broadsword 40 → 43; climb stays 40"
    assert (ann.checks, ann["broadsword"], ann["broadsword parry"]) == ([], 43, 40)
    assert ann.improve("climb", rolls=[99]).rulings == ("Ann has no check in climb.",)


@example("runequest.gain-floor")
def test_the_chance_of_a_gain_is_at_least_the_modifier():
    ann = hero(STR=15, DEX=16, skills={"jump": 92}, checks=["jump"])
    assert (ann["agility"], runequest.gain_chance(92, modifier=11)) == (11, 11)
    assert ann.improve("jump", rolls=[12]).passed == ()
    assert net(result := ann.improve("jump", rolls=[11, 1])) == 11
    assert result.outcome == "jump 92 → 93"


@pytest.mark.parametrize(
    ("difficulty", "category", "gains"),
    [
        ("easy", "agility", [1, 3]),
        ("medium", "agility", [1, 2]),
        ("hard", "agility", [1, 1]),
        ("easy", "knowledge", [1, 3]),
        ("medium", "knowledge", [0, 2]),
        ("hard", "magic", [0, 1]),
    ],
)
def test_gains(difficulty, category, gains):
    for die, gain in zip((1, 3), gains, strict=True):
        game = duel(
            hero(skills={"knack": {"skill": 30, "category": category, "difficulty": difficulty}}),
            insight=True,
        )
        game.maneuver("Ann", "knack", rolls=[20])
        result = game.character("Ann").improve("knack", rolls=[1, die])
        assert (result.outcome, result.rulings) == (f"knack 30 → {30 + gain}", ())


@pytest.mark.parametrize(("by", "hours"), [("training", 34), ("practice", 68), ("research", 136)])
def test_study(by, hours):
    ann = hero(INT=12, skills={"world lore": 30})
    assert ann.improve("world lore", by=by, hours=hours - 1).outcome == "world lore: 1 h to go"
    assert ann.improve("world lore", by=by, hours=1, rolls=[70, 6]).outcome == "world lore 30 → 35"
    assert ann.hours == {}


def test_a_skill_at_zero_takes_fifty_hours_and_a_teacher():
    assert hero().improve("physician", by="training", hours=20).outcome == "physician: 30 h to go"
    assert hero().improve("physician", by="practice").rulings == (
        "physician is at 0, so it takes a teacher.",
    )


def test_training_a_characteristic_stops_at_its_limit():
    ann = hero(STR=12, CON=9, SIZ=13, DEX=20)
    assert ann.improve("STR", by="training", rolls=[3]).outcome == "STR 12 → 13"
    assert ann.improve("DEX", by="training", rolls=[3]).outcome == "DEX 20 → 21"
    assert ann.improve("STR", by="training", rolls=[3]).rulings == ("Ann's STR cannot be trained past 13.",)
    assert ann.improve("CON", by="training", hours=25).outcome == "CON: 200 h to go"
    for each in ("SIZ", "INT", "POW", "CHA"):
        assert ann.improve(each, by="training", rolls=[1]).rulings == (f"{each} cannot be trained.",)


def test_magic_and_deeds():
    ann = hero()
    assert ann.improve("INT", by="magic", points=30).rulings == ()
    assert ann.improve("STR", by="magic", points=10).rulings == ()
    assert ann.improve("STR", by="magic", points=1).rulings == ("STR 21 is more than twice the original 10.",)
    assert ann.improve("CHA", by="deeds", points=-2).outcome == "CHA 10 → 8"
    assert ann.improve("CHA", by="magic", points=1).rulings


def test_pow_gain_rolls():
    ann = hero(POW=15, power_rolls=2)
    assert ann.improve("checks", rolls=[30, 2, 21]).outcome == "POW 15 → 17; POW stays 17"
    assert ann.improve("POW", rolls=[99]).rulings == ("Ann has earned no POW gain roll.",)


def test_an_npc_is_whole_and_repeatable():
    make = [
        rm.Character.npc("Guard", system="runequest", species="troll", skill=70, seed=n) for n in (1, 1, 2)
    ]
    assert repr(make[0]) == repr(make[1]) != repr(make[2])
    assert (make[0].warnings, make[0].attacks) == ((), {"broadsword": 70})


def test_a_version_1_file_loads_whole_and_saves_as_it_was(tmp_path):
    file = Path(shutil.copy(FIXTURE, tmp_path))
    yrsa = rm.Character.load(file)
    totals = ("hits", "broadsword", "sling", "target shield parry", "dodge", "net making", "ENC")
    assert [yrsa[each] for each in totals] == [13, 62, 37, 49, 25, 37, 9]
    assert (yrsa.checks, yrsa.hours, yrsa.power_rolls, yrsa.warnings) == (["climb"], {"swim": 6}, 1, ())
    yrsa.save()
    assert file.read_text(encoding="utf-8") == FIXTURE.read_text(encoding="utf-8")


def test_checks_outlast_the_game_and_reach_the_file(tmp_path):
    game = rm.Game(tmp_path / "game", system="runequest")
    game.add(hero(), side="party")
    game.maneuver("Ann", "climb", rolls=[20])
    game = reopened(game, tmp_path / "game")
    game.character("Ann").save(tmp_path / "ann.toml")
    game.close()
    assert rm.Character.load(tmp_path / "ann.toml").checks == ["climb"]


def forms(sections):
    for section in sections:
        yield from (*section.actions, *(form for item in section.items for form in item.forms))
        yield from filter(None, [section.form])


@pytest.mark.parametrize("page", ["Combat", "Character", "Skills", "Gear", "Improve", "stat line", "actions"])
def test_every_button_and_field_sends_what_its_action_takes(page):
    game = rm.Game(system="runequest", seed=1)
    game.add(rm.Character.load(FIXTURE), side="party")
    game.add(rm.Combatant("Troll", system="runequest", armor=2, attacks={"claw": 40}, skills={"scan": 30}))
    engine = game._engine
    rules, state = engine.rules, engine.state.draft()
    pages = {each.title: each.sections for each in rules.characters.pages}
    if page == "actions":
        found = [rules.orders(state, "Yrsa"), *rules.options(state, "Yrsa", "Troll")]
    else:
        found = list(
            forms(
                pages.get(page, rules.sheet)(
                    state, game.tables._library, "Yrsa" if page in pages else "Troll"
                )
            )
        )
    typed = {"skill": "climb", "what": "climb", "name": "prone", "days": 1, "target": "Troll", "item": "rope"}
    assert found
    for form in found:
        fields = [each for each in (*form.fields, *form.more) if each.kind != "shown"]
        values = {each.name: each.value or typed.get(each.name, each.value) for each in fields}
        values = {name: value for name, value in values.items() if value not in ("", None)}
        assert (
            game._do(form.do, **form.args, **{form.into: values} if form.into else values).status == "applied"
        )
        game.undo()


def test_adding_to_the_lists():
    game = duel(hero())
    for who in game:
        game._do("enter", name=who, under="attacks", entry={"name": "heavy mace", "skill": None})
        game._do("enter", name=who, under="spells", entry={"name": "mend", "healing": "2"})
        game.edit(who, **{"armor.head": "plate"})
    game._do("enter", name="Ann", under="gear", entry={"name": "lamp", "enc": "0.5"})
    for each in ("Swim", "pow"):
        game._do("enter", name="Ann", under="checks", entry={"name": each})
    ann = game.character("Ann")
    assert (ann.checks, ann.power_rolls) == (["swim"], 1)
    assert (ann.attacks, ann.gear, ann.armor["head"]) == ({"heavy mace": 15}, {"lamp": 0.5}, "plate")
    game.wound("Troll", hits=3)
    assert game.cast("Troll", "mend", rolls=[20]).outcome == "2 healed"
