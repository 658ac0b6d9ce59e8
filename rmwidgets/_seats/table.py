"""`Table`: the GM's hold on the players' seats."""

from typing import Any, ClassVar

from rmwidgets import _cells
from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import match
from rmwidgets._core.roster import everyone_in
from rmwidgets._engine.authorizing import has_a_seat
from rmwidgets._engine.engine import Engine
from rmwidgets._prep.saving import tell
from rmwidgets._seats import network
from rmwidgets._seats.links import SCREEN, Invited, Link, Links
from rmwidgets._seats.seat import Shared
from rmwidgets._systems.shared.appearances import present_name
from rmwidgets._views import displays, static_html


class Table:
    """The players' seats at one game. It displays as a list of codes to scan; `Game.invite` makes it."""

    __module__ = "rmwidgets"
    _open: ClassVar[dict[Engine, "Table"]] = {}

    def __init__(self, engine: Engine, links: Links, host: str, port: int, address: str) -> None:
        from rmwidgets._seats.server import Server

        last = links.invited
        sockets = network.listen(host, port, last.port if last else 0)
        self._invited = Invited(host, sockets[0].getsockname()[1], address)
        self._moved = bool(last and last != self._invited and not (address and address == last.address))
        self._engine, self._links, self._cell = engine, links, _cells.current()
        inner = [network.inner_address(each, self._invited.port) for each in (host, "localhost")]
        self._address = address or inner[0]
        self._shared = Shared(engine, links)
        self._server = Server(self._shared, [self._address, *inner[: 1 + (host == network.LOOPBACK)]])
        self._server.serve(sockets)
        self._open[engine] = self
        engine.watchers.append(self._server.changed)

    @classmethod
    def _of(cls, engine: Engine) -> "Table | None":
        return cls._open.get(engine)

    @classmethod
    def _opened(cls, engine: Engine, host: str | None, port: int, address: str | None) -> "Table":
        """The game's table. One that is open stays so, unless it is asked to move."""
        if not (isinstance(host, str | None) and isinstance(address, str | None)):
            raise RulesError("Give a host and an address as text, such as '192.168.1.20'.")
        if not isinstance(port, int) or not 0 <= port < 2**16:
            raise RulesError(f"A port is a number up to 65535, not {port!r:.60}.")
        if engine.read_only:
            raise RulesError(f"This game is read-only, so it cannot seat players. {engine.read_only}")
        table, cell = cls._of(engine), _cells.current()
        if table and not (host or port or address):
            return table
        outer = network.outer_address(address)
        inner = network.host_to_use(host, outer)
        if table and table._invited == Invited(inner, port or table._invited.port, outer):
            return table
        for old in [t for t in cls._open.values() if t is table or (cell and cell.replaces(t._cell))]:
            old.close()
        with engine.lock:
            table = cls(engine, table._links if table else Links(engine), inner, port, outer)
            table._links.note_invitation(table._invited)
            engine.changed()
        return table

    @classmethod
    def _carry_on(cls, engine: Engine) -> None:
        """Take up an evening that a restart has just broken off."""
        cell = _cells.current()
        if not cell or cell.unattended or cls._of(engine) or engine.read_only:
            return
        if (links := Links(engine)).interrupted and (last := links.invited):
            try:
                cls._opened(engine, last.host, last.port, last.address)
            except RulesError as error:
                engine.notice = f"The players' seats could not be opened again. {error}"

    @property
    def links(self) -> dict[str, Link]:
        """Each player character's link."""
        return {name: self._link(name) for name in self._players()}

    @property
    def screen(self) -> Link:
        """The link for a shared display, which shows the players' screen and can do nothing."""
        return self._link(SCREEN)

    @property
    def connected(self) -> list[str]:
        """The characters whose seats are open now."""
        return [name for name in self._players() if self._is_connected(name)]

    @property
    def requests(self) -> dict[str, str]:
        """What each character has asked for that needs your word, and why it does."""
        with self._engine.lock:
            held = self._shared.commands.for_the_gm.items()
            return {name: f"{each.text}. {each.reason}" for name, each in held}

    def allow(self, name: str) -> None:
        """Play what a character has asked for."""
        with self._engine.lock:
            if self._may_act():
                self._shared.commands.allow(match(name, self.requests, "request from"))

    def refuse(self, name: str) -> None:
        """Turn down what a character has asked for."""
        with self._engine.lock:
            if self._may_act():
                self._shared.commands.refuse(match(name, self.requests, "request from"))

    def revoke(self, name: str | None) -> None:
        """End a character's link, or with None the display's, and make a new one."""
        with self._engine.lock:
            whose = SCREEN if name is None else match(name, self._players(), "player character")
            if self._may_act():
                for kept in self._kept_as(whose):
                    self._links.revoke(kept)
                self._shared.commands.answers.pop(whose, None)
                self._shared.commands.requests.pop(whose, None)
                self._engine.changed()

    def close(self) -> None:
        """Stop listening. The links work again at the next invitation."""
        self._shut()
        self._server.join()

    def _shut(self) -> None:
        with self._engine.lock:
            if self._of(self._engine) is self:
                self._server.shut()
                del self._open[self._engine]
                self._engine.watchers.remove(self._server.changed)
                self._links.note_use(False)
                self._engine.changed()

    def _may_act(self) -> bool:
        """Run All must not revoke a link again."""
        if paused := bool((cell := _cells.acting()) and self._engine.reruns.holds(cell)):
            tell("Not done", "Cells are paused. Use the list of seats, or press Resume and run this again.")
        return not paused

    def _players(self) -> list[str]:
        with self._engine.lock:
            state = self._engine.state
            return [name for name in everyone_in(state) if has_a_seat(state, name)]

    def _kept_as(self, name: str) -> list[str]:
        """A link is kept under the name that its character had when it was made."""
        return [
            each for each in self._links.names if (each and present_name(self._engine.state, each)) == name
        ]

    def _link(self, name: str) -> Link:
        with self._engine.lock:
            token = self._links.token(next(iter(self._kept_as(name)), name))
        return Link(f"{self._address}/#{'screen/' * (name == SCREEN)}{token}")

    def _is_connected(self, name: str) -> bool:
        return any(name in page.names for page in list(self._server.pages))

    def _rows(self) -> list[dict[str, str]]:
        return [
            {"name": n, "seat": "connected" if self._is_connected(n) else "empty"} for n in self._players()
        ]

    def _title(self) -> str:
        return "Seats" if self._of(self._engine) is self else "Seats, closed"

    def __repr__(self) -> str:
        return f"{self._title()}\n{static_html.table_text(self._rows())}".strip()

    def _repr_html_(self) -> str:
        return static_html.table_html(self._title(), self._rows())

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return displays.with_widget(self)
