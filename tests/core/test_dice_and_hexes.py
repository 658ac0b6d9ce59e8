import pytest
from hypothesis import given
from hypothesis import strategies as st

import rmwidgets as rm
from rmwidgets._core.dice import nearest
from rmwidgets._core.modifiers import Modifier, as_additions, total
from rmwidgets._maps.grid import Grid, label

high = st.integers(96, 100)
last = st.integers(1, 95)


def rolled(dice, *throws):
    return rm.Game().roll(dice, rolls=throws).total


@given(st.integers(1, 100), st.lists(high, max_size=4), last)
def test_open_ended_rolls_against_a_plain_reading(first, more, final):
    rest = sum(more) + final
    up, down = first + rest if first >= 96 else first, first - rest if first <= 5 else first
    throws = (first, *more, final)
    assert rolled("d100", *throws) == first
    assert rolled("high open-ended", *throws) == up
    assert rolled("low open-ended", *throws) == down
    assert rolled("open-ended", *throws) == up + down - first


@given(st.integers(1, 10), st.integers(1, 20), st.integers(-20, 20), st.integers())
def test_a_formula_stays_within_its_dice(count, sides, constant, seed):
    result = rm.Game(seed=seed).roll(f"{count}d{sides}{constant:+}")
    assert count + constant <= result.total <= count * sides + constant


def test_typed_dice():
    assert rolled("d100", "00") == 100
    assert rolled("d100", "07") == 7
    assert rolled("d10", "0") == 10
    assert rolled("2d6 - d4 + 3", 7, 2) == 8


@pytest.mark.parametrize(
    ("dice", "typed"), [("d100", 101), ("d100", -3), ("d100", "x"), ("2d10", 1), ("d6", 1.5)]
)
def test_a_roll_that_the_dice_cannot_give(dice, typed):
    with pytest.raises(rm.RulesError, match="is not a roll of"):
        rolled(dice, typed)


@pytest.mark.parametrize("dice", ["2d", "d0", "0d6", "101d6", "d6+", "sword"])
def test_a_formula_that_cannot_be_thrown(dice):
    with pytest.raises(rm.RulesError, match="dice"):
        rolled(dice)


@pytest.mark.parametrize(("value", "rounded"), [(32.5, 33), (33.5, 34), (-2.5, -2), (73.2, 73), (73.8, 74)])
def test_halves_round_up(value, rounded):
    assert nearest(value) == rounded


def test_only_the_final_figure_is_rounded():
    half = Modifier("half", 50, "scale")
    assert total([Modifier("OB", 9), half, half]) == 2


@given(
    st.lists(
        st.builds(Modifier, st.just("x"), st.integers(-150, 150), st.sampled_from(["add", "scale", "cap"]))
    )
)
def test_a_bonus_as_additions_has_the_same_total(steps):
    assert sum(step.value for step in as_additions(tuple(steps))) == total(steps)


@given(st.tuples(st.integers(1, 999), st.integers(1, 999)))
def test_a_label_reads_back(place):
    assert Grid(999, 999).hex(label(place)) == place


@pytest.mark.parametrize("place", ["812", "0013", "1301", (1, 2, 3), (1.5, 2), None])
def test_what_is_not_a_hex_of_the_map(place):
    with pytest.raises(rm.RulesError, match=r"not a hex|off the map"):
        rm.Map(12, 12).distance("0101", place)
