"""Wounds that outlast a fight, and what death costs."""

import pytest
from support.downtime import party
from support.rmss import end_rounds, example, warnings

import rmwidgets as rm


def wounded(kind=None, *, nerves=True, numbers=None, **harm):
    game = party("Bo", **numbers or {})
    game.switch(nerve_damage=nerves)
    game.wound("Ann", **harm)
    if kind:
        game.diagnose("Ann", kind=kind)
    return game


def penalties(game, *days):
    """Ann's penalty after each of these further rests."""
    return [game.rest(days=each) and game["Ann"].penalty for each in days]


@pytest.mark.parametrize(
    ("kind", "harm", "severity"),
    [
        (None, {"penalty": -20, "bleed": 5}, "light"),
        (None, {"penalty": -21}, "medium"),
        (None, {"bleed": 6}, "medium"),
        (None, {"penalty": -50, "bleed": 10}, "medium"),
        (None, {"penalty": -51}, "severe"),
        (None, {"penalty": -5, "bleed": 11}, "severe"),
        ("bone", {"penalty": -5}, "medium"),
        ("sprain", {"penalty": -5}, "medium"),
    ],
)
def test_severity(kind, harm, severity):
    assert wounded(kind, **harm).diagnose("Ann").outcome.startswith(severity)


def test_a_criticals_place_and_kind_name_the_wound():
    game = party()
    roll = next(n for n in range(1, 101) if game.tables.critical("krush", "C", n).penalty)
    (critical,) = game.critical("krush", "C", "Ann", rolls=[roll]).criticals
    assert critical.wound and f"1. {critical.location} {critical.wound}" in repr(game.diagnose("Ann"))


def test_first_aid_mends_a_light_wound_until_it_reopens():
    game = wounded(bleed=4, penalty=-15)
    game.edit("Bo", **{"skills.first aid": 60})
    assert game.first_aid("Ann", rolls=[20]).outcome == "partial success"
    assert game["Ann"].bleed == 4
    assert game.first_aid("Ann", rolls=[60]).passed == ("Bo",)
    assert (game["Ann"].bleed, game["Ann"].penalty) == (0, 0)
    game.diagnose("Ann", reopen=True)
    assert (game["Ann"].bleed, game["Ann"].penalty) == (4, -15)
    assert "only once" in warnings(game.first_aid("Ann", rolls=[60]))


def test_first_aid_slows_the_worst_bleeding_by_five():
    game = wounded(bleed=2)
    game.wound("Ann", bleed=12, penalty=-30)
    assert "severe" in game.first_aid("Ann", bonus=90, rolls=[50]).outcome
    assert (game["Ann"].bleed, game["Ann"].penalty) == (9, -30)
    game.first_aid("Ann", bonus=90, rolls=[50])
    assert game["Ann"].bleed == 7


def test_first_aid_on_an_organ_is_a_ruling():
    assert "cannot help medium organ" in warnings(wounded("organ", bleed=7).first_aid("Ann", rolls=[50]))


def test_a_bound_wound_heals_for_good():
    game = wounded(bleed=3)
    game.first_aid("Ann", bonus=90, rolls=[50])
    assert "wound healed" in repr(game.rest(days=1, rolls=[50]))
    with pytest.raises(rm.RulesError, match="Ann has no wound"):
        game.diagnose("Ann", reopen=True)


def test_jogging_would_reopen_a_bound_wound():
    game = wounded(bleed=3)
    game.first_aid("Ann", bonus=90, rolls=[50])
    assert game.travel(mode="jog").outcome == "not begun; Ann's wounds reopen"
    assert game.travel().outcome == "10 miles in 4 hours"
    assert game.travel(mode="jog", anyway=True).outcome.endswith("Ann dies")


@example("rmss.nerve")
def test_a_nerve_outlasts_its_wound():
    game = wounded("muscle", penalty=-30)
    card = repr(game.rest(days=1, rolls=[17, 70, 20, 80]))
    assert "as muscle: 8 days" in card and "as organ: 30 days" in card
    assert penalties(game, 7, 21, 1) == [-22, -1, 0]


@example("rmss.nerve-permanent")
def test_nerve_damage_can_be_for_good():
    game = wounded(penalty=-40, numbers={"bonuses": {"Co": -5}})
    assert "9 -15 3 × Co = -6 against 40: -20 for good" in repr(game.rest(rolls=[40, 50, 50, 9]))
    assert penalties(game, 365) == [-20]
    game.heal("Ann", penalty=20)
    assert game["Ann"].penalty == 0


@pytest.mark.parametrize(("rolls", "left"), [([41], 0), ([40], -20), ([5, 15], -20), ([5, 16], -40)])
def test_how_much_nerve_damage_lasts(rolls, left):
    game = wounded("nerve", penalty=-40)
    game.rest(days=365, rolls=[50, *rolls])
    assert game["Ann"].penalty == left


def test_a_useless_limb_is_at_minus_100_with_certain_nerve_damage():
    game = wounded(penalty=-10)
    game.diagnose("Ann", useless=True)
    assert game["Ann"].penalty == -100
    card = repr(game.rest(rolls=[50, 50, 90, 49]))
    assert "nerve's recovery" in card and "-50 for good" in card and "short by 1" in card


def test_a_severe_wound_leaves_nothing_on_exactly_100():
    card = repr(wounded(penalty=-60, nerves=False).rest(rolls=[50, 50]))
    assert "50 +50 Constitution = 100 against 100: none" in card


def three_wounds():
    game = wounded("concussion", penalty=-55, nerves=False)
    game.wound("Ann", penalty=-15)
    game.diagnose("Ann", kind="bone")
    game.wound("Ann", bleed=1)
    game.first_aid("Ann", bonus=200, rolls=[50])
    return game, game.rest(1, rolls=[70, 90, 50, 50])


@example("rmss.recovery-total")
def test_several_wounds_take_the_longest_time_and_half_the_others():
    assert "-70 in all, over 34.5 days" in repr(three_wounds()[1])


@example("rmss.recovery-daily")
def test_the_penalty_falls_daily():
    game, _ = three_wounds()
    assert game["Ann"].penalty == -70
    assert penalties(game, 1, 1, 32, 0.5) == [-67, -65, -1, 0]


def test_a_short_recovery_goes_by_the_hour_and_race_counts():
    game = wounded("muscle", penalty=-20, nerves=False, numbers={"race": "dwarf"})
    assert "2 ×50% dwarf = 1 day" in repr(game.rest(6, rolls=[70]))
    assert game["Ann"].penalty == -15


def test_a_small_penalty_is_spread_over_a_long_recovery():
    game = wounded(penalty=-10)
    game.diagnose("Ann", days=20)
    assert penalties(game, 1, 1, 17, 1) == [-10, -9, -1, 0]


def test_a_new_wound_joins_a_recovery_under_way():
    game = wounded(penalty=-40)
    game.diagnose("Ann", days=20)
    assert penalties(game, 10) == [-20]
    game.wound("Ann", penalty=-4)
    game.diagnose("Ann", days=4)
    assert penalties(game, 1, 10, 1) == [-22, -2, 0]


def test_time_does_not_undo_a_healing_spell():
    game = wounded(penalty=-40)
    game.diagnose("Ann", days=20)
    game.heal("Ann", penalty=30)
    assert penalties(game, 1, 17) == [-10, -4]


@pytest.mark.parametrize(
    ("options", "message"), [({"wound": 2}, "has 1 wound"), ({"kind": "bones"}, "Did you mean 'bone'")]
)
def test_a_mistyped_ruling_is_explained(options, message):
    with pytest.raises(rm.RulesError, match=message):
        wounded(bleed=1).diagnose("Ann", **options)


def test_the_sheet_has_buttons_for_wounds_and_shows_experience():
    game = wounded(bleed=3, location="leg")
    sheet = rm.CharacterSheet(game, "Ann")
    shown = str(sheet.get_state())
    sheet.close()
    assert all(words in shown for words in ("1. leg", "light, bleed 3", "first_aid", "next level at 20,000"))


# Death


def test_a_rest_waits_for_a_departing_soul_unless_it_is_kept():
    game = wounded(dies_in=0)
    assert game.rest().outcome == "not begun; Ann's soul leaves in 12 rounds"
    game.effect("Ann", "Lifekeeping", rounds=2 * 360)
    assert game.rest(1).outcome == "1 hour"
    assert game["Ann"].effects == ("Lifekeeping",)
    assert game.rest(2).outcome == "not begun; Ann's soul leaves in 372 rounds"
    assert "the soul departs" in repr(game.rest(2, anyway=True))
    assert "soul has left" in warnings(game.heal("Ann", revive=True))


def test_the_log_knows_how_long_a_mind_decayed():
    game = wounded(dies_in=0)
    end_rounds(game, 5)
    game.heal("Ann", revive=True)
    end_rounds(game, 3)
    result = game.lose_stats("Ann", rolls=[5, 6, 7, 8, 9, 20])
    assert "dead for 5 rounds" in repr(result)
    assert result.outcome == "Re -1, Em -2, In -3, SD -4, Pr -15"
    with pytest.raises(rm.RulesError, match="no rounds of decay"):
        game.lose_stats("Ann")


def test_preservation_halts_decay():
    game = wounded(dies_in=0)
    end_rounds(game, 2)
    game.effect("Ann", "preservation")
    game.rest(anyway=True)
    assert "dead for 2 rounds" in repr(game.lose_stats("Ann"))


def constitution(game):
    """As a drain of nothing reports it."""
    return int(game.lose_stats("Ann", drain=0).outcome.split()[-1])


@pytest.mark.parametrize(
    ("options", "regained"),
    [
        ({"days": 3}, 3),
        ({"days": 15, "activity": "active"}, 2),
        ({"days": 3, "sacred": True}, 6),
        ({"days": 2, "sacred": True, "holy": True, "rolls": [11]}, 15),
        ({"days": 99}, 20),
    ],
)
def test_drained_constitution_returns(options, regained):
    game = party()
    assert game.lose_stats("Ann", drain=20).outcome == "Constitution 50 → 30"
    game.rest(**options)
    assert constitution(game) == 30 + regained


def test_draining_to_nothing_makes_an_undead():
    game = party()
    assert game.lose_stats("Ann", drain=60).outcome.endswith("undead")
    assert not game["Ann"].alive


def test_first_aid_is_given_by_whoever_is_best_after_wounds():
    game = party("Eda", skills={"first aid": 50})
    game.edit("Ann", **{"skills.first aid": 60})
    game.wound("Ann", bleed=2, penalty=-25)
    assert "Eda tends Ann" in repr(game.first_aid("Ann", rolls=[70]))
