"""What an encounter says of itself before it is played."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.maps import click, picture, submit_settings

import rmwidgets as rm
from rmwidgets._views.displays import widget_for

SYSTEMS = ("rmss", "arms_law", "runequest")
in_every_system = pytest.mark.parametrize("system", SYSTEMS)


def ford(system="rmss", sheet=None, **options):
    """Ada at 0202, and a way to add foes."""
    encounter = rm.Encounter("Ford", map=sheet or rm.Map(12, 12), **options)
    encounter.add(rm.Combatant.named("orc", system=system, name="Ada"), side="party", near="0202")

    def add(creature, count=0, changes=(), **seat):
        foe = rm.Combatant.named(creature, system=system, **dict(changes))
        encounter.add(foe * count if count else foe, **{"near": "0808"} | seat)
        return encounter.warnings

    return encounter, add


def painted(terrain, hexes):
    sheet = rm.Map(12, 12)
    click(rm.HexMap(sheet), "paint", terrain=terrain, hexes=hexes)
    return sheet


def divided(terrain):
    return painted(terrain, [[column, row] for column in (5, 6) for row in range(1, 13)])


@in_every_system
def test_a_sound_encounter_has_no_warnings(system):
    encounter, add = ford(system)
    add("orc", 3, hidden=True, attack="Ada")
    add("orc archer", 2, near="1102")
    add("troll", near="0211")
    add("shaman", near="1111")
    encounter.reserve(rm.Combatant.named("wolf", system=system) * 2)
    assert encounter.warnings == []
    assert "⚠" not in repr(encounter) + encounter._repr_html_()


@in_every_system
def test_a_missing_table_is_judged_by_the_gms_own(system):
    own = "weapon,damage,strike_rank\nflamberge,2d6,1\n"
    if system != "runequest":
        own = f"roll,{','.join(map(str, range(1, 21)))}\n1-150{',5' * 20}\n"
    Path("flamberge.csv").write_text(own)
    changes = {"attacks": {"flamberge": 50}}
    (warning,) = ford(system)[1]("orc", 3, changes)
    assert warning.startswith("Orc 1–3: has no table for flamberge")
    assert ford(system, tables=rm.Tables("flamberge.csv"))[1]("orc", 3, changes) == []


@in_every_system
def test_an_archer_needs_range_and_sight(system):
    far = rm.Map(140, 4)
    (warning,) = ford(system, far)[1]("orc archer", near=(139, 2))
    assert "Orc Archer: cannot hit any foe" in warning and "range" in warning
    assert ford(system, far)[1]("orc archer", near=(30, 2)) == []
    assert ford(system, far)[1]("bandit", near=(139, 2)) == []
    assert "range" in ford(system, rm.Map(140, 4))[1]("bandit", near=(139, 2), weapon=bow(system))[0]
    assert ford(system, divided("trees"))[1]("orc archer")[0].startswith(
        "Orc Archer: has no sight of any foe"
    )


def test_one_foe_in_sight_behind_a_crowd_is_enough():
    sheet = rm.Map(12, 30)
    sheet.paint("trees", *((column, row) for column in (5, 6) for row in range(1, 31)))
    encounter, add = ford(sheet=sheet)
    encounter.add(rm.Combatant.named("villager") * 9, side="party", near="0204")
    assert "no sight" in add("orc archer", near="0903")[0]
    assert add("knight", side="party", near="0929") == []


def bow(system):
    return "sling" if system == "runequest" else "short bow"


@in_every_system
def test_a_chasm_stops_those_who_cannot_shoot(system):
    _, add = ford(system, divided("pit"))
    add("orc archer", near="0902")
    add("bandit", near="0904")
    add("shaman", near="0906")
    assert add("wolf", 2) == ["Ada, Wolf 1–2: cannot reach any foe: walls or terrain close every way."]


def test_a_door_can_be_opened_and_a_wall_cannot():
    for stroke, count in (("wall", 1), ("door", 0)):
        sheet = rm.Map(12, 12)
        getattr(sheet, stroke)((4, -2), (4, 20))
        assert len(ford(sheet=sheet)[1]("orc")) == count


@in_every_system
def test_places_that_will_not_do(system):
    _, add = ford(system, painted("rock", [[8, 8]]))
    assert "Orc: stands in rock at 0808, where nobody can go." in add("orc")
    assert "Wolf: is not on the map. Give it near=, or drag it on." in add("wolf", near=None)
    assert any("overlaps" in each for each in ford(system, rm.Map(2, 2))[1]("wolf", 4, near="0101"))


def test_a_large_token_needs_room():
    _, add = ford()
    add("troll")
    assert add("wolf", near="0810") == []
    assert add("goblin", near="0807") == []
    assert add("orc", near="0809") == ["Orc: overlaps Troll at 0808."]


def test_the_last_hexes_overhang_a_picture():
    sheet = rm.Map.load(picture())
    assert ford(sheet=sheet)[1]("orc") == []
    assert "off the edge of the picture" in ford(sheet=sheet)[1]("orc", near=(sheet.columns, sheet.rows))[0]


def test_a_map_that_shrinks_leaves_someone_off():
    encounter, add = ford()
    add("orc", near="1212")
    submit_settings(rm.HexMap(encounter), columns=9)
    assert encounter.warnings == ["Orc: '1212' is off the map, which ends at 0912."]
    assert "off the map" in encounter._repr_mimebundle_()["text/html"]


@in_every_system
@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        ({"attack": "Adda"}, "no combatant called 'Adda'. Did you mean 'Ada'"),
        ({"weapon": "harpoon"}, "no attack called 'harpoon'"),
        ({"cast": "doom"}, "no spell called 'doom'"),
    ],
)
def test_orders_that_would_stop_the_start(system, orders, cause):
    encounter, add = ford(system)
    (warning,) = add("orc", 2, **orders)
    assert warning.startswith("Orc 1–2: ") and cause in warning
    assert warning in encounter._repr_mimebundle_()["text/plain"]
    with pytest.raises(rm.RulesError):
        rm.Game(system=system).start(encounter)


def test_orders_that_make_no_sense():
    encounter, add = ford()
    encounter.reserve(rm.Combatant.named("knight"), side="party")
    add("orc", parry=90)
    add("wolf", attack="Orc")
    assert add("ogre", attack="Knight") == [
        "Orc: parries with more than an OB of 60.",
        "Wolf: has orders to attack Orc, who is on the same side.",
        "Ogre: has orders against Knight, who is in reserve.",
    ]


@in_every_system
def test_a_caster_needs_the_points(system):
    poor, dear = ({"power": 1}, "bark skin") if system == "runequest" else ({"pp": 2}, "sleep")
    assert ford(system)[1]("shaman", changes=poor) == []
    assert ford(system)[1]("shaman", cast=dear) == []
    (warning,) = ford(system)[1]("shaman", changes=poor, cast=dear)
    assert warning.startswith("Shaman: cannot cast") and "needs" in warning


def test_casters_with_nothing_to_cast_and_foes_with_nothing_to_swing():
    assert "has 1 PP left" in ford()[1]("shaman", changes={"pp": 1})[0]
    assert "no PP" in ford()[1]("shaman", changes={"pp": 0})[0]
    assert "beyond the spell's 100 ft" in ford(sheet=rm.Map(40, 4))[1]("shaman", near="3902", cast="sleep")[0]
    assert ford()[1]("orc", changes={"attacks": {}}) == ["Orc: has no attacks."]


def test_sides_and_systems():
    encounter, add = ford()
    assert "'party' has no enemy" in encounter.warnings[0]
    encounter.reserve(rm.Combatant.named("wolf", system="arms_law"))
    assert encounter.warnings == ["The side 'party' has no enemy until a reserve comes in."]
    encounter.add(rm.Combatant.named("boar", system="runequest"))
    assert add("orc") == ["Boar: is made for runequest, and this encounter is rmss."]
    assert "tusk 40%" in encounter._repr_mimebundle_()["text/html"]


def test_the_live_warnings_follow_a_drag():
    encounter, add = ford(sheet=painted("rock", [[5, 5]]))
    add("orc")
    warnings, board, roster = widget_for(encounter).children
    click(board, "move", name="Orc", to=[5, 5])
    assert "stands in rock" in warnings.value and "at 0505" in roster.value
    click(board, "undo")
    assert not warnings.value.strip()


@in_every_system
def test_notes_show_in_prep_and_enter_the_log_once(system):
    encounter, _ = ford(system)
    encounter.note("The water is <loud>.", secret=False)
    encounter.note("The ferryman is paid off.")
    assert "Note: The water is <loud>.\nSecret note: The ferryman" in repr(encounter)
    assert "&lt;loud&gt;" in encounter._repr_html_()
    game = rm.Game(system=system)
    for each in (encounter, rm.Encounter("Elsewhere"), encounter):
        game.start(each)
    log = game.log._repr_html_()
    assert log.count("ferryman") == log.count("&lt;loud&gt;") == 1
    game.recap().save("recap.md")
    assert "ferryman" not in Path("recap.md").read_text()


def test_the_roster_reads_like_a_stat_block():
    encounter, add = ford()
    add("orc", 6, hidden=True, parry=20)
    encounter.add(rm.Character.npc("Osric", profession="magician", level=9), side="Party", near="0303")
    text = repr(encounter)
    assert "Orc 1–6 (near 0808; hidden)\n    level 3, hits 58, AT 9, DB 10, shield 20, move 50" in text
    assert "Attacks: scimitar 60\n    Gear: scimitar; day of hardtack ×2\n    Orders: parry 20" in text
    assert text.index("Osric") < text.index("\nfoes") and max(map(len, text.splitlines())) < 200


@settings(max_examples=40)
@given(
    st.sampled_from(SYSTEMS),
    st.lists(
        st.tuples(
            st.sampled_from(["orc", "orc archer", "troll", "shaman", "wolf"]),
            st.sampled_from([None, "0202", "0505", "1111"]),
            st.sampled_from(["party", "foes"]),
            st.sampled_from(
                [{}, {"attack": "Ada"}, {"attack": "Wolf 1"}, {"cast": "sleep"}, {"weapon": "claw"}]
            ),
        ),
        max_size=4,
    ),
)
def test_any_encounter_starts_unless_it_said_that_it_would_not(system, foes):
    encounter, add = ford(system, divided("rock"))
    for creature, near, side, orders in foes:
        add(creature, 1, near=near, side=side, **orders)
    foreseen = "will stop the start" in repr(encounter)
    try:
        rm.Game(system=system).start(encounter)
    except rm.RulesError:
        assert foreseen
    else:
        assert not foreseen


def test_a_band_makes_room_for_the_large():
    _, add = ford()
    add("troll", 3)
    assert add("orc", 6) == []


def test_a_game_with_no_tables_takes_the_encounters():
    header = f"roll,{','.join(map(str, range(1, 21)))}\n1-150"
    Path("flamberge.csv").write_text(header + ",5" * 20)
    Path("glaive.csv").write_text(header + ",7" * 20)
    encounter, _ = ford(tables=rm.Tables("flamberge.csv"))
    bare, own = rm.Game(), rm.Game(tables=rm.Tables("glaive.csv"))
    for game in (bare, own):
        game.start(encounter)
    assert (bare.tables.attack("flamberge", 99, at=1).hits, own.tables.attack("glaive", 99, at=1).hits) == (
        5,
        7,
    )


def test_an_encounter_is_checked_and_simulated_by_the_system_that_it_states():
    def prepped(system):
        encounter = rm.Encounter("Ford", system=system)
        encounter.add(rm.Combatant.named("orc", name="Ada"), side="party")
        encounter.add(rm.Combatant.named("orc"), attack="Ada", first_strike=0)
        return encounter

    with pytest.raises(rm.RulesError, match="no option called 'first_strike'"):
        prepped(None)
    assert prepped("arms_law").warnings == []
    assert rm.simulate(prepped("arms_law"), 1).fight(1).system == "arms_law"
