import multiprocessing
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import islice

import pytest
from support.skirmishes import SYSTEMS, motley, skirmish, soldier

import rmwidgets as rm


def fates(game, names):
    def fate(name):
        if name not in game:
            return "fled"
        doomed = not game[name].alive or getattr(game[name], "dies_in", None) is not None
        on_its_feet = "fled" if game[name].stance else "standing"
        return "dead" if doomed else on_its_feet if game[name].conscious else "down"

    return list(map(fate, names))


@pytest.mark.parametrize("placed", [False, True], ids=["no map", "map"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_game_given_the_same_dice_ends_the_same_and_needs_no_ruling(system, placed):
    result = rm.simulate(motley(system, placed), 3, seed=1, reserves=3, tactics={"Red": {"flee": 0.5}})
    rows = result.to_pandas().set_index("fight")
    names = [column.removesuffix(" fate") for column in rows.columns[2:]]
    for number, row in rows.iterrows():
        game = result.fight(number)
        log = game.log.to_pandas()
        assert (fates(game, names), game.round - 1) == (list(row.iloc[2:]), row["rounds"])
        assert [ruling for ruling in log.rulings if ruling] == []
        assert "Not needed" not in game.log._repr_html_()
        assert ("move" in set(log.action)) == placed


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_simulator_and_a_game_reach_the_very_same_state(system):
    from rmwidgets._analysis.simulation.fight import Fight

    result = rm.simulate(motley(system, True), 1, seed=2)
    fight, game = Fight(result._setup, "2", 1), result.fight(1)
    fight.ending()
    for part in game._engine.rules.parts:
        if part.name not in ("seen", "explored"):  # Nobody watches a simulated fight, so no fog lifts.
            assert fight.state.all(part) == game._engine.state.all(part), part.name


@pytest.mark.parametrize("system", SYSTEMS)
def test_equal_sides_win_equally_often(system):
    steadfast = {"morale": False}
    wins = rm.simulate(skirmish(system), 300, seed=1, tactics=steadfast, executor=ThreadPoolExecutor(1)).wins
    assert wins.sum() > 0.9
    # Three standard errors of the difference.
    assert abs(wins["party"] - wins["reds"]) < 3 / 300**0.5


def test_a_seed_gives_the_same_fights_on_any_workers(tmp_path):
    (tmp_path / "broadsword.csv").write_text(
        "broadsword," + ",".join(map(str, range(20, 0, -1))) + "\n1-150" + ",30" * 20
    )
    fight = rm.Encounter("Own", tables=rm.Tables(tmp_path))
    fight.add(soldier("Blue", "rmss") * 2, side="party")
    fight.add(soldier("Red", "rmss") * 2)
    with (
        ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as spawned,
        ThreadPoolExecutor(3) as threads,
    ):
        frames = [
            rm.simulate(fight, 60, seed=7, executor=each).to_pandas() for each in (spawned, threads, None)
        ]
    assert frames[0].equals(frames[1]) and frames[0].equals(frames[2])
    assert frames[0].head(5).equals(rm.simulate(fight, 5, seed=7).to_pandas())
    assert not frames[0].equals(rm.simulate(fight, 60, seed=8).to_pandas())
    assert frames[0].rounds.max() <= 5


def test_a_dask_cluster_gets_the_gms_tables_and_map_and_gives_what_one_core_does(own_tables):
    from distributed import Client, LocalCluster

    field = rm.Map(24, 16)
    field.wall("1202", "1209")
    fight = rm.Encounter("Own", map=field, tables=rm.Tables(own_tables))
    fight.add(soldier("Blue", "rmss") * 2, side="party", near="0505")
    fight.add(soldier("Red", "rmss") * 2, near="1905")
    alone = rm.simulate(fight, 20, seed=7)
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        Client(cluster) as client,
    ):
        shared = rm.simulate(fight, 20, seed=7, executor=client.get_executor())
    assert shared.to_pandas().equals(alone.to_pandas()) and shared.falls().equals(alone.falls())
    assert "broadsword.csv" in shared.fight(1).log._repr_html_()


def test_it_goes_on_from_a_fight_in_progress_and_changes_nothing():
    game = rm.Game(seed=1)
    game.start(skirmish())
    game.initiative()
    game.wound("Red 1", dies_in=0)
    game.wound("Red 2", hits=45, stun=5)
    before = game.roster()
    result = rm.simulate(game, 20, seed=1)
    assert result.wins["party"] >= 0.9
    assert set(result.to_pandas()["Red 1 fate"]) == {"dead"}
    assert game.roster().equals(before)


def test_an_interrupted_run_keeps_what_it_has():
    class Impatient(ThreadPoolExecutor):
        def submit(self, job, *args):
            if args[-1].start <= 20:
                return super().submit(job, *args)
            stopped = Future()
            stopped.set_exception(KeyboardInterrupt())
            return stopped

    result = rm.simulate(skirmish(), 1000, seed=1, executor=Impatient(1))
    assert len(result) == 20
    assert "20 of 1,000 fights, interrupted" in repr(result)


def test_tactics_are_followed_and_printed():
    tactics = {"parry": 0.5, "reds": {"Flee": 0.99}, "Blue 1": {"parry": 0, "target": "weakest"}}
    result = rm.simulate(skirmish(), 10, seed=1, tactics=tactics)
    assert "Blue 1: go for the weakest foe; parry with 0% of OB; never flee" in repr(result)
    assert "reds: go for the nearest foe; parry with 50% of OB; flee under 99% of their hits" in repr(result)
    assert "fled" in set(result.to_pandas()["Red 1 fate"])
    orders = list(result.fight(1).log.to_pandas().summary[:2])
    assert orders == ["Orders for Blue 1: Red 1", "Orders for Blue 2: Red 2, parry 40"]


def test_the_weakest_foe_is_gone_for():
    game = rm.Game()
    game.start(skirmish())
    game.wound("Red 2", hits=10)
    first = rm.simulate(game, 1, tactics={"target": "weakest"}).fight(1).log.to_pandas().summary[0]
    assert first.startswith("Orders for Blue 1: Red 2")


@pytest.mark.parametrize("system", SYSTEMS)
def test_sides_that_never_close_draw(system):
    result = rm.simulate(skirmish(system, placed=True), 1, tactics={"close": False})
    assert (result.wins.sum(), result.p_death) == (0, 0)
    assert result.to_pandas().winner.isna().all()


def test_the_summary_agrees_with_the_rows_and_has_wilson_intervals():
    result = rm.simulate(skirmish(ours=1, theirs=12), 20, seed=1)
    rows, summary = result.to_pandas(), result.summary().set_index(["measure", "who"])
    assert list(summary.loc["wins", "party"].round(3)) == [0, 0, 0.161]
    assert summary.value["dead", "Blue 1"] == (rows["Blue 1 fate"] == "dead").mean()
    assert summary.value["rounds", ""] == pytest.approx(rows.rounds.mean())
    assert result.p_death == 1


def test_it_says_why_a_death_is_likelier_than_anyone_is_to_die():
    result = rm.simulate(skirmish(ours=1, theirs=3), 20, seed=1)
    assert result.p_death > (result.to_pandas()["Blue 1 fate"] == "dead").mean()
    for shown in (repr(result), result._repr_html_()):
        assert "anyone left down when the fight is lost" in shown


def test_a_chart_labels_its_ticks_with_their_own_values():
    chart = rm.simulate(skirmish(), 5, seed=1).plot()
    wins, fates, rounds = chart.axes
    rounds.set_ylim(0, 0.165)  # Its ticks fall at 2.5%, 5%, 7.5%...
    for axis in (wins.xaxis, fates.xaxis, rounds.yaxis):
        labels = [float(each.get_text().rstrip("%")) for each in axis.get_ticklabels()]
        assert labels == pytest.approx(100 * axis.get_ticklocs())


def test_it_says_what_it_left_out_and_keeps_names_as_text():
    fight = skirmish()
    fight.add(soldier("<b>$\\x$", "rmss"), side="party")
    fight.reserve(soldier("Late", "rmss"), side="reds", group="rear")
    result = rm.simulate(fight, 5)
    page = result._repr_html_()
    assert "the reserves (rear)" in page and "&lt;b&gt;$\\x$" in page and "data:image/png" in page
    assert "Late fate" not in result.to_pandas()
    assert "Late fate" in rm.simulate(fight, 1, reserves={"Rear": 2}).to_pandas()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fights": 0}, "from 1 to 1,000,000"),
        ({"fights": 10**9}, "from 1 to 1,000,000"),
        ({"tactics": {"pary": 0.5}}, "Did you mean 'parry'"),
        ({"tactics": {"parry": 40}}, "<= 1"),
        ({"tactics": {"rds": {"flee": 0.5}}}, "Did you mean 'reds'"),
        ({"tactics": "bold"}, "Give tactics as in"),
        ({"reserves": {"rear": 2}}, "no reserve group"),
        ({"within": 5}, "a chance from"),
        ({"executor": 4}, "concurrent.futures"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(rm.RulesError, match=message):
        rm.simulate(skirmish(), **options)


def test_one_side_or_a_missing_table_is_refused():
    fight = rm.Encounter("Alone")
    fight.add(soldier("Blue", "rmss", attacks={"zweiflail": 50}), side="party")
    with pytest.raises(rm.RulesError, match="two sides"):
        rm.simulate(fight)
    fight.add(soldier("Red", "rmss"))
    with pytest.raises(rm.RulesError, match="Blue cannot be simulated without a table for zweiflail"):
        rm.simulate(fight)


@pytest.mark.parametrize("system", SYSTEMS)
def test_what_the_rules_remember_is_what_they_would_work_out_afresh(system):
    from rmwidgets._analysis.simulation.fight import Fight

    fight = Fight(rm.simulate(motley(system, True), 1, seed=3)._setup, "3", 1)
    rules, tables = fight.setup.rules, fight.play.tables
    for request in islice(fight.requests(), 150):
        fight.play.do(request)
        fresh = fight.state.draft()
        assert not fresh.views
        assert rules.suggest(fight.state, tables) == rules.suggest(fresh, tables)
        for name in fight.state.all(rules.sheets):
            assert rules.numbers(fight.state, name) == rules.numbers(fresh, name)
            assert rules.status(fight.state, name) == rules.status(fresh, name)
