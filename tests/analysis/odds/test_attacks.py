from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.odds import D100, FIGURES, Icepool, close_to, figures, high_open, naive, played

import rmwidgets as rm
from rmwidgets._analysis.odds.attacks import odds

TABLES = rm.Tables()
WITH_DOWN = (*FIGURES, "p_down")


@pytest.mark.parametrize(
    ("weapon", "fumble", "ob", "at", "db"),
    [
        ("broadsword", 3, 90, 9, 30),
        ("flail", 8, 0, 20, 120),
        ("dagger", 1, 300, 1, 0),
        ("small bite", 2, 70, 1, 0),
        ("huge claw", 2, 110, 4, 10),
        ("rank 2 sweeps", 2, 60, 13, 0),
    ],
)
def test_odds_agree_with_a_naive_enumerator_and_with_icepool(weapon, fumble, ob, at, db):
    exact = figures(odds(weapon, ob=ob, at=at, db=db))
    assert exact == close_to(naive(TABLES, weapon, net=ob - db, at=at, fumble=fumble))
    assert exact == close_to(Icepool(TABLES, weapon, at).odds(ob - db, fumble))


def test_the_open_ended_tail_is_not_cut_short():
    far = odds("broadsword", ob=0, at=9, db=1000)
    assert 0 < far.p_kill < far.p_hit < Fraction(1, 20) ** 9
    assert figures(far) == pytest.approx(Icepool(TABLES, "broadsword", 9).odds(-1000, 3, 12), rel=1e-9, abs=0)
    assert odds("broadsword", ob=-1_000_000, at=9, db=1_000_000).p_hit == 0


@pytest.mark.parametrize(("spell", "kind"), [("lightning bolt", "directed"), ("fire ball", "area")])
def test_a_spells_unmodified_rows_and_several_criticals_agree_with_the_game(spell, kind):
    game = rm.Game(seed=1)
    game.add(rm.Combatant("Ann", hits=50, level=20, spells={spell: {"level": 1, "kind": kind, "ob": 60}}))
    game.add(rm.Combatant("Orc", hits=45, at=17, helm=False, constitution=10), side="foes")

    def cast(rolls):
        return game.cast("Ann", spell, "Orc", rolls=rolls)

    net = sum(step.value for step in cast([50]).modifiers)
    game.undo()
    # Any second throw takes a bolt to the top of its table.
    first = [(throws + [1] * (kind == "directed" and 96 <= throws[0] <= 99), p) for throws, p in D100]
    exact = odds(spell, ob=net, at=17, hits=45, constitution=10)
    assert figures(exact, WITH_DOWN) == close_to(played(game, first, act=cast))
    assert kind == "area" or (net >= 53 and exact.to_pandas().critical.str.contains(" and ").any())


def with_further(rolls, critical):
    """Where the first throw calls for further criticals, every roll for those follows."""
    return [
        (throws + more, p * share)
        for throws, p in rolls
        for more, share in (D100 if throws[0] == critical else [([], 1)])
    ]


LETTERED = with_further(D100, 99)
# The large tables end at 150, so second throws from 54 up are all alike.
OPEN = D100[:95] + [
    ([n, more], 0.0047 if more == 54 else 0.0001) for n in range(96, 101) for more in range(1, 55)
]
SLAYING = [each for each in OPEN if each[0][0] != 99] + [
    ([99, more, krush], p * share)
    for more, p in ((1, 0.0011), (12, 0.0039), (51, 0.005))
    for (krush,), share in D100
]


@pytest.mark.parametrize(
    ("system", "weapon", "target", "taken", "criticals"),
    [
        ("rmss", {}, {"helm": True, "at": 10}, 0, LETTERED),
        ("rmss", {"fumble": 10}, {"hits": 40, "constitution": 12}, 30, LETTERED),
        ("rmss", {}, {"immune": ["krush"], "greaves": True}, 0, D100),
        ("rmss", {"quality": "mithril"}, {"size": "large"}, 0, OPEN),
        ("rmss", {"slaying": ["orc"]}, {"size": "super-large"}, 0, OPEN),
        ("rmss", {"slaying": ["orc"]}, {}, 0, SLAYING),
        ("arms_law", {"quality": "holy"}, {"hits": 30, "constitution": 9}, 7, SLAYING),
    ],
    ids=["gear", "few hits", "immune", "large", "super-large", "slaying", "holy"],
)
def test_odds_agree_with_the_game_over_every_roll(own, system, weapon, target, taken, criticals):
    tables, target = own(), {"hits": 500, "at": 1, "helm": False, **target}
    game = rm.Game(system=system, tables=tables, seed=1)
    game.add(
        rm.Combatant("Ann", system=system, hits=50, attacks={"pike": {"ob": 30, **weapon}}), side="party"
    )
    game.add(rm.Combatant("Orc", system=system, race="orc", **target))
    game.wound("Orc", hits=taken)
    net = sum(step.value for step in game.attack("Ann", "Orc", rolls=[50]).modifiers)
    game.undo()
    weapon = weapon | {"slaying": "slaying" in weapon}
    exact = odds("pike", ob=net, tables=tables, system=system, hits_taken=taken, **weapon, **target)
    first = [each for each in high_open(2) if sum(each[0]) + net < 150]
    first.append(([100, 95], 1 - sum(p for _, p in first)))
    assert figures(exact, WITH_DOWN) == close_to(played(game, first, lambda cell: criticals))


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    weapon=st.sampled_from(["mace", "large bite", "ice bolt", "cold ball", "tiny"]),
    ob=st.integers(-200, 250),
    at=st.integers(1, 20),
    size=st.sampled_from(["normal", "large", "super-large"]),
    hits=st.integers(1, 80),
)
def test_the_table_of_outcomes_adds_up_to_the_figures(weapon, ob, at, size, hits):
    exact = odds(weapon, ob=ob, at=at, size=size, hits=hits, constitution=5)
    rows = exact.to_pandas()
    assert rows.p.min() > 0
    assert rows.p.sum() == pytest.approx(1)
    assert figures(exact) == close_to(
        {
            "p_fumble": rows.p[rows.cell == "F"].sum(),
            "p_hit": rows.p[~rows.cell.isin(["F", "-"])].sum(),
            "p_critical": rows.p[rows.critical != ""].sum(),
            "p_stun": rows.p[rows.stun > 0].sum(),
            "p_kill": rows.p[rows.dies_in.notna()].sum(),
            "mean_hits": (rows.p * rows.hits).sum(),
        }
    )


def test_a_doubtful_cell_or_critical_is_counted_and_said(own):
    clean = odds("pike", ob=0, at=1, tables=own())
    assert clean.p_doubt == 0
    assert "GM" not in repr(clean)
    cell = odds("pike", ob=0, at=1, tables=own(pike={"41-80": "4?!"}))
    assert (cell.p_doubt, cell.p_hit) == pytest.approx((0.4, clean.p_hit - 0.4))
    assert "40.0% of attacks are left to the GM. '4?!' is not a result" in repr(cell)
    assert "left to the GM" in cell._repr_html_()
    critical = odds("pike", ob=0, at=1, tables=own(slash={"1-30": "2 wobbles"}))
    assert critical.p_doubt == pytest.approx(0.3 * clean.p_critical)
    rows = critical.to_pandas()
    assert rows.p[rows.doubt != ""].sum() == pytest.approx(critical.p_doubt)


def test_a_critical_with_no_table_is_in_doubt(own):
    lacking = odds("pike", ob=0, at=1, tables=own(slash={"100": "critical A plasma"}))
    assert lacking.p_doubt == pytest.approx(lacking.p_critical / 100)
    assert "no table for A plasma" in repr(lacking)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"weapon": "brodsword"}, "Did you mean 'broadsword'"),
        ({"weapon": "basic spell"}, "resistance_odds"),
        ({"at": 21}, "at"),
        ({"ob": 1.5}, "ob"),
        ({"db": float("nan")}, "Cannot use"),
        ({"size": "huge"}, "size"),
        ({"has_shield": 20}, "has_shield"),
        ({"hits_taken": 5}, "needs the target's hits"),
        ({"tables": "folder"}, "Tables"),
        ({"system": "runequest"}, "system"),
    ],
)
def test_malformed_input_names_its_cause(wrong, message):
    with pytest.raises(rm.RulesError, match=message):
        odds(**{"weapon": "mace", "ob": 50, "at": 1, **wrong})


def test_odds_draw_themselves():
    exact = odds("broadsword", ob=90, at=9, db=30, hits=60, hits_taken=55)
    for shown in (repr(exact), exact._repr_html_()):
        assert "broadsword +90 against AT 9(30), 5 hits left" in shown
        assert f"{exact.p_kill:.1%}" in shown
    assert "<0.1%" in repr(odds("broadsword", ob=0, at=9, db=500))


def test_a_chart_compares_weapons_against_armor():
    chart = odds("broadsword", ob=90, at=9, db=30).plot_armor("mace", odds("medium bite", ob=60, at=1))
    _, mace, bite = chart.axes[2].lines
    assert mace.get_ydata()[16] == odds("mace", ob=90, at=17, db=30).p_kill
    assert bite.get_ydata()[4] == odds("medium bite", ob=60, at=5).p_kill
    assert chart._repr_png_().startswith(b"\x89PNG")


def test_a_chart_moves_ob_to_db():
    chart = odds("broadsword", ob=92, at=9, db=30).plot_parry(odds("scimitar", ob=70, at=14, db=20))
    dealt, taken = (dict(line.get_xydata()) for line in chart.axes[1].lines)
    assert dealt[40] == odds("broadsword", ob=52, at=9, db=30).p_critical
    assert taken[40] == odds("scimitar", ob=70, at=14, db=60).p_critical
    assert max(dealt) == 92
