"""One open page: whose links it holds, what it has been sent, and the answers to its messages."""

import logging
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from rmwidgets._core.errors import RulesError
from rmwidgets._engine.engine import Engine
from rmwidgets._seats import own_views
from rmwidgets._seats.commands import SeatCommands
from rmwidgets._seats.links import SCREEN, Links
from rmwidgets._seats.seat_log import SeatLog
from rmwidgets._systems.shared.appearances import present_name
from rmwidgets._views import hex_map
from rmwidgets._views.players_pictures import PlayersPictures
from rmwidgets._views.wire import Reply, SeatMessage, SeatUpdate

MAX_LINKS = 12
_PICTURE_SIDE = 1400


class Hello(Struct):
    tokens: Annotated[list[str], Meta(max_length=MAX_LINKS)]


class Shared:
    """What all the seats of a game have in common."""

    def __init__(self, engine: Engine, links: Links) -> None:
        self.engine, self.links = engine, links
        self.commands = SeatCommands(engine)
        self.log = SeatLog(engine)
        self.pictures = PlayersPictures(engine.picture, _PICTURE_SIDE)
        self.closed = False
        self._moment: _Moment | None = None

    def owner(self, token: str) -> str | None:
        """The character whose link it is, by its present name."""
        name = self.links.owner(token)
        return name and present_name(self.engine.state, name)

    @property
    def moment(self) -> "_Moment":
        if self._moment is None or self._moment.party is not self.commands.party:
            self._moment = _Moment(self)
        return self._moment


class _Moment:
    def __init__(self, shared: Shared) -> None:
        self._shared, self.party = shared, shared.commands.party

    @cached_property
    def parts(self) -> dict[str, bytes]:
        screen = self.party.screen
        party = replace(screen, ground=hex_map.empty_ground(), faces=None)
        parts = {
            "party": party,
            "ground": screen.ground,
            "faces": screen.faces,
            "log": self._shared.log.lines(),
        }
        return {name: msgspec.json.encode(each) for name, each in parts.items()}


class Seat:
    """A text frame is a `SeatUpdate`. A binary one is b"m" and the map's picture, or b"s" and one shown."""

    def __init__(self, shared: Shared, hello: str | bytes) -> None:
        self._shared = shared
        self._tokens = msgspec.json.decode(hello, type=Hello).tokens
        self._sent: dict[str, bytes] = {"m": b"", "s": b""}
        self._page = "", ""

    @property
    def names(self) -> list[str]:
        """Whose links it holds. They are looked up each time, since one may have been revoked."""
        with self._shared.engine.lock:
            owners = [self._shared.owner(token) for token in self._tokens]
        return list(dict.fromkeys(name for name in owners if name is not None))

    def updates(self) -> Iterator[str | bytes]:
        """The frames that bring the page up to date."""
        shared = self._shared
        with shared.engine.lock:
            game = shared.moment.party.game
            parts = shared.moment.parts | {
                k: msgspec.json.encode(each) for k, each in self._own_parts().items()
            }
            of_map, shown = shared.pictures.of_map(game), shared.pictures.shown(game)
        if new := self._new(parts):
            yield msgspec.json.encode({name: msgspec.Raw(each) for name, each in new.items()}).decode()
        for kind, picture in self._new({"m": of_map(), "s": shown}).items():
            yield kind.encode() + picture

    def _new(self, parts: dict[str, bytes]) -> dict[str, bytes]:
        new = {name: each for name, each in parts.items() if self._sent.get(name) != each}
        self._sent |= new
        return new

    def _own_parts(self) -> dict[str, Any]:
        commands, (whose, page) = self._shared.commands, self._page
        names = self.names
        playing = [name for name in names if name in commands.party.players]
        return {
            "role": "screen" if names == [SCREEN] else "player",
            "own": [own_views.view(commands, name) for name in playing],
            "sheet": own_views.sheet(commands.party, whose, page) if page and whose in playing else [],
        }

    def reply_to(self, text: str | bytes) -> str:
        message = msgspec.json.decode(text, type=SeatMessage)
        # A revision would count the GM's secret commands.
        reply = Reply(message.id, revision=0)
        try:
            with self._shared.engine.lock:
                reply.data = self._handle(message)
        except RulesError as error:
            reply.error = str(error)
        except Exception:
            logging.getLogger("rmwidgets").exception("A command from a seat failed")
            reply.error = "Something went wrong. Tell the GM."
        return msgspec.json.encode(SeatUpdate(reply=reply)).decode()

    def _handle(self, message: SeatMessage) -> Any:
        commands, name = self._shared.commands, message.name
        if message.do == "ping":
            return None
        if name not in self.names or name not in commands.party.players:
            raise RulesError("This seat does not hold that character.")
        match message.do:
            case "look":
                self._page = name, str(message.args.get("page", ""))
            case "strides?":
                return own_views.strides(commands.party, name)
            case "withdraw":
                commands.withdraw(name)
            case _:
                commands.take(name, message)
        return None
