"""A full character's record follows from the days between fights."""

import rmwidgets as rm

STATS = dict.fromkeys(("Ag", "Co", "Me", "Re", "SD", "Em", "In", "Pr", "Qu", "St"), 70)


def with_ann():
    game = rm.Game(seed=1)
    ann = rm.Character("Ann", race="Dwarves", profession="Fighter", stats=STATS, potentials=STATS)
    game.add(ann, side="party")
    return game


def test_an_award_goes_into_the_record():
    game = with_ann()
    assert game.award("Ann", 10_500).outcome == "Ann 10500; Ann has the experience for level 2"
    assert game.character("Ann").experience == game.levels().experience["Ann"] == 20_500


def test_a_drain_lowers_what_follows_from_constitution():
    game = with_ann()
    hits = game["Ann"].hits
    game.lose_stats("Ann", drain=65)
    assert game.character("Ann").stats["Co"] == 5 and game["Ann"].hits < hits
    game.rest(days=70)
    assert game.character("Ann").stats["Co"] == 70 and game["Ann"].hits == hits


def test_a_stat_at_0_is_a_coma_and_returns_a_point_a_month():
    game = with_ann()
    game.lose_stats("Ann", rounds=1, sides=100, rolls=[100, 3, 1, 1, 1, 1])
    assert [game.character("Ann").stats[each] for each in ("Me", "Re", "Em")] == [0, 68, 70]
    assert not game["Ann"].conscious
    game.rest(days=45)
    game.rest(days=45)
    assert [game.character("Ann").stats[each] for each in ("Me", "Re", "Em")] == [3, 70, 70]


def test_hours_of_death_reach_the_body_and_the_potentials():
    game = with_ann()
    minds = [100, 10] * 6  # Each is gone in the first twelve rounds, and then rolls for two hours.
    game.lose_stats("Ann", rounds=60 + 2 * 360, sides=10, rolls=[*minds, 12, 2, 2, 2])
    ann = game.character("Ann")
    assert (ann.stats["Me"], ann.potentials["Me"]) == (0, 62)
    assert (ann.stats["Co"], ann.potentials["Co"], ann.stats["Ag"]) == (60, 70, 70)


def test_negative_experience_takes_a_level_and_leaves_the_skills():
    game = rm.Game(seed=1)
    game.add(rm.Character.npc("Ann", profession="Fighter", level=2), side="party")
    hits = game["Ann"].hits
    game.award("Ann", -1)
    assert (game["Ann"].level, game["Ann"].hits) == (1, hits)
    game.award("Ann", 1)
    game.character("Ann").level_up()
    assert (game["Ann"].level, game["Ann"].hits) == (2, hits)
