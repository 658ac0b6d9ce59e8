"""Keeping from the players what their own spell does to someone whom they cannot see."""

from collections.abc import Iterator
from contextlib import contextmanager

from rmwidgets._core.steps import Play
from rmwidgets._secrets import audience


@contextmanager
def discreetly(play: Play, by: str, victim: str) -> Iterator[None]:
    """If the party cannot see its victim, the dice within are the GM's, and no result is read aloud."""
    known = audience.known(play.state) if play.narrated and by != victim else None
    if not known or by not in known.ours or victim in known.names or play.rolls_are_the_gms:
        yield
        return
    read_aloud = len(play.facts.results)
    play.facts.unseen.append(victim)
    play.rolls_are_the_gms = True
    try:
        yield
    finally:
        play.rolls_are_the_gms = False
        del play.facts.results[read_aloud:]
