"""Experience from the log, and awarding it."""

import pandas as pd
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook
from support.downtime import blow, click, foe, party
from support.games import contents
from support.rmss import end_rounds, example, warnings

import rmwidgets as rm


def earned(game, source, **rulings):
    return game.experience(**rulings)[source].to_dict()


def succeed(game, difficulty, who="Ann"):
    return game.maneuver(who, difficulty=difficulty, bonus=100, rolls=[50])


def caster(level, spell_level):
    game = party(level=level)
    game.cast("Ann", "light", level=spell_level, kind="utility", rolls=[100, 50])
    return game


@example("rmss.xp-routine")
def test_routine_is_worth_half():
    game = party()
    succeed(game, "hard")
    worth = [
        earned(game, "maneuvers", novelty=each)["Ann"] for each in ("routine", "usual", "second", "first")
    ]
    assert worth == [50, 100, 200, 500]


@example("rmss.xp-maneuvers")
def test_maneuvers_earn_by_difficulty_and_danger():
    game = party()
    _, sneak, _ = (succeed(game, each) for each in ("light", "medium", "medium"))
    game.maneuver("Ann", difficulty="hard", rolls=[30])
    assert earned(game, "maneuvers", danger={sneak.entry: "danger"}) == {"Ann": 160}


def test_a_moving_maneuver_must_reach_100():
    game = party()
    assert game.maneuver("Ann", "climbing", bonus=20, reading="chance", rolls=[60, 1]).passed
    assert earned(game, "maneuvers") == {"Ann": 0}
    game.maneuver("Ann", "climbing", bonus=100, rolls=[60])
    assert earned(game, "maneuvers") == {"Ann": 50}


@example("rmss.xp-spell")
def test_a_spell_earns_by_its_level():
    assert earned(caster(20, 16), "spells") == {"Ann": 60}


@example("rmss.xp-spell-limits")
def test_a_spell_earns_from_0_to_200():
    assert [earned(caster(20, level), "spells")["Ann"] for level in (5, 50)] == [0, 200]


def test_a_failed_spell_earns_nothing():
    game = party()
    game.cast("Ann", "light", level=1, kind="utility", rolls=[100, 1, 1])
    assert earned(game, "spells") == {"Ann": 0}


@example("rmss.xp-hits")
def test_hits_taken_and_dealt():
    game = party("Bo")
    foe(game)
    blow(game, "Orc", "Ann", "10")
    blow(game, "Bo", "Orc", "5")
    assert earned(game, "hits") == {"Ann": 10, "Bo": 5}


def test_knocking_out_doubles_hits_and_being_knocked_out_halves_them():
    game = party("Bo", hits=20)
    foe(game, hits=20)
    blow(game, "Orc", "Ann", "30")
    blow(game, "Bo", "Orc", "30")
    assert earned(game, "hits") == {"Ann": 15, "Bo": 60}


def four_criticals():
    game = party("Bo", level=7)
    foe(game, level=9)
    for name, cell in (("Ann", "1AS"), ("Ann", "1AS"), ("Ann", "1BS"), ("Bo", "1CS")):
        blow(game, name, "Orc", cell)
    return game


@example("rmss.xp-criticals")
def test_criticals_earn_by_the_foes_level():
    assert earned(four_criticals(), "criticals", intelligent="Orc") == {"Ann": 180, "Bo": 135}


@example("rmss.xp-kill")
def test_the_kill_is_less_what_criticals_earned():
    game = four_criticals()
    blow(game, "Bo", "Orc", "200ES")
    assert earned(game, "kills", intelligent="Orc") == {"Ann": 0, "Bo": 135}
    deeds = game.experience(itemized=True, intelligent="Orc").set_index("what")
    assert deeds.arithmetic["fells Orc"] == "level 9 by 7 300 ×150% intelligent -315 criticals = 135"


def test_criticals_never_exceed_the_kill_even_across_an_award():
    game = four_criticals()
    assert earned(game, "criticals") == {"Ann": 180, "Bo": 120}
    game.award(game.experience())
    blow(game, "Bo", "Orc", "200")
    assert earned(game, "kills") == {"Ann": 0, "Bo": 0}


@pytest.mark.parametrize(
    ("size", "state", "cell", "points"),
    [
        ("normal", "no effect", "1BS", 100),
        ("normal", "2 stun", "1BS", 50),
        ("normal", "prone 2 stun", "1BS", 20),
        ("normal", "out", "1BS", 10),
        ("normal", "dies in 5 rounds", "1BS", 0),
        ("large", "no effect", "1AS", 0),
        ("large", "no effect", "1BS", 150),
        ("super-large", "no effect", "1DS", 400),
    ],
)
def test_a_lone_fighters_critical_by_the_foes_state(size, state, cell, points):
    game = party()
    foe(game, level=5, size=size)
    game.wound("Orc", effects=state)
    blow(game, "Ann", "Orc", cell)
    assert earned(game, "criticals") == {"Ann": points}


def test_a_critical_taken():
    game = party()
    foe(game)
    blow(game, "Orc", "Ann", "1CS")
    game.critical("krush", "A", "Ann", rolls=[1])
    assert earned(game, "criticals") == {"Ann": 400}


@pytest.mark.parametrize(
    ("numbers", "points"),
    [
        ({"level": 0}, 30),
        ({"level": 3}, 130),
        ({"level": 12}, 550),
        ({"level": 5, "race": "Dwarf"}, 400),
        ({"level": 5, "size": "super-large"}, 600),
    ],
)
def test_a_kill_by_a_fifth_level_dwarf(numbers, points):
    game = party(level=5, race="dwarf")
    foe(game, **numbers)
    blow(game, "Ann", "Orc", "200")
    blow(game, "Ann", "Orc", "200")
    assert earned(game, "kills") == {"Ann": points}


def test_a_foe_who_bleeds_out_falls_to_whoever_last_hurt_it():
    game = party("Bo")
    foe(game, hits=10)
    blow(game, "Ann", "Orc", "2")
    blow(game, "Bo", "Orc", "2")
    game.wound("Orc", bleed=6)
    end_rounds(game, 2)
    assert earned(game, "kills") == {"Ann": 0, "Bo": 200}


def test_namesakes_are_separate_kills():
    game = party()
    for name in ("Ford", "Bridge"):
        game.start(rm.Encounter(name))
        for _ in range(2):
            foe(game)
            blow(game, "Ann", "Orc", "200")
            game.remove("Orc")
    assert earned(game, "kills") == {"Ann": 800}


def test_a_ball_earns_from_each_foe_that_it_catches():
    game = party(level=8)
    game.add(rm.Combatant("Orc", hits=200, level=2) * 2)
    game.cast("Ann", "fire ball", "Orc", level=8, kind="area", rolls=[100, 90, 1, 1])
    deeds = game.experience(itemized=True)
    assert deeds[deeds.source == "hits"].points.sum() == game["Orc 1"].hits_taken + game["Orc 2"].hits_taken
    assert (deeds.source == "criticals").sum() == 2


@example("rmss.xp-mortal")
def test_a_mortal_wound():
    game = party(level=7)
    game.wound("Ann", dies_in=1)
    assert earned(game, "kills") == {"Ann": 500}
    game.end_round()
    game.heal("Ann", revive=True)
    assert earned(game, "kills") == {"Ann": 1000}


@example("rmss.xp-ideas")
def test_ideas_share_half_of_the_rest():
    game = party("Bo", "Cy", hits=500)
    for name, hits in (("Ann", 160), ("Bo", 275), ("Cy", 190)):
        game.wound(name, hits=hits)
    game.travel()
    assert earned(game, "ideas") == {"Ann": 105, "Bo": 104, "Cy": 104}
    split = {"Ann": 153, "Bo": 80, "Cy": 80}
    assert earned(game, "ideas", ideas=split) == split
    assert earned(game, "ideas", ideas={"bo": 1}) == {"Ann": 0, "Bo": 313, "Cy": 0}


@example("rmss.xp-travel")
def test_travel_earns_by_the_mile_while_awake():
    game = party("Bo")
    game.effect("Bo", "out")
    game.travel(miles=30, region="dangerous")
    assert earned(game, "travel") == {"Ann": 60, "Bo": 0}
    game.travel(days=2, miles=200, mode="sea")
    game.travel(miles=30, region="familiar")
    assert earned(game, "travel")["Ann"] == 80


def test_undone_and_amended_entries_count_as_they_stand():
    game = party("Bo")
    foe(game)
    first, second = blow(game, "Ann", "Orc", "7"), blow(game, "Ann", "Orc", "9")
    blow(game, "Ann", "Orc", "11")
    game.undo()
    game.undo(first.entry)
    game.amend(second.entry, attacker="Bo")
    assert earned(game, "hits") == {"Ann": 0, "Bo": 9}


# Awarding


def gained(game):
    return (game.levels().experience - 10_000).to_dict()


def fought():
    game = party("Bo")
    foe(game)
    blow(game, "Ann", "Orc", "20")
    return game


def test_a_table_is_edited_and_awarded_once():
    game = fought()
    table = game.experience()
    table.loc["Bo", "other"] = 100
    table["quest"] = 10_000
    table["total"] = table.sum(axis=1)
    result = game.award(table)
    assert (
        result.outcome
        == "Ann 10025, Bo 10105; Ann has the experience for level 2; Bo has the experience for level 2"
    )
    assert result._card.facts.experience == gained(game) == {"Ann": 10_025, "Bo": 10_105}
    assert game.experience().to_numpy().sum() == 0
    assert game.award(table).outcome == "already awarded"
    game.undo()
    game.undo()
    assert gained(game) == {"Ann": 0, "Bo": 0} and earned(game, "hits")["Ann"] == 20


def test_what_is_played_after_a_table_is_made_goes_into_the_next():
    game = fought()
    table = game.experience(itemized=True)
    blow(game, "Bo", "Orc", "8")
    game.award(table[table.source != "ideas"])
    assert gained(game) == {"Ann": 20, "Bo": 0}
    assert earned(game, "hits") == {"Ann": 0, "Bo": 8}


def test_a_table_of_the_gms_own_closes_the_log_so_far():
    game = fought()
    game.award(pd.DataFrame({"name": ["ann", "Bo"], "evening": [99.5, None]}))
    assert gained(game) == {"Ann": 100, "Bo": 0} and earned(game, "hits")["Ann"] == 0


@example("rmss.xp-negative")
def test_flat_awards_may_be_negative_and_leave_the_log_open():
    game = fought()
    game.award("party", 100, label="the trap")
    assert not warnings(game.award("Ann", -100))
    assert gained(game) == {"Ann": 0, "Bo": 100} and earned(game, "hits")["Ann"] == 20
    assert "falls below" in warnings(game.award("Ann", -1))
    assert game["Ann"].level == 1


@pytest.mark.parametrize(("level", "needed"), [(5, 70_000), (10, 180_000), (19, 500_000), (20, 550_000)])
def test_the_next_level(level, needed):
    game = party(level=level)
    now = game.levels().loc["Ann"]
    assert now.next_level_at == needed
    assert "reaches" not in game.award("Ann", needed - now.experience - 1).outcome
    assert game.award("Ann", 1).outcome.endswith(f"has the experience for level {level + 1}")


def test_the_console_puts_the_totals_to_the_gm_and_an_amendment_leaves_them():
    game = fought()
    click(game, "experience")
    assert game.waiting == "Award these"
    assert game.answer({"Ann": 40, "Bo": 5}).outcome == "Ann 40, Bo 5"
    game.amend(4, cell="50")
    assert gained(game) == {"Ann": 40, "Bo": 5}
    click(game, "experience")
    assert game.answer().outcome == "nothing to award"


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda game: game.experience(danger="extrem"), "Did you mean 'extreme'"),
        (lambda game: game.experience(novelty={"Anne": "first"}), "Did you mean 'Ann'"),
        (lambda game: game.experience(intelligent="Ork"), "Did you mean 'Orc'"),
        (lambda game: game.experience(idea={}), "Did you mean 'ideas'"),
        (lambda game: game.award("party"), "points is needed"),
        (lambda game: game.award(500), "either a table"),
        (lambda game: game.award(game.experience().assign(other="lots")), "'lots' for Ann's other"),
        (lambda game: rm.Game(system="runequest").experience(), "does not total experience"),
    ],
)
def test_a_mistake_is_explained(attempt, message):
    with pytest.raises(rm.RulesError, match=message):
        attempt(fought())


def test_run_all_shows_the_same_table_and_awards_nothing_more(tmp_path):
    cells = (
        "import rmwidgets as rm\ngame = rm.Game('saved')",
        "game.add(rm.Combatant('Ann', hits=50), side='party')",
        "game.wound('Ann', hits=10)",
        "xp = game.experience()\nxp.loc['Ann', 'other'] += 100\nprint(xp.sum(axis=1).Ann)",
        "print(game.award(xp).status)",
        "game.wound('Ann', hits=4)",
    )
    notebook, printed, saved = new_notebook(cells=list(map(new_code_cell, cells))), [], []

    class WithCellIds(NotebookClient):
        async def async_execute_cell(self, cell, *args, **options):
            self.kc.session.metadata = {"cellId": cell.id}
            return await super().async_execute_cell(cell, *args, **options)

    for _ in range(2):
        ran = WithCellIds(notebook, resources={"metadata": {"path": tmp_path}}).execute()
        printed.append("".join(out.get("text", "") for cell in ran.cells for out in cell.outputs).split())
        saved.append(contents(tmp_path))
    assert printed == [["115", "applied"], ["115", "recorded"]]
    assert saved[0] == saved[1]
