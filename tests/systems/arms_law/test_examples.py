"""The worked examples of the rules."""

import pytest
from support.arms_law import BOW, duel, join
from support.rmss import end_rounds, example, fighter, mods, net, swing, warnings

import rmwidgets as rm
from rmwidgets import arms_law

MONK = {"ob": 100, "blows": 2, "foes": 3}
KATA = {"attacks": {"kata": {"ob": 110, "table": "strikes rank 1", "kata": "morning star"}}}


@pytest.mark.parametrize(
    ("dice", "rolls", "total"),
    [
        pytest.param("d100", ["47"], 47, id="arms-law.d100"),
        pytest.param("low open-ended", [4, 97, 3], -96, id="arms-law.low-open"),
        pytest.param("high open-ended", [99, 96, 4], 199, id="arms-law.high-open"),
    ],
)
def test_dice(dice, rolls, total):
    assert duel().roll(dice, rolls=rolls).total == total


@example("arms-law.attack-open")
def test_an_attack_roll_goes_on_upwards():
    assert swing(duel(), rolls=[97, 99, 4]).total == 200 + 80


@pytest.mark.parametrize(
    ("weapon", "natural", "fumbles"),
    [
        pytest.param("rapier", 12, False, id="arms-law.rapier"),
        pytest.param("battle axe", 4, True, id="arms-law.axe-fumble"),
        ("battle axe", 6, False),
        pytest.param("medium claw", 2, True, id="arms-law.bear-fumble"),
    ],
)
def test_fumble_ranges(weapon, natural, fumbles):
    assert (duel({"attacks": {weapon: 51}}).attack("Ann", "Orc", rolls=[natural]).cell == "F") == fumbles


@pytest.mark.parametrize(
    ("weapon", "second"),
    [
        pytest.param({"slaying": "griffon"}, "slaying", id="arms-law.slaying"),
        pytest.param({"quality": "holy"}, "holy", id="arms-law.holy"),
    ],
)
def test_a_second_critical_on_the_same_roll(weapon, second):
    game = duel({"attacks": {"spear": {"ob": 80, **weapon}}}, {"race": "griffon"})
    result = swing(game, cell="22EP", rolls=[50, 96, 11])
    assert [(c.table, c.column, c.roll) for c in result.criticals] == [
        ("puncture", "E", 96),
        ("large", second, 107),
    ]


@example("arms-law.cap")
def test_totals_past_150_read_as_150():
    result = duel({"attacks": {"composite bow": 100}}, {"at": 15, "db": 30}).attack("Ann", "Orc", rolls=[87])
    assert (result.total, result.cell) == (157, str(rm.Tables().attack("composite bow", 150, at=15)))


@example("arms-law.size-cap")
def test_a_medium_attack_stops_at_120():
    result = duel({"attacks": "50MCl"}, {"at": 13}).attack("Ann", "Orc", rolls=[82])
    assert (result.total, result.cell) == (132, str(rm.Tables().attack("claw", 120, at=13)))


@example("arms-law.read-cell")
def test_a_cell_is_hits_severity_and_type():
    game = duel()
    (critical,) = swing(game, cell="22EP", rolls=[50, 1]).criticals
    assert (game["Orc"].hits_taken - critical.hits, critical.column, critical.table) == (22, "E", "puncture")


@example("arms-law.parry-split")
def test_ob_splits_three_ways():
    game = duel({"db": 30, "shield": "normal", "attacks": {"broadsword": 85}})
    join(game, "Archer", **BOW)
    game.declare("Ann", attack="Orc", parry=10, missile_parry=25, shield="Archer")
    assert net(swing(game, "Archer", "Ann")) == 80 - (50 + 25)
    game.edit("Ann", db=50)
    assert net(swing(game, "Orc", "Ann")) == 80 - 60
    assert net(swing(game)) == 50


@example("arms-law.armor-quality")
def test_fine_armor_keeps_its_type():
    result = duel(orc={"at": 14, "db": 10, "armor_bonus": 10}).attack("Ann", "Orc", rolls=[50])
    assert (result.total, result.cell) == (120, str(rm.Tables().attack("broadsword", 120, at=14)))


@pytest.mark.parametrize(
    ("sum_", "expected"),
    [
        pytest.param(
            lambda: [arms_law.quickness_db(arms_law.stat_bonus(98), at=at) for at in (1, 17)],
            [20, 10],
            id="arms-law.quickness-db",
        ),
        pytest.param(lambda: arms_law.rank_bonus(13), 56, id="arms-law.skill-13"),
        pytest.param(lambda: arms_law.stat_bonus(95), 15, id="arms-law.strength"),
        pytest.param(
            lambda: arms_law.rounds_until_exhausted("walk", constitution=90), 2700, id="arms-law.walk"
        ),
        pytest.param(
            lambda: arms_law.base_rate(at=17, encumbrance=arms_law.encumbrance(61, 200)),
            20,
            id="arms-law.laden",
        ),
        pytest.param(
            lambda: arms_law.base_rate(
                inches=79, qu_bonus=5, st_bonus=15, at=14, encumbrance=arms_law.encumbrance(27, 220)
            ),
            55,
            id="arms-law.base-rate",
        ),
        pytest.param(lambda: arms_law.armor_endurance(16, bonus=10), 1000, id="arms-law.endurance"),
    ],
)
def test_sums(sum_, expected):
    assert sum_() == expected


@example("arms-law.cover")
def test_half_hard_cover():
    game = duel(BOW)
    game.effect("Orc", "half hard cover")
    assert mods(swing(game))["half hard cover"] == -50


@pytest.mark.parametrize(
    ("bow", "switches", "bonus"),
    [
        pytest.param(10, {}, 8, id="arms-law.bow-arrow"),
        pytest.param(15, {"lesser_bow_bonus": True}, 5, id="arms-law.bow-arrow-lesser"),
        (15, {"both_bow_bonuses": True}, 20),
    ],
)
def test_bow_and_arrow(bow, switches, bonus):
    game = duel({"attacks": {"composite bow": {"ob": 80, "bonus": bow, "ammunition": 5}}}, **switches)
    assert mods(swing(game))["weapon"] == bonus


@example("arms-law.position")
def test_positions_add_up():
    game = duel()
    assert net(swing(game, position="rear")) == 80 + 35
    game.effect("Orc", "surprised")
    assert net(swing(game, position="rear")) == 80 + 55


@example("arms-law.range")
def test_range_bands():
    assert [net(swing(duel(BOW), feet=feet)) - 80 for feet in (10, 100, 200, 300)] == [25, 0, -35, -60]
    assert "out of range" in warnings(swing(duel(BOW), feet=301))


@example("arms-law.orientation")
def test_orientation_is_a_chance():
    for second, outcome in (
        (72, "Ann loses this round"),
        (31, "Ann loses this round"),
        (30, "Ann is in control"),
    ):
        result = duel({"bonuses": {"SD": 15}}).orient(
            "Ann", difficulty="very hard", mod=-20, rolls=[76, second]
        )
        assert (result.total, result.outcome) == (71, outcome)


def leaper():
    game = duel({"at": 13, "bonuses": {"Ag": 25}})
    game.wound("Ann", hits=26)
    return game


@example("arms-law.leap")
def test_a_result_is_a_share():
    result = leaper().maneuver("Ann", "leap", feet=15, rolls=[91])
    assert (result.total, result.outcome) == (96, "80%, 12 ft")


@example("arms-law.rope")
def test_a_result_is_a_chance():
    outcomes = [leaper().maneuver("Ann", reading="chance", rolls=[91, roll]).outcome for roll in (80, 81)]
    assert outcomes == ["succeeds", "fails"]


@example("arms-law.chase")
def test_running_under_pressure():
    game = duel({"move": 60, "mmp": -20})
    moves = [game.move("Ann", feet=120, pace="run", pressure=True, rolls=[roll]) for roll in (90, 10)]
    assert [move.outcome for move in moves] == ["120 ft of 120 ft, run, 100%", "60 ft of 120 ft, run, 100%"]


@example("arms-law.sprint")
def test_sprinting_until_exhausted():
    game = duel({"constitution": 90})
    for _ in range(18):
        result = game.move("Ann", feet=150, pace="sprint")
        assert (result.outcome, result.rulings) == ("150 ft, sprint, 100%", ())
        game.end_round()
    assert mods(swing(game))["tired"] == -100
    assert "too tired" in warnings(game.move("Ann", feet=5, pace="sprint"))


@example("arms-law.reload-long")
def test_a_loading_runs_into_the_next_round():
    game = duel({"attacks": {"light crossbow": {"ob": 80, "reload": 150}}}, reloading_by_activity=True)
    swing(game)
    game.end_round()
    assert game.act("Ann", "reload").outcome == "100%, 50% to go"
    game.end_round()
    assert game.act("Ann", "reload").outcome == "50%, done"
    assert not warnings(swing(game))


@example("arms-law.reload-rush")
def test_a_rushed_loading():
    game = duel(BOW, reloading_by_activity=True, rushed_reloading=True)
    swing(game)
    assert game.act("Ann", "reload", rush=20).outcome == "40%, done"
    game.end_round()
    assert mods(swing(game))["reloading"] == -20


@example("arms-law.armor-severity")
def test_damaged_armor_worsens_criticals():
    game = duel(orc={"hits": 1000, "at": 16, "armor_bonus": 10}, armor_damage=True)
    swing(game, cell="450")
    assert game["Orc"].armor_damage == 45
    for severity, felt in zip("ABCDE", "CDEEE", strict=True):
        assert swing(game, cell=f"5{severity}S", rolls=[50, 1]).criticals[0].column == felt
        game.undo()


@pytest.mark.parametrize(
    ("rounds", "conscious"),
    [
        pytest.param(0, False, id="arms-law.stun-limit"),
        (3, False),
        pytest.param(4, True, id="arms-law.stun-wake"),
    ],
)
def test_the_stun_limit(rounds, conscious):
    game = duel({"hits": 77}, stun_limit=True)
    game.wound("Ann", stun=17)
    end_rounds(game, rounds)
    assert (arms_law.stun_limit(77), game["Ann"].conscious) == (13, conscious)


def in_both_systems(name):
    return pytest.mark.parametrize("system", [pytest.param("arms_law", id=name), "rmss"])


@in_both_systems("arms-law.double")
def test_two_blows_on_one_foe(system):
    game = duel({"attacks": {"strikes rank 1": MONK}}, {"db": 60}, system=system)
    game.declare("Ann", blows=2)
    result = game.attack("Ann", "Orc", rolls=[10, 11])
    assert not result.rulings
    assert "10 +70 -60 = 20" in repr(result) and "11 +70 -60 = 21" in repr(result)


@in_both_systems("arms-law.two-foes")
def test_two_foes(system):
    game = duel({"attacks": {"strikes rank 1": {"ob": 80, "foes": 2}}}, {"db": 60}, system=system)
    join(game, "Goblin", db=50)
    game.declare("Ann", others="Goblin")
    result = game.attack("Ann", "Orc", rolls=[10, 11])
    assert not result.rulings
    assert "10 +60 -60 = 10" in repr(result) and "11 +60 -50 = 21" in repr(result)


@in_both_systems("arms-law.kata-ob")
def test_a_kata_costs_ob_and_fumbles_less(system):
    fumbled, made = (duel(KATA, system=system).attack("Ann", "Orc", rolls=[natural]) for natural in (4, 5))
    assert (fumbled.cell, made.total) == ("F", 5 + 90)


@pytest.fixture
def kata_tables(tmp_path):
    """The cells and the effects that the example reads, as a GM's own files."""
    armor = ",".join(map(str, range(20, 0, -1)))
    for name, cells in {
        "strikes": {"106-150": "19E", "105": "10B", "3-104": "1"},
        "morning star": {"150": "27EK", "9-149": "1"},
    }.items():
        rows = [f"{rolls},{','.join([cell] * 20)}" for rolls, cell in cells.items()]
        (tmp_path / f"{name}.csv").write_text("\n".join([f"{name},{armor}", *rows]))
    for name, column, effects in (
        ("strikes", "B", "+6 hits, stun 1"),
        ("krush", "A", "+5 hits, must parry 1 at -25"),
    ):
        rows = [
            f"01-51,{column},A tap.,+1 hit",
            f'52,{column},A blow.,"{effects}"',
            f"53-100,{column},A tap.,+1 hit",
        ]
        (tmp_path / f"{name} critical.csv").write_text("\n".join(["roll,column,text,effects", *rows]))
    return rm.Tables(tmp_path)


def _kata(system, tables):
    game = rm.Game(system=system, seed=1, tables=tables)
    game.add(fighter("Ann", **KATA), side="party")
    game.add(fighter("Orc", at=9, db=30))
    return game, game.attack("Ann", "Orc", rolls=[45, 52])


@in_both_systems("arms-law.kata-hits")
def test_a_kata_adds_the_weapons_hits(system, kata_tables):
    game, result = _kata(system, kata_tables)
    assert result.total == 105
    assert "10 +27 morning star -19 strikes = 18 hits" in repr(result)
    assert game["Orc"].hits_taken - sum(critical.hits for critical in result.criticals) == 18


@in_both_systems("arms-law.kata-total")
def test_a_kata_adds_a_lighter_critical_and_the_worst_effect_comes_first(system, kata_tables):
    game, result = _kata(system, kata_tables)
    assert [(c.table, c.column, c.roll, c.hits) for c in result.criticals] == [
        ("strikes", "B", 52, 6),
        ("krush", "A", 52, 5),
    ]
    assert (game["Orc"].hits_taken, game["Orc"].stun) == (29, 1)
    game.end_round()
    blow = mods(swing(game))
    assert "stunned target" not in blow
    assert blow["foe's parry"] == -(80 - 10 - 25)
    game.end_round()
    assert "foe's parry" not in mods(swing(game))


@in_both_systems("arms-law.wolverine")
@pytest.mark.parametrize(
    ("roll", "sums"), [(40, ["+50"]), (41, ["+45"]), (50, ["+45"]), (51, ["+50", "+45"])]
)
def test_a_roll_picks_the_attack(system, roll, sums):
    game = duel({"attacks": "50MBi40/45MCl10/Both50"}, {"db": 100}, system=system)
    card = repr(game.attack("Ann", "Orc", rolls=[roll, 10, 10]))
    assert [ob for ob in ("+50", "+45") if f"10 {ob} -100" in card] == sums


@in_both_systems("arms-law.gorgon")
def test_criticals_earn_follow_ups(system):
    game = duel({"attacks": "40MHo100/60LBa«/50LTs√"}, {"hits": 500}, system=system)
    result = game.attack("Ann", "Orc", cell="10AP", rolls=[50, 1, 70, 1])
    assert "large bash" in result.outcome and len(result.criticals) == 2
    game.end_round()
    assert "large trample" in repr(swing(game))
    game.end_round()
    assert swing(game).outcome == "miss" and "medium horn" in game.log.to_pandas().summary.iloc[-1]
