"""Keying a map: rooms, traps, lights and stairs. A `Map` and an `Encounter` both take them."""

from collections.abc import Sequence
from typing import Any

from rmwidgets._maps.grid import MAX_SIDE, Grid, Point, label

Place = str | Sequence[int]


class Keying:
    """A hex holds one mark of each kind, so a second call for that hex changes it."""

    @property
    def _grid(self) -> Grid:
        raise NotImplementedError

    def _do(self, do: str, /, **args: Any) -> None:
        raise NotImplementedError

    def _center(self, at: Place) -> Point:
        grid = self._grid
        return grid.center(grid.hex(at))

    def room(
        self, name: str, at: Place, *, text: str = "", secret: str = "", dark: bool | None = None
    ) -> None:
        """Key the room that a hex is in. It takes its shape from the walls. Overland, it is that one hex.

        Args:
            name: Your name for it, which the players are not told.
            at: Any hex in it.
            text: What you read aloud when the party comes in.
            secret: What you alone are told then.
            dark: Whether it is dark. By default, it is as the map is.

        Example:
            >>> rm.Map(20, 20).room("Ossuary", "1507", text="Bones, stacked to the roof.", dark=True)
        """
        self._do("room", name=name, at=self._center(at), text=text or None, secrets=secret or None, dark=dark)

    def trap(
        self,
        name: str,
        at: Place,
        what: str | None = None,
        *,
        ob: int | None = None,
        effects: str | None = None,
        difficulty: str | None = None,
    ) -> None:
        """Set a trap, which the first of the party to step on its hex springs.

        Args:
            name: Your name for it.
            at: Its hex.
            what: As for `game.hazard`: an attack table, a critical such as "B heat", or a listed poison.
            ob: The bonus of an attack, or the feet of a fall.
            effects: What it does instead, in the effect notation.
            difficulty: How hard it is to find and to disarm, from "routine" to "absurd".

        Example:
            >>> rm.Map(20, 20).trap("pit", "0909", "fall", ob=20, difficulty="hard")
        """
        self._do(
            "trap", name=name, at=self._center(at), what=what, ob=ob, effects=effects, difficulty=difficulty
        )

    def light(self, at: Place, feet: float = 20) -> None:
        """Put a light on a hex. It reaches so many `feet` into the dark, in every system."""
        self._do("light", at=self._center(at), feet=feet)

    def stairs(self, at: Place, to: Any, *, arrive: Place | None = None) -> None:
        """Join a hex to the map of another encounter.

        Args:
            at: The hex. Overland, it is the way into a site.
            to: That `Encounter`, or its name.
            arrive: The hex there that the party comes to. By default, that of the stairs which lead back.
        """
        there = None if arrive is None else label(Grid(MAX_SIDE, MAX_SIDE).hex(arrive))
        self._do("stairs", at=self._center(at), to=getattr(to, "name", to), arrive=there)
