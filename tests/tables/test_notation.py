"""The parsers of effects, cells and ranges."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rmwidgets import RulesError
from rmwidgets._core.table_results import Branch, Effects
from rmwidgets._tables.parsing.attack_cells import parse_cell
from rmwidgets._tables.parsing.effect_notation import describe, parse_effects, parse_outcome
from rmwidgets._tables.parsing.roll_ranges import OPEN, Span, parse_span

quick = settings(derandomize=True, max_examples=100, deadline=None, database=None)
counts = st.integers(0, 99)
rolls = st.integers(-300, 300)


@st.composite
def effects(draw):
    must_parry, penalty, bonus = draw(counts), draw(counts), draw(counts)
    return Effects(
        **{field: draw(counts) for field in ("hits", "stun", "no_parry", "no_attack", "bleed")},
        **{field: draw(st.booleans()) for field in ("out", "prone", "disarmed", "weapon_breaks", "keeps_pp")},
        must_parry=must_parry,
        parry_penalty=must_parry and -draw(counts),
        penalty=-penalty,
        penalty_rounds=penalty and draw(counts),
        bonus=bonus,
        bonus_rounds=bonus and draw(counts),
        dies_in=draw(st.none() | counts),
        critical=draw(st.sampled_from(["", "B krush", "E heat"])),
    )


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("", "no effect"),
        ("—", "no effect"),
        ("+5H 2 stun 3 bleed -10", "+5 hits, stun 2, bleed 3, penalty -10"),
        ("stun 2 bleed 3", "stun 2, bleed 3"),
        (
            "+3 hits, stunned for 2 rounds, bleeding 1/rnd, -5 to actions",
            "+3 hits, stun 2, bleed 1, penalty -5",
        ),
        ("Stunned and unable to parry for 3 rounds. 2 hits per round.", "stun 3, no parry 3, bleed 2"),
        ("+8H – 3∑ – ∏", "+8 hits, stun 3, no parry 1"),
        ("+8H-3Σ-Π", "+8 hits, stun 3, no parry 1"),
        ("+5H-2 stun", "+5 hits, stun 2"),
        ("+5H – (π-10)", "+5 hits, must parry 1 at -10"),
        ("∑∏ – (+10)", "stun 1, no parry 1, bonus +10"),
        ("+9H – 2(-25)", "+9 hits, penalty -25 for 2"),
        ("3☆⨂ – 2💧 – 2(⚔️−20)", "stun 3, no parry 3, must parry 2 at -20, bleed 2"),
        ("∑ – 2∑∏ – 4∫", "stun 3, no parry 2, bleed 4"),
        ("penalty 20", "penalty -20"),
        ("+15 next swing, knocked down", "bonus +15, prone"),
        ("Dies after 6 rounds", "dies in 6"),
        ("dies instantly", "dead"),
        ("Loses an eye; severe wound", "severe wound, lost eye"),
        ("useless both feet, bone wound", "bone wound, useless left foot, useless right foot"),
        ("a 'C' Krush critical", "critical C krush"),
    ],
)
def test_effects_as_they_are_written(text, meaning):
    assert describe(parse_effects(text)) == meaning


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("+5 hits, wobbly 2, stun 1", "'wobbly 2'"),
        ("1d5 hits", "'1d5 hits'"),
        ("+5", r"'\+5'"),
        ("stun 2 hits", "'hits'"),
        ("stun 2 hours", "'hours'"),
        ("stun 1.5", "'5'"),
        ("1.5 hits", "'1.5 hits'"),
        ("(-10) – 2(-20)", "two penalties"),
        ("∑" * 5000, "at most 400"),
    ],
)
def test_an_error_names_what_was_not_understood(text, named):
    with pytest.raises(RulesError, match=named):
        parse_effects(text)


def test_branches_are_complete_and_the_plain_effects_are_those_without_the_gear():
    plain, branches = parse_outcome("+1H, with greaves: +9H / w/o greaves: +6H – (-5)")
    assert plain == Effects(hits=7, penalty=-5)
    assert branches == (
        Branch("with leg greaves", Effects(hits=10), "leg greaves", worn=True),
        Branch("without leg greaves", plain, "leg greaves"),
    )


def test_a_lone_branch_gets_its_opposite():
    plain, branches = parse_outcome("stun 2; without a helmet: dead")
    assert plain == Effects(stun=2, dies_in=0)
    assert branches[1] == Branch("with helm", Effects(stun=2), "helm", worn=True)


def test_gear_that_no_sheet_records_is_left_to_the_gm():
    _, branches = parse_outcome("with nose guard: +1H / without: +4H")
    assert [(each.label, each.gear) for each in branches] == [
        ("with nose guard", None),
        ("without nose guard", None),
    ]


@quick
@given(effects(), effects())
def test_described_effects_read_back(worn, bare):
    assert parse_effects(describe(worn)) == worn
    plain, branches = parse_outcome(f"with shield: {describe(worn)} / without shield: {describe(bare)}")
    assert [plain, *(each.effects for each in branches)] == [bare, worn, bare]


@quick
@given(
    st.permutations(range(4)),
    st.lists(st.integers(1, 99), min_size=4, max_size=4),
    st.sampled_from(["H∑∏∫", "H☆⨂💧"]),
    st.sampled_from([" – ", " - ", "-", " ", ", "]),
)
def test_signs_mean_the_same_in_any_order(order, numbers, signs, joint):
    text = joint.join(f"{numbers[n]}{signs[n]}" for n in order)
    hits, stun, no_parry, bleed = numbers
    assert parse_effects(text) == Effects(hits=hits, stun=stun, no_parry=no_parry, bleed=bleed)


@quick
@given(st.integers(0, 200), st.sampled_from("ABCDE"), st.sampled_from("SPKGUT"), st.sampled_from(["", " "]))
def test_a_cell_reads_in_any_case_and_spacing(hits, severity, letter, gap):
    cell = parse_cell(f"{gap}{hits}{gap}{severity}{letter}\n".lower())
    assert (str(cell), cell.hits) == (f"{hits}{severity}{letter}", hits)
    assert [(table[0].upper(), column) for table, column in cell.criticals] == [(letter, severity)]


@pytest.mark.parametrize("text", ["", "0", "-", "–", "—", "--", "0.0"])
def test_misses(text):
    assert str(parse_cell(text)) == "-"


@pytest.mark.parametrize("text", ["11DB", "12C", "ES", "1 2", "2.5", "+5", "-10", "18ESS", "9JS"])
def test_what_is_not_a_cell(text):
    with pytest.raises(RulesError):
        parse_cell(text)


def test_only_a_basic_spell_has_modifiers():
    assert [parse_cell(text, basic=True).rr for text in ("+5", "0", "−10", "F")] == [5, 0, -10, None]


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("01-05", Span(1, 5)),
        ("149 - 150", Span(149, 150)),
        ("1:5", Span(1, 5)),
        ("00", Span(100, 100)),
        ("96–00", Span(96, 100)),
        ("UM 66", Span(66, 66, unmodified=True)),
        ("251+", Span(251, OPEN)),
        (">172", Span(173, OPEN)),
        ("≥172", Span(172, OPEN)),
        ("XX-33", Span(-OPEN, 33)),
        ("<-200", Span(-OPEN, -201)),
        ("(-200)-(-151)", Span(-200, -151)),
    ],
)
def test_ranges_as_they_are_written(text, span):
    assert parse_span(text) == span


@quick
@given(rolls, rolls, st.sampled_from(["-", " - ", "–", " to ", ":", ".."]), st.booleans())
def test_a_range_reads_either_way_round_and_prints_as_it_reads(one, other, joint, unmodified):
    span = parse_span(f"{'UM ' * unmodified}{one}{joint}{other}")
    assert span == Span(min(one, other), max(one, other), unmodified)
    assert parse_span(str(span)) == span


@quick
@given(st.text("0123456789+-–()/:.,<> HESFUMX∑∏π∫", max_size=12) | st.text(max_size=12))
def test_any_text_is_refused_or_read_as_something_that_reads_back(text):
    for parse, show in ((parse_effects, describe), (parse_span, str), (lambda t: parse_cell(t, "heat"), str)):
        value = None
        with suppress(RulesError):
            value = parse(text)
        assert value is None or parse(show(value)) == value


@given(
    st.sampled_from(["", "bone", "puncture"]),
    st.sampled_from(["", "light", "severe"]),
    st.sampled_from([(), ("eye",), ("weapon hand", "fingers")]),
    st.sampled_from([(), ("left leg", "right leg")]),
)
def test_wounds_and_lasting_harm_read_back(wound, severity, lost, useless):
    harm = Effects(bleed=2, wound=wound, severity=severity, lost=lost, useless=useless)
    assert parse_effects(describe(harm)) == harm
