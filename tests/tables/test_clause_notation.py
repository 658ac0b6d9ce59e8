"""The notation for effects."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.campaign import SYSTEMS, fighter
from support.games import state

import rmwidgets as rm
from rmwidgets._tables.conditions import condition_names
from rmwidgets._tables.parsing.clause_notation import parse_effect, write_clause


def one(*choices):
    return st.one_of(*(st.just(each) if isinstance(each, str) else each for each in choices))


def joined(*parts, by=""):
    return st.tuples(*map(one, parts)).map(by.join)


NUMBER = st.integers(1, 60).map(str)
COUNT = one(NUMBER, "1d6", "2d10", "1d10+5")
SCALE = one("", "", "/level", "/5 levels", "/10 failure")
AMOUNT = joined(one(NUMBER, "1d6", "2d10"), SCALE)
SIGNED = joined(one("+", "-"), AMOUNT)
SPAN = one(
    "",
    " while concentrating",
    joined(" for ", COUNT),
    joined(" for ", NUMBER, one(" rounds", " minutes", " hours", " days"), SCALE),
)
MODIFIER = one(
    joined(one("ob ", "db "), SIGNED, one("", " melee", " missile", " spell")),
    joined(one("rr ", "actions ", "maneuvers ", "move ", "armor ", "damage ", "initiative "), SIGNED),
    joined(one("skill climbing ", "stat St ", "stat Qu "), SIGNED),
    joined("pace ", NUMBER, "%"),
    one("armor type 4", "light 20", "immune to heat", *condition_names()),
)
INSTANT = one(
    joined(one("heal ", "stop bleed ", "heal stun ", "drain pp ", "stun ", "bleed "), AMOUNT),
    joined(AMOUNT, " hits"),
    one("prone", "revive", "dispel", "cure poison", "mend light wound", "restore limb", '"It smells, oddly"'),
)
AGAIN = joined(one(joined("heal ", COUNT), joined(COUNT, " hits")), one(" each round", " each hour"), SPAN)
CLAUSE = one(joined(MODIFIER, SPAN), INSTANT, AGAIN)
STAGE = joined(
    one("", "", "by 26: ", "resisted: ", "after 2: "), st.lists(CLAUSE, min_size=1, max_size=3).map(", ".join)
)
EFFECT = joined(
    one("", "resist poison level 5; ", "onset 1d3; "), st.lists(STAGE, min_size=1, max_size=3).map("; ".join)
)


@given(CLAUSE)
def test_a_clause_reads_back_as_it_is_written(text):
    (clause,) = parse_effect(text).clauses
    assert parse_effect(write_clause(clause)).clauses == [clause]


@given(EFFECT.filter(lambda text: '"' not in text))
def test_case_and_spacing_change_nothing(text):
    assert parse_effect(f" {text.upper().replace(' ', '  ').replace(',', ' ,')} .") == parse_effect(text)


@given(EFFECT, st.integers(0, 200), st.text(max_size=5))
def test_damaged_text_is_read_or_refused(text, at, junk):
    with contextlib.suppress(rm.RulesError):
        assert parse_effect(text[:at] + junk + text[at + 2 :]).stages is not None


@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=60)
@given(EFFECT, st.integers(1, 20))
def test_any_effect_can_be_played_through_ended_and_undone(system, text, level):
    game = rm.Game(system=system, seed=1)
    game.add([fighter("Ada", system), fighter("Bo", system)], side="party")
    before = state(game)
    game.effect("Ada", "it", effects=text, level=level)
    game.attack("Ada", "Bo")
    game.end_round()
    game.rest(days=2, anyway=True)
    if "it" in game["Ada"].effects:
        game.effect("Ada", "it", rounds=0)
        assert "it" not in game["Ada"].effects
        game.undo()
    for _ in range(4):
        game.undo()
    assert state(game) == before


def test_a_duration_serves_the_clauses_before_it_that_have_none():
    spans = [
        str(each.span)
        for each in parse_effect("ob +5, db +5 for 2, heal 3, rr +5 for 1 hour, light 5").clauses
    ]
    assert spans == ["2 rounds", "2 rounds", "None", "1 hour", "None"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("db +10, glows faintly", "Cannot read 'glows faintly'"),
        ("stat luck +5", "no stat called 'luck'"),
        ('light 5, "oops', "never closed"),
        ("heal 1/0 levels", "Nothing can be counted"),
        ("by 26:", "Nothing follows"),
        ("db +10, " * 200, "at most 1,000"),
    ],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(rm.RulesError, match=message):
        rm.Combatant("Ada", hits=9, gear={"ring": {"effects": text}})
