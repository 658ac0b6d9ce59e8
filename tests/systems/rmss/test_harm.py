"""Criticals, their timing, and dying."""

import pytest
from support.rmss import begin, duel, end_rounds, enter, fighter, mods, net, swing, turns, warnings

import rmwidgets as rm

HELM_MATTERS = 91
"""A roll on which the built-in slash table's A result depends on a helm."""


def readings(result):
    return [(each.table, each.column, each.roll) for each in result.criticals]


def hindrances(game, rounds):
    """Why Ann could not attack, in each of the coming rounds."""
    found = []
    for _ in range(rounds):
        found.append(warnings(swing(game)).removeprefix("Ann ").rstrip("."))
        game.undo()
        game.end_round()
    return found


# Criticals


def test_a_critical_roll_is_not_open_ended_and_its_effects_apply():
    game = duel(orc={"hits": 500})
    result = swing(game, cell="10BK", rolls=[50, 97])
    (critical,) = result.criticals
    assert readings(result) == [("krush", "B", 97)]
    assert game["Orc"].hits_taken == 10 + critical.hits


def test_a_cell_without_a_type_uses_the_weapons():
    assert readings(swing(duel({"attacks": {"rapier": 80}}), cell="5A", rolls=[50, 10])) == [
        ("puncture", "A", 10)
    ]


@pytest.mark.parametrize(
    ("size", "severity", "felt"),
    [("large", "A", False), ("large", "B", True), ("super-large", "C", False), ("super-large", "D", True)],
)
def test_large_creatures_ignore_light_criticals(size, severity, felt):
    game = duel(orc={"size": size})
    result = swing(game, cell=f"5{severity}S", rolls=[50, 97, 10])
    assert readings(result) == ([(size, "normal", 107)] if felt else [])
    assert (f"Ignored: {size}" in repr(result)) != felt
    assert game["Orc"].hits_taken >= 5


@pytest.mark.parametrize(
    ("weapon", "column"),
    [
        ({"quality": "magic"}, "magic"),
        ({"quality": "mithril"}, "mithril"),
        ({"quality": "holy"}, "holy"),
        ({"quality": "holy", "slaying": ["troll", "giant"]}, "slaying"),
        ({"slaying": "dragon"}, "normal"),
    ],
)
def test_the_weapon_picks_the_large_creatures_column(weapon, column):
    game = duel({"attacks": {"mace": {"ob": 80, **weapon}}}, {"size": "large", "race": "Troll"})
    assert readings(swing(game, cell="5E", rolls=[50, 20])) == [("large", column, 20)]


@pytest.mark.parametrize(("vulnerable", "column"), [((), "heat"), ("heat", "slaying")])
def test_spells_have_their_own_large_table(vulnerable, column):
    game = duel({"attacks": {"fire bolt": 80}}, {"size": "large", "vulnerable": vulnerable})
    assert readings(swing(game, cell="5E", rolls=[50, 20])) == [("large spell", column, 20)]


def test_immunity_ignores_the_critical_and_not_the_hits():
    game = duel(orc={"immune": "slash"})
    assert (swing(game, cell="9ES").criticals, game["Orc"].hits_taken) == ((), 9)


def test_a_result_can_call_for_a_further_critical():
    assert "B krush" in repr(duel().wound("Orc", effects="critical B krush"))


@pytest.mark.parametrize(("helm", "worn"), [(True, True), ("leather", True), (False, False), (None, True)])
def test_a_branch_follows_the_sheet(helm, worn):
    branches = rm.Tables().critical("slash", "A", HELM_MATTERS).branches
    (critical,) = swing(duel(orc={"helm": helm}), cell="1AS", rolls=[50, HELM_MATTERS]).criticals
    assert critical.effects == next(each.effects for each in branches if each.worn == worn)


@pytest.mark.parametrize(
    ("numbers", "said"), [({"at": 13}, "without"), ({"at": 14}, "with"), ({"greaves": True}, "with")]
)
def test_greaves_come_with_the_armor_unless_the_sheet_says(numbers, said):
    assert f"Orc: {said} leg greaves" in repr(duel(orc=numbers).critical("slash", "A", "Orc", rolls=[46]))


def _asked_about_a_helm():
    game = duel({"attacks": {"ladle": 0}})
    game.add(fighter("Wolf"))
    note = game.wound("Ann", hits=1)
    game.attack("Ann", "Orc", rolls=[50])
    game.answer("1AS")
    game.answer(HELM_MATTERS)
    assert game.waiting == "Which is Orc?"
    return game, note, enter(game, 2)


def test_an_asked_helm_is_remembered_through_an_amendment():
    game, earlier, _ = _asked_about_a_helm()
    game.amend(earlier.entry, hits=2)
    assert "Orc: without helm" in repr(game.critical("slash", "A", "Orc", rolls=[HELM_MATTERS]))


def test_an_asked_helm_does_not_pass_to_an_amended_target():
    game, _, attack = _asked_about_a_helm()
    game.amend(attack.entry, target="Wolf")
    assert (game["Wolf"].bleed, game["Wolf"].stun) == (0, 2)


@pytest.mark.parametrize("typed", ["+4H 2 stun", {"text": "Ouch", "hits": 4, "stun": 2}])
def test_a_criticals_effects_can_be_changed_before_they_apply(typed):
    game = duel({"attacks": {"ladle": 0}})
    game.attack("Ann", "Orc", rolls=[50])
    game.answer("1AS")
    game.answer(10)
    assert "The GM changes the effects" in game.answer(typed).rulings[0]
    assert (game["Orc"].hits_taken, game["Orc"].stun) == (5, 2)


# Timing


@pytest.mark.parametrize(
    ("spent", "stunned"), [(0, [True, True, False]), (49, [True, True, False]), (50, [False, True, True])]
)
def test_this_round_counts_unless_half_of_it_is_spent(spent, stunned):
    game = duel()
    game.act("Ann", "shout", activity=spent)
    game.wound("Ann", stun=2)
    assert ["is stunned" in each for each in hindrances(game, 3)] == stunned


def test_half_of_a_shortened_round_is_half():
    game = duel()
    game.orient("Ann", rolls=[60])
    game.act("Ann", "shout", activity=40)
    game.wound("Ann", stun=1)
    game.end_round()
    assert game["Ann"].stun == 1


def test_a_stunned_fighters_attack_is_struck_out():
    game = duel()
    begin(game)
    game.wound("Orc", stun=1)
    assert turns(game) == ["Ann"]


def test_bleeding_starts_next_round_and_runs_until_it_is_healed():
    game, taken = duel(), []
    game.wound("Ann", bleed=3)
    for stopped in (0, 0, 2, 1):
        game.heal("Ann", bleed=stopped)
        game.end_round()
        taken.append(game["Ann"].hits_taken)
    assert taken == [0, 3, 4, 4]


def test_stuns_add_up_and_run_off_worst_first():
    game = duel()
    game.wound("Ann", must_parry=1)
    game.wound("Ann", stun=1)
    game.wound("Ann", stun=1, no_parry=1)
    penalties = []
    for _ in range(4):
        penalties.append(mods(game.maneuver("Ann", rolls=[95], mod=50)).keys() - {"GM"})
        game.end_round()
    assert penalties == [{"no parry"}, {"stunned"}, {"must parry"}, set()]


@pytest.mark.parametrize("wound", [{"stun": 15}, {"stun": 3, "no_parry": 15}, {"stun": 15, "no_parry": 15}])
def test_too_much_stun_knocks_out_until_it_is_down_to_the_limit(wound):
    game = duel({"bonuses": {"Co": 2}})
    game.wound("Ann", **wound)
    assert not game["Ann"].conscious
    assert "comes round" in repr(game.end_round())


@pytest.mark.parametrize("on", [True, False])
def test_the_stun_limit_switch(on):
    game = duel(stun_limit=on)
    game.wound("Ann", stun=11)
    assert game["Ann"].conscious != on


def test_a_penalty_lasts_as_stated_and_spares_db_and_resistance():
    game = duel({"db": 10})
    game.wound("Ann", effects="penalty -20 for 1")
    game.wound("Ann", penalty=5)
    assert net(game.resist("Ann", level=1, rolls=[50])) == 0
    assert (net(swing(game, "Orc", "Ann")), net(swing(game))) == (70, 55)
    game.end_round()
    assert game["Ann"].penalty == -5


def test_a_criticals_bonus_is_the_attackers_for_the_next_round():
    game = duel({"attacks": {"ladle": 0}})
    game.attack("Ann", "Orc", rolls=[50])
    for typed in ("1AS", 10, "bonus +15"):
        game.answer(typed)
    game.end_round()
    assert (net(swing(game)), net(swing(game, "Orc", "Ann"))) == (15, 80)
    game.end_round()
    assert net(swing(game)) == 0


def test_healing_and_editing_wounds():
    game = duel()
    ann = game["Ann"]
    game.wound("Ann", hits=30, stun=2, no_parry=3, must_parry=2, bleed=4, penalty=30)
    game.heal("Ann", hits=50, stun=4, bleed=1, penalty=10)
    assert (ann.hits_taken, ann.stun, ann.no_parry, ann.must_parry, ann.bleed, ann.penalty) == (
        0,
        0,
        0,
        1,
        3,
        -20,
    )
    game.edit("Ann", hits_taken=9, stun=3, must_parry=0, bleed=5, penalty=-5)
    assert (ann.hits_taken, ann.stun, ann.must_parry, ann.bleed, ann.penalty) == (9, 3, 0, 5, -5)


# Dying


@pytest.mark.parametrize(
    ("on", "hits", "alive", "count"),
    [(True, 150, True, None), (True, 151, True, 12), (False, 149, True, None), (False, 150, False, None)],
)
def test_the_death_threshold_switch(on, hits, alive, count):
    game = duel(death_threshold=on)
    game.wound("Ann", hits=hits)
    assert (game["Ann"].alive, game["Ann"].dies_in) == (alive, count)


def test_healing_hits_stops_the_dying_count():
    game = duel()
    game.wound("Ann", hits=151)
    game.heal("Ann", hits=1)
    end_rounds(game, 13)
    assert (game["Ann"].alive, game["Ann"].conscious) == (True, False)


def test_a_count_that_bleeding_starts_runs_from_the_next_round():
    game = duel()
    game.wound("Ann", bleed=200)
    game.end_round()
    swing(game)
    end_rounds(game, 12)
    assert game["Ann"].alive
    game.end_round()
    assert not game["Ann"].alive


@pytest.mark.parametrize(("on", "rounds"), [(True, 12), (False, 24)])
def test_the_soul_timer_switch(on, rounds):
    game = duel(soul_timer=on)
    game.wound("Ann", hits=151)
    end_rounds(game, rounds - 1)
    assert "soul departs" in repr(game.end_round())


def test_after_any_other_death_the_soul_stays_its_own_count():
    game = duel({"soul": 3})
    game.wound("Ann", dies_in=0, bleed=5)
    end_rounds(game, 2)
    assert not warnings(game.heal("Ann", revive=True))
    assert (game["Ann"].conscious, game["Ann"].hits_taken) == (True, 0)
    game.undo()
    game.end_round()
    assert "soul has left" in warnings(game.heal("Ann", revive=True))


def test_a_fatal_wound_can_be_treated_in_time():
    game = duel()
    game.wound("Ann", dies_in=1)
    game.heal("Ann", revive=True)
    game.end_round()
    assert game["Ann"].alive
