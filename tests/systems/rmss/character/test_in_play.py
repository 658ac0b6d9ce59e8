"""A character in a game, and the clicks of its sheet's pages."""

import pytest
from support.characters import STATS, click, page, plain, press, row

import rmwidgets as rm
from rmwidgets._core.modifiers import total


@pytest.fixture
def wren():
    return plain(race="High Men", stats={"Ag": 90}, ranks={"given": {"climbing": 5}}, gear=["broadsword"])


@pytest.fixture
def table(wren):
    game = rm.Game(seed=1)
    game.add(wren, side="party")
    game.add(rm.Combatant("Orc", hits=60, attacks={"scimitar": 60}), side="raiders")
    return game


@pytest.mark.parametrize(
    ("skill", "moving"),
    [("Climbing", True), ("skiing", True), ("observation", False), ("riding (mules)", False)],
)
def test_a_maneuver_uses_the_skill_ranked_or_not(table, wren, skill, moving):
    table.edit("Wren", at=9)
    line = table.character("Wren").skills
    result = table.maneuver("Wren", skill, rolls=[70])
    assert result.modifiers[0].value == wren[skill]
    assert ("armor and load" in [each.label for each in result.modifiers]) == moving
    assert table.character("Wren").skills == line


def test_a_stat_line_beside_a_character_rolls_as_before(table, wren):
    assert table.maneuver(["Wren", "Orc"], "cooking", rolls=[70, 70]).totals == {
        "Wren": 70 + wren["cooking"],
        "Orc": 70,
    }


def test_unranked_defenses_and_senses_do_not_hinder_a_fight(table):
    assert {"adrenal defense", "situational awareness"}.isdisjoint(table.character("Wren").skills)


def test_changes_in_play_are_undone_and_saved(tmp_path, wren):
    game = rm.Game(tmp_path / "game")
    game.add(wren, side="party")
    c = game.character("Wren")
    c.develop({"body development": 1})
    assert (c.hits, wren.hits) == (wren.hits + 7, wren["hits"])
    c.drop("broadsword")
    assert c.attacks == {}
    game.undo()
    game.close()
    again = rm.Game(tmp_path / "game").character("Wren")
    assert (again.hits, again.attacks) == (wren.hits + 7, wren.attacks)


def test_the_combat_page_rolls_and_explains(table):
    c = table.character("Wren")
    table.edit("Wren", **{"attacks.broadsword": 77})
    attack = row(page(c, "Combat")["Attacks"], "broadsword")
    assert (attack.value, attack.terms[-1].label) == ("+77", "GM")
    assert press(c, attack.forms, "Roll", [10]).modifiers[0].value == 77
    assert press(c, row(page(c, "Combat")["Resistances"], "poison").forms, "Roll").status == "waiting"
    assert "resisting level 4 poison" in repr(table.answer(4))


def test_wounds_show_on_the_body(table):
    table.edit("Wren", at=14)
    table.critical("slash", "C", target="Wren", rolls=[80])
    body = page(table.character("Wren"), "Combat")["Wounds"].body
    (hurt,) = (limb for limb in body if limb.harm != "whole")
    assert hurt.text
    assert [limb.armor for limb in body] == ["", "AT 14", "AT 14", *["greaves"] * 4]


def test_the_skills_page_has_every_skill_and_shows_the_ranked(wren):
    skills = page(wren, "Skills")["Skills"]
    assert (row(skills, "climbing").minor, row(skills, "skiing").minor) == (False, True)
    assert all(int(item.value) == total(item.terms) == wren[item.label] for item in skills.items)
    assert press(wren, row(skills, "skiing").forms, "Roll", [50]).total == 50 + wren["skiing"]
    click(wren, skills.add, name="whittling", value=12)
    assert row(page(wren, "Skills")["Skills"], "whittling").value == "+12"


def test_the_gear_page(wren):
    click(wren, page(wren, "Gear")["Armor"].form, at="17", shield="normal")
    click(wren, page(wren, "Gear")["Gear"].add, item="anvil", weight="60.5", count=2)
    assert (wren.at, page(wren, "Gear")["Load"].note) == (17, "140 lb, allowance 21.5 lb")
    for title, load in (("Use one", 80), ("Drop", 19), ("Pick up", 80), ("Drop", 19), ("Discard", 19)):
        press(wren, row(page(wren, "Gear")["Gear"], "anvil").forms, title)
        assert wren["load"] == load
    assert list(wren.gear) == ["broadsword"]


def test_a_character_is_made_and_raised_by_clicks_alone():
    c = rm.Character("New")

    def section(title):
        return page(c, "Develop")[title]

    def on(title, label, button):
        return press(c, row(section(title), label).forms, button)

    for field, value in (("race", "Common Men"), ("culture", "Urbanmen"), ("profession", "Ranger")):
        assert field in [each.name for each in section("Origin").form.fields]
        click(c, section("Origin").form, **{field: value})
    press(c, section("Stats").actions, "Roll the pool", [65])
    for item, (stat, value) in zip(section("Stats").items, STATS.items(), strict=True):
        click(c, item.forms[0], **{f"stats.{stat}": value})
    assert section("Stats").note == "0 of 665 points left"
    press(c, section("Stats").actions, "Roll potentials")
    press(c, section("Stats").actions, "Roll appearance")
    on("Weapon costs", "Weapon Missile", "↑")
    assert [item.value for item in section("Weapon costs").items[:2]] == ["3/7", "4"]
    assert section("Weapon costs").items[0].label == "Weapon Missile"

    click(c, section("Spell lists").add, name="Mending", kind="own realm open")
    press(c, section("Spell lists").actions, "Spell in Mending", name="Knit")
    assert not row(section("Adolescence"), "sling").minor
    on("Adolescence", "Mending", "+"), on("Adolescence", "long bow", "+")
    assert list(c.spells) == ["Knit"] and row(section("Adolescence"), "sling").minor
    on("Hobby", "climbing", "+"), on("Languages", "spoken (Common)", "+")
    click(c, section("Languages").add)
    assert (section("Hobby").note, section("Languages").note) == ("11 of 12 ranks left", "8 of 10 ranks left")
    press(c, section("Background").actions, "Skill bonus", name="long bow")
    press(c, section("Background").actions, "Talent", name="Night eyes", options=2)
    assert section("Background").note == "3 of 6 options left"

    on("Training packages", "Adventurer", "Take")
    on("Adventurer", "long bow", "+")
    on("Level 1", "long bow", "+")
    assert "next 7 DP" in row(section("Level 1"), "long bow").detail
    assert section("Level 1").note == "29 of 61 DP left"
    for _ in range(2):
        press(c, section("Training packages").actions, "Stat gain for Adventurer")
    assert (len(c.gains["Adventurer"]), len(section("Training packages").actions)) == (2, 1)
    on("Level 1", "long bow", "+"), on("Level 1", "long bow", "+")
    assert "does not allow 3 ranks" in section("Rules broken").items[0].label
    on("Level 1", "long bow", "−")
    on("Outfit", "long bow", "Take"), on("Outfit", "rigid leather", "Wear")
    press(c, section("Outfit").actions, "Take 2 gp")
    assert (list(c.attacks), c.at, c["long bow ranks"], c.warnings) == (["long bow"], 9, 4, ())

    click(c, section("Experience").form, experience=20_000)
    press(c, section("Experience").actions, "Level up")
    on("Level 2", "long bow", "+")
    assert (c.level, c["long bow ranks"], c.warnings) == (2, 5, ())


def test_every_button_of_every_page_works(wren):
    fields = rm.Character.npc("Wren", profession="Bard", packages=["Knight"], talents={"Lucky": 1})._record
    fields |= {"special": {"DB": 5}, "skills": {"whittling": 3}, "attacks": {"fist": 5}}
    pressed = set()
    for title in ("Skills", "Stats", "Gear", "Develop"):
        for section in page(rm.Character("Wren", **fields), title).values():
            forms = [*section.actions, *(form for item in section.items for form in item.forms)]
            for form in {form.title: form for form in forms if not form.fields}.values():
                assert (
                    click(rm.Character("Wren", **fields), form, [50] * (form.title == "Roll")).status
                    == "applied"
                )
                pressed.add(form.title)
    assert {"+", "−", "Remove", "Take", "Drop", "Roll", "Level up", "Stat gain for Knight"} <= pressed


def test_a_new_encounter_takes_what_prep_changed_and_keeps_what_play_did(wren):
    def start(name):
        encounter = rm.Encounter(name)
        encounter.add(wren, side="party")
        game.start(encounter)

    game = rm.Game()
    start("Ford")
    game.character("Wren").develop({"swimming": 3}, stage="given")
    wren.develop({"climbing": 7}, stage="given")
    start("Bridge")
    assert [game.character("Wren")[f"{skill} ranks"] for skill in ("swimming", "climbing")] == [3, 7]


def test_a_stale_copy_takes_away_nothing_that_was_earned(wren, tmp_path):
    def start(name, who):
        encounter = rm.Encounter(name)
        encounter.add(who, side="party")
        return game.start(encounter)

    game = rm.Game(seed=1)
    start("Ford", wren)
    game.award("Wren", 12_000)
    game.character("Wren").level_up()
    game.character("Wren").save(tmp_path / "wren.toml")
    game.award("Wren", 700)
    assert "an older copy" in repr(start("Bridge", rm.Character.load(tmp_path / "wren.toml")))
    start("Keep", wren)
    assert (game.character("Wren").level, game.character("Wren").experience) == (2, 22_700)


def test_a_field_is_changed_by_a_command(wren):
    with pytest.raises(AttributeError, match=r"use set\(level="):
        wren.level = 5
