"""The server: three fixed files and one WebSocket, on a thread of its own."""

import asyncio
import logging
import socket
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec
from tornado import web, websocket
from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream

from rmwidgets import _cells
from rmwidgets._seats.seat import Seat, Shared

MAX_MESSAGE = 8192
MAX_CONNECTIONS = 100
MAX_PAGES = 8
"""How many pages may be open with one link. The oldest gives way, since it is likely a phone asleep."""
RATE, BURST = 10, 40
"""The messages that a link may send each second, and at once."""
PATIENCE = 5
"""Seconds for a request to arrive, and then for its link."""
SILENCE = 30
"""Seconds after which a page that has said nothing is taken to be gone."""
LULL = 0.04
"""Seconds from a change to the seats' update, so that the GM's own screen comes first."""
REFUSED, REPLACED, TOO_MUCH = 4403, 4409, 4429

_STATIC = Path(__file__).with_name("static")
_FILES = {"": "text/html", "seat.js": "text/javascript", "seat.css": "text/css"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


class Server(HTTPServer):
    """`addresses` are those under which it answers. Any other Host or Origin is refused."""

    def initialize(self, shared: Shared, addresses: list[str]) -> None:  # type: ignore[override]
        self.shared = shared
        self.hosts = {urlsplit(each).netloc for each in addresses}
        self.origins = {f"{urlsplit(each).scheme}://{urlsplit(each).netloc}" for each in addresses}
        self.pages: list[_Socket] = []
        self._streams: list[IOStream] = []
        self._allowances: dict[str, tuple[float, float]] = {}
        self._update: asyncio.TimerHandle | None = None
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        routes: Any = [
            (r"/(|seat\.js|seat\.css)", _File, {"server": self}),
            ("/socket", _Socket, {"server": self}),
        ]
        application = web.Application(
            routes, log_function=lambda _: None, websocket_max_message_size=MAX_MESSAGE
        )
        super().initialize(
            application,
            max_header_size=MAX_MESSAGE,
            max_body_size=1,
            max_buffer_size=8 * MAX_MESSAGE,
            idle_connection_timeout=PATIENCE,
            body_timeout=PATIENCE,
        )

    def serve(self, sockets: list[socket.socket]) -> None:
        self._listening = sockets
        self._thread = threading.Thread(target=self._run, name="rmwidgets seats", daemon=True)
        self._thread.start()

    def _run(self) -> None:
        _cells.detach()
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        self.add_sockets(self._listening)
        while not self._stopping.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), SILENCE / 3)
            self._drop_the_silent()
        self.stop()
        for stream in self._streams:
            stream.close()
        await self.close_all_connections()

    def shut(self) -> None:
        """It does not wait, since the thread may be waiting for the game's lock. `join` does."""
        self.shared.closed = True
        self._loop.call_soon_threadsafe(self._stopping.set)

    def join(self) -> None:
        self._thread.join(PATIENCE)

    def _drop_the_silent(self) -> None:
        for page in [each for each in self.pages if time.monotonic() - each.heard > SILENCE]:
            page.leave()
        if self.pages:
            self._note_use()

    def _note_use(self) -> None:
        with self.shared.engine.lock:
            if not self.shared.closed:
                self.shared.links.note_use(True)

    def handle_stream(self, stream: IOStream, address: Any) -> None:
        """When it is full, the oldest connection without a link gives way, so strangers cannot fill it."""
        self._streams = [each for each in self._streams if not each.closed()] + [stream]
        if len(self._streams) > MAX_CONNECTIONS:
            seated = {page.stream for page in self.pages}
            next(each for each in self._streams if each not in seated).close()
        if not stream.closed():
            super().handle_stream(stream, address)

    def seat(self, page: "_Socket") -> None:
        self.pages.append(page)
        held: Counter[str] = Counter()
        for each in self.pages[::-1]:
            held.update(each.names)
            if any(held[name] > MAX_PAGES for name in each.names):
                each.leave(REPLACED)
        self._note_use()
        with self.shared.engine.lock:
            self.shared.engine.changed()

    def within_rate(self, names: list[str]) -> bool:
        """Take a message from the allowance of each of a page's links."""
        now = time.monotonic()
        for name in names:
            left, then = self._allowances.get(name, (BURST, now))
            self._allowances[name] = max(-1, min(BURST, left + RATE * (now - then)) - 1), now
        return all(self._allowances[name][0] >= 0 for name in names)

    def changed(self) -> None:
        """Any thread may call this."""
        with suppress(RuntimeError):  # It has just been shut.
            self._loop.call_soon_threadsafe(self._update_soon)

    def _update_soon(self) -> None:
        self._update = self._update or self._loop.call_later(LULL, self._update_all)

    def _update_all(self) -> None:
        self._update = None
        with self.shared.engine.lock:
            if self.shared.closed:
                return
            self.shared.commands.retry()
        for page in list(self.pages):
            page.update()


class _Checked(web.RequestHandler):
    def initialize(self, server: Server) -> None:
        self.server = server

    def prepare(self) -> None:
        if self.request.host.lower() not in self.server.hosts:
            raise web.HTTPError(403)

    def set_default_headers(self) -> None:
        for name, value in _HEADERS.items():
            self.set_header(name, value)


class _File(_Checked):
    def get(self, name: str) -> None:
        self.set_header("Content-Type", f"{_FILES[name]}; charset=utf-8")
        self.write((_STATIC / (name or "seat.html")).read_bytes())


class _Socket(_Checked, websocket.WebSocketHandler):
    """Its first message has its links. Until then it is sent nothing."""

    seat: Seat | None = None

    def prepare(self) -> None:
        super().prepare()
        if self.request.headers.get("Origin") not in self.server.origins:
            raise web.HTTPError(403)
        self.stream: IOStream = self.request.connection.stream  # type: ignore[union-attr]

    def check_origin(self, origin: str) -> bool:
        return origin in self.server.origins

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        self.names: list[str] = []
        asyncio.get_running_loop().call_later(PATIENCE, lambda: None if self.seat else self.leave())

    def on_message(self, message: str | bytes) -> None:
        self.heard = time.monotonic()
        if self.ws_connection is None or self.server.shared.closed:
            return
        try:
            greeting = self.seat is None
            self.seat = seat = self.seat or Seat(self.server.shared, message)
            self.names = seat.names
            if not self.names:
                self.leave(REFUSED)
            elif not self.server.within_rate(self.names):
                self.leave(TOO_MUCH)
            elif greeting:
                self.server.seat(self)
                self.update()
            else:
                self._answer(seat, message)
        except (msgspec.DecodeError, RecursionError):
            self.leave(1007)

    def _answer(self, seat: Seat, message: str | bytes) -> None:
        reply = seat.reply_to(message)
        self.update()
        self._send(reply)

    def update(self) -> None:
        if not (self.seat and self.seat.names):
            self.leave(REFUSED)
        elif self.stream.writing():
            # A slow phone skips to the latest, and nothing piles up for it.
            self.server.changed()
        else:
            try:
                for frame in self.seat.updates():
                    self._send(frame)
            except Exception:
                logging.getLogger("rmwidgets").exception("A seat could not be brought up to date")

    def _send(self, frame: str | bytes) -> None:
        with suppress(websocket.WebSocketClosedError):
            sending = self.write_message(frame, binary=isinstance(frame, bytes))
            sending.add_done_callback(lambda done: done.cancelled() or done.exception())

    def leave(self, code: int = 1001) -> None:
        self.close(code)
        self.on_close()

    def on_close(self) -> None:
        if self in self.server.pages:
            self.server.pages.remove(self)
            with self.server.shared.engine.lock:
                self.server.shared.engine.changed()
