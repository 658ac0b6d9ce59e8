"""Creatures' notation, new weapons and the limits of martial arts, in both Rolemaster systems."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.arms_law import duel, join
from support.rmss import mods, swing, warnings

import rmwidgets as rm

BOTH_SYSTEMS = pytest.mark.parametrize("system", ["arms_law", "rmss"])
SIZES = {"S": "small", "M": "medium", "L": "large", "H": "huge"}
CODES = {
    "Ba": "bash",
    "Bi": "bite",
    "Cl": "claw",
    "Cr": "crush",
    "Gr": "grapple",
    "Ho": "horn",
    "Pi": "pincher",
    "St": "stinger",
    "Ti": "tiny",
    "Ts": "trample",
}


def beast(notation, **numbers):
    return rm.Combatant("Beast", hits=50, pattern=notation, **numbers)


@pytest.mark.parametrize(
    "typed",
    [
        "40MHo100 / 60LBa< / 50LTs>",
        "40mho;60lba <<; 50LTs √ / —",
        "+40 Medium Horn 100%, 60 large bash «,\n50 LTs>>",
    ],
)
def test_ways_of_typing_one_pattern(typed):
    assert repr(beast(typed)) == repr(beast("40MHo100/60LBa«/50LTs√"))


@given(
    st.lists(
        st.tuples(st.integers(-50, 300), st.sampled_from(list(SIZES)), st.sampled_from(list(CODES))),
        min_size=1,
        max_size=5,
    ),
    st.sets(st.integers(1, 99), min_size=4, max_size=4),
)
def test_widths_and_tops_give_the_same_bands_and_every_attack_has_its_table(entries, cuts):
    tops = [*sorted(cuts)[: len(entries) - 1], 100]
    widths = [top - low for low, top in zip([0, *tops], tops, strict=False)]
    by_width, by_top = (
        beast("/".join(f"{ob}{size}{code}{n}" for (ob, size, code), n in zip(entries, numbers, strict=True)))
        for numbers in (widths, tops)
    )
    assert repr(by_width) == repr(by_top)
    assert [bout["up_to"] for bout in by_top.pattern] == tops
    for (ob, size, code), bout in zip(entries, by_top.pattern, strict=True):
        table, (name,) = f"{SIZES[size]} {CODES[code]}", bout["attacks"]
        assert by_top.attacks[name] == (ob if name == table else {"ob": ob, "table": table})
    assert "no table" not in repr(rm.Game().add(by_top))


@given(st.text("0159MLBiClothap/,«√<>%()x -", max_size=30) | st.text(max_size=30))
def test_any_text_is_a_pattern_that_can_be_stored_or_a_clear_error(text):
    with contextlib.suppress(rm.RulesError):
        read = beast(text)
        assert repr(beast(read.pattern, attacks=read.attacks)) == repr(read)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("MBi100", "Cannot read"),
        ("40MXy100", "attack code"),
        ("40MBi«", "follow-up"),
        ("40MBi60/30SCl60", "60, 60"),
        ("40MBi50/Both50", "two attacks"),
        ("1MBi/" * 21, "20 entries"),
    ],
)
def test_a_faulty_pattern_names_its_cause(typed, cause):
    with pytest.raises(rm.RulesError, match=f"Beast: .*{cause}"):
        beast(typed)


def test_ranks_repeats_and_optional_weapons():
    read = beast("30SCl(2x)60/55 strikes rank 2 40/70 club opt", attacks={"club": {"ob": 1, "bonus": 5}})
    assert read.attacks == {"small claw": 30, "strikes rank 2": 55, "club": {"ob": 70, "bonus": 5}}
    assert read.pattern == [
        {"attacks": ["small claw"] * 2, "up_to": 60},
        {"attacks": ["strikes rank 2"], "up_to": 100},
        {"attacks": ["club"], "when": "optional"},
    ]


@BOTH_SYSTEMS
@pytest.mark.parametrize(("cell", "follows"), [("5AP", True), ("5AT", False), ("5", False)])
def test_only_a_real_critical_earns_a_follow_up(system, cell, follows):
    game = duel({"attacks": "40MHo100/60LBa«"}, system=system)
    assert ("large bash" in swing(game, cell=cell, rolls=[50, 1, 10]).outcome) == follows


@BOTH_SYSTEMS
def test_a_new_weapon_is_a_table_and_modifiers(system):
    own = {
        "ob": 80,
        "table": "broadsword",
        "fumble": 1,
        "against": {"plate": -15},
        "kind": "thrown",
        "ranges": [[40, -5]],
    }
    game = duel(
        {"attacks": {"glaive star": own, "flamberge": {"ob": 80, "table": "broadsword", "fumble": 9}}},
        {"at": 17},
        system=system,
    )
    result = game.attack("Ann", "Orc", "glaive star", feet=40, rolls=[2])
    assert result.cell != "F" and {"against plate": -15, "range": -5}.items() <= mods(result).items()
    assert game.attack("Ann", "Orc", "flamberge", rolls=[9]).cell == "F"


@BOTH_SYSTEMS
def test_the_limits_of_an_art(system):
    attacks = {
        "strikes rank 1": {"ob": 80, "foes": 2, "angle": 90},
        "kata": {"ob": 80, "table": "strikes rank 1", "kata": "flail"},
    }
    game = duel({"attacks": attacks}, hexes=("0505", "0504"), system=system)
    join(game, "Goblin", near="0506")
    game.declare("Ann", blows=2, others=["Goblin"])
    broken = warnings(swing(game))
    assert "does not allow 2 blows" in broken and "180° apart" in broken
    game.declare("Ann", clear=True)
    assert "needs an OB of 90" in warnings(swing(game, weapon="kata"))


@BOTH_SYSTEMS
def test_each_of_several_foes_meets_the_parry(system):
    game = duel({"attacks": {"strikes rank 1": {"ob": 80, "foes": 2}}}, system=system)
    join(game, "Goblin")
    join(game, "Bystander")
    game.declare("Ann", attack="Orc", others="Goblin", parry=30)
    met = [mods(swing(game, foe, "Ann")).get("foe's parry") for foe in ("Goblin", "Orc", "Bystander")]
    assert met == [-30, -30, None]


@BOTH_SYSTEMS
def test_a_pattern_can_be_changed_in_play(system):
    game = duel({"attacks": "40MHo100/60LBa«"}, system=system)
    game.edit("Ann", **{"attacks.large bash": None, "attacks.medium horn": 70})
    result = swing(game, cell="5AP", rolls=[50, 1])
    assert result.total == 120 and "bash" not in result.outcome
    game.edit("Ann", pattern="30SBi")
    assert swing(game).total == 80
