"""Caches make play faster, and change nothing else."""

import sys

import pytest
from support.games import state
from support.random_fights import SYSTEMS, fight
from support.rmss import enter

from rmwidgets._core.caching import Cached


def played(system, seed, between=lambda: None):
    game = fight(system, seed)
    cards = []
    for _ in range(30):
        between()
        cards.append((repr(enter(game)), game.roster().to_json()))
    return cards, state(game)


def functools_caches():
    modules = [module for name, module in sys.modules.items() if name.startswith("rmwidgets._")]
    return {each for module in modules for each in vars(module).values() if hasattr(each, "cache_clear")}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fight_goes_the_same_way_when_nothing_of_the_state_is_cached(monkeypatch, system, seed):
    usual = played(system, seed)
    computed = []

    def afresh(self, source, kind=None):
        computed.append(self.name)
        return self if source is None else self.compute(source)

    monkeypatch.setattr(Cached, "__call__", afresh)
    monkeypatch.setattr(Cached, "__get__", afresh)
    assert played(system, seed) == usual
    assert computed


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fight_goes_the_same_way_whatever_other_games_left_in_the_caches(system):
    for other in SYSTEMS:
        played(other, 7)
    usual = played(system, 5)
    caches = [each for each in functools_caches() if each.cache_info().maxsize is not None]
    assert sum(each.cache_info().hits for each in caches)
    assert played(system, 5, lambda: [each.cache_clear() for each in caches]) == usual
