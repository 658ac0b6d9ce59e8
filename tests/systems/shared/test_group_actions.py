"""Wounding, healing and editing a side at once."""

import pytest
from support.games import fight, state
from support.logs import SYSTEMS, brawl, words

import rmwidgets as rm


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("who", ["foes", "all", "Raider"])
def test_it_comes_to_the_same_as_one_by_one_and_is_one_undo(system, who):
    together, singly = brawl(system, rounds=0), brawl(system, rounds=0)
    names = list(together)[{"all": 0}.get(who, 2) : {"Raider": 4}.get(who)]
    for command, amounts in (("wound", {"hits": 5}), ("heal", {"hits": 2}), ("edit", {"hidden": True})):
        before = state(together)
        getattr(together, command)(who, **amounts)
        for name in names:
            getattr(singly, command)(name, **amounts)
        assert state(together) == state(singly) != before
        together.undo()
        assert state(together) == before
        together.redo()
    assert [name for name in together if together[name].hits_taken == 3] == names


def test_the_card_names_them_and_says_who_fell():
    game = fight()
    game.wound("Orc 2", hits=55)
    shown = repr(game.wound("raiders", hits=10))
    assert "Orc 1, Orc 2, Orc 3 are wounded" in shown
    assert "Orc 2 is unconscious" in shown
    assert game.log.to_pandas().iloc[-1].hits == 30


def test_outcomes_that_differ_are_told_apart():
    game = brawl("runequest", rounds=0)
    game.wound("Ada", hits=3)
    assert game.heal("party", hits=2).outcome == "Ada: 2 healed; Bors: 0 healed"


def test_a_misspelled_side_changes_nothing():
    game = fight()
    with pytest.raises(rm.RulesError, match="Did you mean 'raiders'"):
        game.wound("raidres", hits=5)
    assert not game.roster().hits_taken.any()


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_recap_tells_only_what_the_party_took(system, tmp_path):
    game = brawl(system, rounds=0)
    game.wound("all", hits=4)
    game.recap().save(path := tmp_path / "recap.md")
    told = words(path.read_text("utf-8")).replace("\\", "")
    assert "Ada takes 4 hits" in told and "Bors takes 4 hits" in told
    assert "Raider 1 takes" not in told and "Spy" not in told
