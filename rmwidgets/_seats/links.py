"""The secrets in a game's links.

They are kept in Jupyter's own folder for this user, since a game's folder gets copied and shared.
"""

import hmac
import secrets
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from jupyter_core.paths import jupyter_data_dir
from msgspec import Struct

from rmwidgets._core.errors import SaveError
from rmwidgets._engine.engine import Engine
from rmwidgets._files.writing import write_whole
from rmwidgets._maps.layers import stamp

SCREEN = ""
"""The name under which the shared display's link is kept."""
AN_INTERRUPTION = 30 * 60
"""For so many seconds after a seat was last there, a new kernel takes up the invitation."""


class Link(str):
    """A link. A cell does not display it, or it would be saved in the notebook."""

    def __repr__(self) -> str:
        return "<a secret link: display the table to copy or scan it>"


class Invited(Struct):
    """Where the players were last invited to."""

    host: str
    port: int
    address: str


class _Stored(Struct):
    version: int = 1
    tokens: dict[str, str] = {}
    invited: Invited | None = None
    in_use: bool = False


class Links:
    def __init__(self, engine: Engine) -> None:
        folder = Path(jupyter_data_dir(), "rmwidgets", "seats")
        self._file = engine.journal and folder / f"{stamp(str(engine.journal.folder), engine.seed)}.json"
        self._stored = _Stored()
        # Without its file, a game only needs its links given out again.
        with suppress(OSError, msgspec.DecodeError):
            self._stored = msgspec.json.decode(self._file.read_bytes() if self._file else b"{}", type=_Stored)

    @property
    def names(self) -> list[str]:
        return list(self._stored.tokens)

    @property
    def invited(self) -> Invited | None:
        return self._stored.invited

    def token(self, name: str) -> str:
        if name not in self._stored.tokens:
            self._stored.tokens[name] = secrets.token_urlsafe(16)
            self._save()
        return self._stored.tokens[name]

    def owner(self, token: str) -> str | None:
        """Whose it is. Every one is compared, in constant time."""
        given, known = token.encode(errors="replace"), self._stored.tokens.items()
        return next(iter([name for name, each in known if hmac.compare_digest(given, each.encode())]), None)

    def revoke(self, name: str) -> None:
        del self._stored.tokens[name]
        self._save()

    def note_invitation(self, invited: Invited) -> None:
        self._stored.invited = invited
        self._save()

    def note_use(self, in_use: bool) -> None:
        self._stored.in_use = in_use
        with suppress(SaveError):
            self._save()

    @property
    def interrupted(self) -> bool:
        """Whether seats were in use a moment ago, and the table was never closed."""
        file = self._stored.in_use and self._file
        return bool(file and time.time() - file.stat().st_mtime < AN_INTERRUPTION)

    def _save(self) -> None:
        if self._file:
            try:
                self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_whole(self._file, msgspec.json.encode(self._stored))
            except OSError as error:
                raise SaveError(f"Cannot keep the links in {self._file.parent}: {error.strerror}.") from None
