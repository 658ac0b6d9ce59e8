"""Fewer fights for the same answer."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from support.skirmishes import skirmish, soldier

import rmwidgets as rm
from rmwidgets._analysis.simulation import stopping
from rmwidgets._analysis.simulation.estimates import share

TRIALS = 600


def play_until(random, chance, enough):
    count = fights = 0
    while not (fights and enough(count, fights)):
        count += sum(random.random() < chance for _ in range(stopping.BATCH))
        fights += stopping.BATCH
    return count, fights


@pytest.mark.parametrize("within", [0.1, 0.05])
@pytest.mark.parametrize("chance", [0.01, 0.03, 0.06, 0.12, 0.3, 0.5, 0.95])
def test_the_intervals_cover_where_the_rule_stops(chance, within):
    random = Random(1)
    ends = [play_until(random, chance, lambda k, n: stopping.is_known([k], n, within)) for _ in range(TRIALS)]
    estimates = [share(*each, stopping.Z_WHEN_STOPPING) for each in ends]
    # 95%, less one standard error.
    assert sum(each.low <= chance <= each.high for each in estimates) / TRIALS > 0.941
    assert sum(abs(each.value - chance) <= within for each in estimates) / TRIALS > 0.941
    assert max(fights for _, fights in ends) <= stopping.most_needed(within)


@pytest.mark.parametrize(("chance", "most_needed"), [(0.01, 80), (0.07, 250), (0.135, 250), (0.4, 30)])
def test_a_count_is_decided_early_and_as_surely_as_by_all_its_fights(chance, most_needed):
    random = Random(1)
    ends = [
        play_until(random, chance, lambda k, n: n >= 400 or stopping.is_decided(k, n, 0.1, 400))
        for _ in range(TRIALS)
    ]
    assert sum((count / fights < 0.1) == (chance < 0.1) for count, fights in ends) / TRIALS > 0.95
    assert sum(fights for _, fights in ends) / TRIALS < most_needed


def test_it_stops_at_the_same_fight_on_any_workers_and_sooner_in_a_clear_case():
    with ThreadPoolExecutor(3) as threads:
        even = [rm.simulate(skirmish(), within=0.1, seed=1, executor=each) for each in (threads, None)]
    assert even[0].to_pandas().equals(even[1].to_pandas())
    wins = even[0].summary().query("measure == 'wins'")
    assert max((wins.high - wins.value).max(), (wins.value - wins.low).max()) <= 0.1
    assert len(rm.simulate(skirmish(ours=1, theirs=6), within=0.1, seed=1)) < len(even[0]) / 2
    assert len(rm.simulate(skirmish(), 30, within=0.01)) == 30


def test_how_many_finds_where_the_risk_is_crossed():
    def road(imps=0):
        fight = rm.Encounter("Road")
        fight.add(soldier("Blue", "rmss", hits=120, at=20) * 2, side="party")
        if imps:
            fight.add(imp * imps)
        return fight

    imp = soldier("Imp", "rmss", hits=15, at=1, shield=0, attacks={"dagger": 40})
    most = rm.how_many(imp, road(), risk=0.2, fights=40, seed=1)
    tried = {int(row["Imp"]): int(row["fights"]) for row in most._report.rows}
    fewer, more = (rm.simulate(road(count), tried[count], seed=1).p_death for count in (most, most + 1))
    assert fewer < 0.2 <= more and tried[1] < 40
    assert f"Imp: {most} can be faced with under a 20% chance of a death" in most._repr_html_()


def test_with_one_foe_more_the_others_roll_the_same_dice():
    def throws(foes):
        rolls = rm.simulate(skirmish(theirs=foes), 1, seed=1).fight(1).log.rolls()
        return rolls.query("who == 'Blue 2'").throw.head(2).tolist()

    assert throws(2) == throws(3)
