"""The built-in criticals, fumbles and failures are complete, and their words and effects agree."""

import re
from collections import Counter
from itertools import groupby
from statistics import mean

import pytest

import rmwidgets as rm
from rmwidgets._tables import builtin
from rmwidgets._tables.parsing import anatomy

TABLES = rm.Tables()

LETTERED = (
    *("slash", "puncture", "krush", "grapple", "unbalancing", "tiny", "brawling"),
    *("subdual", "strikes", "sweeps", "heat", "cold", "electricity", "impact"),
)
WEAPONS = ("normal", "magic", "mithril", "holy", "slaying")
SPELLS = ("normal", "heat", "cold", "electricity", "slaying")
CRITICALS = dict.fromkeys(LETTERED, "ABCDE") | {
    "large": WEAPONS,
    "super-large": WEAPONS,
    "large spell": SPELLS,
    "super-large spell": SPELLS,
}
BANDED = CRITICALS | {
    "weapon fumble": ("one-handed", "two-handed", "pole arm", "mounted", "thrown", "missile"),
    "non-weapon fumble": ("strikes", "sweeps", "brawling", "animal"),
    "spell failure": ("elemental", "force", "informational", "other"),
}
GRADES = (
    *("spectacular failure", "absolute failure", "failure", "partial success", "near success"),
    *("success", "absolute success", "unusual event", "unusual success"),
)
DIFFICULTIES = (
    *("routine", "easy", "light", "medium", "hard"),
    *("very hard", "extremely hard", "sheer folly", "absurd"),
)
WORDED = BANDED | {"static maneuver": GRADES, "casting maneuver": GRADES, "moving maneuver": DIFFICULTIES}
BANDS = [1, 6, 11, 16, 21, 36, 46, 51, 56, 61, 66, 67, 71, 76, 81, 86, 91, 96, 100]


def column(table, name):
    """The first result of each band."""
    rolls = range(-250 if table == "moving maneuver" else 1, 301)
    results = (TABLES.critical(table, name, roll) for roll in rolls)
    bands = [next(band) for _, band in groupby(results, key=lambda result: result.text)]
    # Between its falls and its triumphs, the moving maneuver table holds percentages instead.
    return [each for each in bands if each.text or table != "moving maneuver"]


ENTRIES = {table: [each for name in names for each in column(table, name)] for table, names in WORDED.items()}


def outcomes(result):
    return [branch.effects for branch in result.branches] or [result.effects]


def kills(result):
    return any(effects.dies_in is not None for effects in outcomes(result))


def harm(result):
    """One rough number for how bad a result is, in hits."""
    effects = result.effects
    if effects.dies_in is not None:
        return 1000 - effects.dies_in
    rounds = 5 * effects.stun + 3 * effects.no_parry + 2 * effects.must_parry + 3 * effects.no_attack
    states = 100 * effects.out + 8 * (effects.prone + effects.disarmed + effects.weapon_breaks)
    return effects.hits + 4 * effects.bleed - effects.penalty / 2 + rounds + states


def test_these_are_all_the_worded_tables():
    assert f"{len(WORDED)} worded tables" in repr(TABLES)


@pytest.mark.parametrize("table", BANDED)
def test_every_column_has_nineteen_bands(table):
    for name in BANDED[table]:
        starts = [result.roll for result in column(table, name)]
        assert len(starts) == 19
        assert {66, 67, 100} <= set(starts)
        assert table not in LETTERED or starts == BANDS


@pytest.mark.parametrize("table", WORDED)
def test_every_entry_has_words_and_no_doubt(table):
    assert {result.column for result in ENTRIES[table]} == set(WORDED[table])
    assert [each for each in ENTRIES[table] if each.doubt or len(each.text) < 20] == []


def test_no_text_is_repeated():
    texts = Counter(result.text.casefold() for entries in ENTRIES.values() for result in entries)
    assert [text for text, count in texts.items() if count > 1] == []


@pytest.mark.parametrize("table", WORDED)
def test_what_hurts_has_a_location_and_a_kind_of_wound(table):
    def hurts(result):
        lasting = any(e.hits or e.bleed or (e.penalty and not e.penalty_rounds) for e in outcomes(result))
        return lasting or kills(result)

    assert [each for each in ENTRIES[table] if hurts(each) and not (each.location and each.wound)] == []


DEATH = r"\b(dead|death|die[sd]?|dying|kill\w*|fatal\w*|corpse|lifeless|slain|mortal\w*)\b"
FIGURES_OF_SPEECH = (
    *("dead leg", "killing a beetle", "dead still", "somebody's turnips", "kills the nerves", "die black"),
    *("language that died", "death this spot", "dead hero", "hair and kill it", "shoulder goes dead"),
    *("note dies", "stop dead"),
)
# Death is seldom called by its name, so this can only catch an entry with no hint of it at all.
HINTS_OF_DEATH = (
    r"\b(li[fv]e|living|alive|outlive|surviv|last|end\b|late foe|left|long|soon|finish|remain|breath"
    r"|heart|pulse|suffocat|smother|drown|grave|burial|funeral|mourn|deceas|wake|headstone|carcass"
    r"|lethal|doom|perish|permanent|for good|forever|fades away|unmade|exist|ash\b|gravel|disposal"
    r"|skeleton|behead|nobody is home|simply over|smoking feet|now weather)"
)


@pytest.mark.parametrize("table", WORDED)
def test_words_and_effects_agree_on_death(table):
    for result in ENTRIES[table]:
        text = result.text.lower()
        if kills(result):
            assert re.search(f"{DEATH}|{HINTS_OF_DEATH}", text), result
        elif re.search(DEATH, text):
            assert any(figure in result.text for figure in FIGURES_OF_SPEECH), result


@pytest.mark.parametrize("table", CRITICALS)
def test_66_and_100_are_worse_than_their_neighbours(table):
    for name in CRITICALS[table]:
        at = {roll: harm(TABLES.critical(table, name, roll)) for roll in (65, 66, 67, 99, 100)}
        assert at[66] > max(at[65], at[67]), name
        # Nothing is worse than instant death, and subdual does nothing worse than a knockout.
        assert at[100] > at[99] or at[100] == 1000 or (table == "subdual" and at[100] >= 100), name


@pytest.mark.parametrize(
    ("table", "name", "roll", "effects"),
    [
        ("strikes", "B", 52, {"hits": 6, "stun": 1}),
        ("krush", "A", 52, {"hits": 5, "must_parry": 1, "parry_penalty": -25}),
        ("large", "slaying", 107, {"dies_in": 6}),
        ("weapon fumble", "one-handed", 49, {"hits": 1}),
        ("weapon fumble", "two-handed", 83, {"no_attack": 3, "no_parry": 0, "stun": 0}),
        ("non-weapon fumble", "animal", 86, {"stun": 2}),
        ("moving maneuver", "very hard", -38, {"hits": 15, "penalty": -30, "prone": True}),
    ],
)
def test_cells_that_the_rules_examples_reveal(table, name, roll, effects):
    found = TABLES.critical(table, name, roll).effects
    assert {field: getattr(found, field) for field in effects} == effects


def test_a_holy_90_kills_a_large_creature_only_without_a_helm():
    branches = TABLES.critical("large", "holy", 90).branches
    assert {(b.gear, b.worn, b.effects.dies_in) for b in branches} == {
        ("helm", True, None),
        ("helm", False, 0),
    }


def test_some_d_grapple_leaves_a_lasting_40():
    assert (-40, 0) in [(r.effects.penalty, r.effects.penalty_rounds) for r in column("grapple", "D")]


# Coarse averages of the published tables, for severities A to E.
PROFILE = {
    "slash": {
        "hits": (2.7, 4.7, 6.0, 5.5, 5.4),
        "stun": (0.29, 0.35, 0.59, 0.59, 0.41),
        "bleed": (0.52, 0.37, 0.40, 0.35, 0.44),
        "penalty": (0.39, 0.27, 0.26, 0.29, 0.30),
        "death": (0.01, 0.05, 0.09, 0.16, 0.16),
    },
    "puncture": {
        "hits": (1.5, 2.5, 2.3, 3.6, 2.7),
        "stun": (0.36, 0.45, 0.55, 0.52, 0.44),
        "bleed": (0.47, 0.42, 0.53, 0.43, 0.44),
        "penalty": (0.20, 0.27, 0.21, 0.29, 0.30),
        "death": (0.01, 0.10, 0.11, 0.16, 0.21),
    },
    "krush": {
        "hits": (6.2, 6.2, 7.5, 7.8, 11.2),
        "stun": (0.32, 0.36, 0.56, 0.49, 0.41),
        "bleed": (0, 0, 0, 0, 0),
        "penalty": (0.30, 0.44, 0.45, 0.37, 0.50),
        "death": (0.05, 0.04, 0.09, 0.16, 0.21),
    },
}
MEASURES = {
    "hits": (lambda effects: effects.hits, 1.5),
    "stun": (lambda effects: effects.stun > 0, 0.1),
    "bleed": (lambda effects: effects.bleed > 0, 0.1),
    "penalty": (lambda effects: effects.penalty < 0, 0.1),
    "death": (lambda effects: effects.dies_in is not None, 0.04),
}


@pytest.mark.parametrize("table", PROFILE)
@pytest.mark.parametrize("measure", MEASURES)
def test_severity_follows_the_published_profile(table, measure):
    of, tolerance = MEASURES[measure]
    found = [
        mean(mean(map(of, outcomes(TABLES.critical(table, severity, roll)))) for roll in range(1, 101))
        for severity in "ABCDE"
    ]
    assert found == pytest.approx(PROFILE[table][measure], abs=tolerance)


EVERY = [result for entries in ENTRIES.values() for result in entries]


def test_the_dying_are_hindered_until_they_die():
    def free(effects):
        return effects.dies_in and not (effects.out or effects.penalty or effects.stun >= effects.dies_in)

    assert [result for result in EVERY if any(map(free, outcomes(result)))] == []


def test_whatever_costs_a_limb_or_an_eye_states_its_penalty_or_kills():
    maiming = [e for result in EVERY for e in outcomes(result) if anatomy.any_major(e.lost + e.useless)]
    assert len(maiming) > 40
    assert [each for each in maiming if each.penalty > -20 and each.dies_in is None] == []


def test_a_branch_that_armor_saves_breaks_no_bone():
    def broken(result, effects):
        return (effects.wound or result.wound) == "bone" and not effects.penalty and effects.dies_in is None

    assert [r for r in EVERY if r.branches and any(broken(r, each) for each in outcomes(r))] == []


@pytest.mark.parametrize(
    ("words", "part"),
    [
        (
            r"Arm and weapon cartwheel|Off at the wrist|frozen arm .* breaks off|throws it across the field",
            "arm",
        ),
        (r"the leg stays standing|smoldering stump|leg shears off|takes a foot with it", "leg"),
        (r"legs stop taking orders|nothing answers|what became of their legs|all messages cease", "leg"),
        (
            r"an eye goes too|loses an eye|take an eye|eye is put out|eye poaches|takes both eyes|eyes boil",
            "eye",
        ),
    ],
)
def test_what_the_words_take_away_is_lost(words, part):
    found = [result for result in EVERY if re.search(words, result.text)]
    assert len(found) >= 4
    assert [r for r in found if not anatomy.count_lost(r.effects.lost + r.effects.useless, part)] == []


def test_the_columns_that_the_console_lists_are_those_of_each_table():
    for name in builtin.worded_files():
        assert builtin.worded_columns(name) == tuple(builtin.worded(name))
