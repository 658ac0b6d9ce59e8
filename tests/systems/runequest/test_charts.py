"""A GM's own charts, and whatever is played being undone and reopened."""

import shutil
import tempfile

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support.games import reopened, state, widgets
from support.rmss import net
from support.runequest import duel, fighter, hero, hit

import rmwidgets as rm
from rmwidgets._launch import main

WEAPONS = "weapon,damage,strike_rank,points\nkhopesh,2d4,0,9\n"


@pytest.fixture
def own(tmp_path):
    def tables(text, name="mine.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return rm.Tables(tmp_path / name)

    return tables


@pytest.mark.parametrize(
    "text",
    [WEAPONS, "My weapons\n\nStrike Rank;WEAPON;Damage\n\n0.0;Khopesh;2D4\n", WEAPONS.replace(",", "\t")],
    ids=["clean", "as typed", "tabs"],
)
def test_weapons_are_added_to_ours(own, text):
    game = duel({"attacks": {"khopesh": 60}}, tables=own(text))
    assert (game["Ann"].strike_rank, game["Troll"].strike_rank) == (5, 7)
    assert hit(game, 12, 3).outcome == "success, 3 to the chest"


@pytest.mark.parametrize(
    ("text", "troll", "rolls", "outcome"),
    [
        ("armor,points\nbark,2", {"armor": "bark"}, [30, 12, 2], "success, 1 to the chest"),
        ("d20_max,location\n20,head", {}, [30, 1, 1], "success, 2 to the head"),
        (
            "hp_max,leg,abdomen,chest,arm,head\n99,1,1,1,1,1",
            {},
            [30, 13, 1],
            "success, 2 to the right arm, right arm disabled",
        ),
        ("str_plus_siz_max,bonus\n4,1", {}, [30, 12, 1, 1], "success, 4 to the chest"),
        (
            'fumble,d100_max,text,effect,rounds\nmelee,100,"Oh, no.",no parry,2',
            {},
            [100, 50],
            "fumble, no parry for 2 rounds",
        ),
    ],
)
def test_each_chart_reaches_a_blow(own, text, troll, rolls, outcome):
    assert hit(duel(troll=troll, tables=own(text)), rolls=rolls).outcome == outcome


def test_ranks_skills_and_customs(own):
    assert (
        duel({"dexterity": 30}, tables=own("characteristic,min,strike_rank\nDEX,1,9\nDEX,21,0"))[
            "Ann"
        ].strike_rank
        == 13
    )
    game = duel(hero(INT=12), tables=own("skill,category,base\nbrewing,reasoning,20"))
    assert net(game.maneuver("Ann", "brewing")) == 24
    game = duel(tables=own("custom,figure\nResistance per point,10"))
    assert net(game.resist("Ann", level=12, against="poison")) == 70


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (WEAPONS + "flail,lots,2,9", "line 3: Cannot read 'lots' as dice"),
        (WEAPONS + "flail,1d6,soon,9", "line 3: strike_rank: expected a whole number"),
        (WEAPONS + "flail,,2,9", "line 3: damage is needed"),
        (WEAPONS + "Khopesh,1d6,2,9", "line 3: Khopesh is on line 2 already"),
        (WEAPONS + "flail,1d6,2,9,4", "line 3: There are more cells"),
        ("armor,points", "line 1: No rows"),
        ("weapon,damage\nflail,1d6", "line 1: .* needs a column called strike_rank"),
        ("d20_max,location\n9,head\n19,chest", "line 3: d20_max must end at 20"),
        ("d20_max,location\n9,head\n9,chest", "line 3: d20_max must be higher"),
        ("d20_max,location\n20,tail", "line 2: There is no location called 'tail'"),
        ("custom,figure\nflanc,5", "line 2: .*Did you mean 'flank'"),
        ("custom,figure\nflank,1d6", "line 2: flank is a number"),
    ],
)
def test_a_fault_names_its_file_and_line(own, text, cause):
    with pytest.raises(rm.RulesError, match=f"mine.csv, {cause}"):
        own(text)


def test_exported_charts_read_back(tmp_path):
    main(["tables", "export", str(tmp_path)])
    report = rm.Tables(tmp_path / "runequest").report
    assert (len(report), set(report.status)) == (9, {"read"})


def test_a_saved_game_keeps_its_charts(own, tmp_path):
    (tmp_path / "mine").mkdir()
    game = rm.Game(tmp_path / "game", system="runequest", tables=own(WEAPONS, "mine/weapons.csv"))
    assert "no table" not in repr(game.add(fighter("Ann", attacks={"khopesh": 60})))
    shutil.rmtree(tmp_path / "mine")
    game = reopened(game, tmp_path / "game")
    game.end_round()
    assert game["Ann"].strike_rank == 5
    game.close()


NAMES = st.sampled_from(["Ann", "Troll", "Wolf"])
DICE = st.lists(st.sampled_from([1, 2, 3, 12, 50, 100]), max_size=2)


def call(method, *args, **options):
    def strategy(value):
        return st.sampled_from(value) if isinstance(value, list) else value

    chosen = {name: strategy(value) for name, value in options.items()}
    return st.tuples(st.just(method), st.tuples(*map(strategy, args)), st.fixed_dictionaries(chosen))


COMMANDS = st.one_of(
    call("attack", NAMES, NAMES, rolls=DICE, defense=[None, "parry", "dodge"]),
    call("declare", NAMES, target=NAMES, style=["", "all-out attack", "disengage"], cast=[None, "blight"]),
    call("move", NAMES, st.tuples(st.integers(1, 8), st.integers(1, 8)), backward=[None, True]),
    call("wound", NAMES, hits=[2, 9], location=[None, "head", "right arm", "left leg"]),
    call("heal", NAMES, hits=[3], mp=[0, 2]),
    call("effect", NAMES, ["prone", "surprised", "disarmed"], rounds=[None, 0, 1]),
    call("maneuver", NAMES, ["climb", "heroic"], rolls=DICE),
    call("resist", NAMES, against=NAMES, using=["MP", "STR"]),
    call("conflict", NAMES, NAMES, skill=["stealth"]),
    call("cast", ["Ann"], ["blight"], NAMES),
    call("act", NAMES, ["stand", "pick up", "disengage"]),
    call("rest", days=[0.5, 8]),
    call(
        "_do",
        ["improve"],
        name=["Ann"],
        what=["checks", "POW", "STR", "climb"],
        by=["experience", "training"],
    ),
    *(call(method, NAMES) for method in ("hold", "remove")),
    *(call(method) for method in ("next", "end_round")),
)


@settings(max_examples=25, phases=[Phase.generate])
@given(st.lists(COMMANDS, min_size=8, max_size=20))
def test_any_commands_can_be_shown_reopened_and_undone(commands):
    with tempfile.TemporaryDirectory() as folder:
        game = rm.Game(folder, system="runequest", seed=1)
        game.add(
            hero(attacks={"dagger": 60}, spells={"blight": {"damage": "1d3"}}), side="party", near="0303"
        )
        game.add([fighter("Troll", shield="buckler"), fighter("Wolf", attacks={"bite": 50})], near="0305")
        past = []
        for method, args, options in commands:
            before = state(game)
            try:
                getattr(game, method)(*args, **options)
                past.append(before)
            except rm.RulesError:
                assert state(game) == before
            assert not game._engine.snapshot().prompt.stuck
        with widgets(game) as built:
            assert all(each._view for each in built)
        now = state(game)
        game = reopened(game, folder)
        assert state(game) == now
        for before in reversed(past):
            game.undo()
            assert state(game) == before
        game.close()
