"""Saving a map or a character over a file that may hold somebody's work."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from IPython.display import display

from rmwidgets import _cells
from rmwidgets._core.cards import Card
from rmwidgets._core.errors import NeedsConfirming
from rmwidgets._files.paths import nearby
from rmwidgets._views import static_html

_EDITED = "edited"


class Held(NamedTuple):
    """What a file holds: a hash of the value, and the `source` that it was saved with.

    A source is an author and the version that it saved. Cells leave none, since they can make the value
    again.
    """

    version: str
    source: str = ""

    @property
    def author(self) -> str:
        return self.source.rpartition(" ")[0]

    @property
    def saved_as(self) -> str:
        return self.source.rpartition(" ")[2]


@dataclass
class Saver:
    """The versions of its file that a map or character has seen. Its `author` is a game, or saved clicks."""

    author: str = ""
    loaded: Held | None = None
    seen: set[str] = field(default_factory=set)

    def source(self, version: str) -> str:
        if self.author:
            return f"{self.author} {version}"
        if self.loaded is None or not self.loaded.source:
            return ""
        return self.loaded.source if version == self.loaded.version else f"{_EDITED} {self.loaded.saved_as}"

    def has_seen(self, held: Held) -> bool:
        own = bool(self.author) and (held.author, held.saved_as) == (self.author, held.version)
        loaded = self.loaded is not None and held.version == self.loaded.version
        return own or loaded or held.version in self.seen

    def check(self, path: Path, held: Held | None, version: str, *, richer: bool) -> None:
        """Refuse to replace unseen work that no cell could make again, or a file that is plainly `richer`."""
        if held is None or held.version == version or self.has_seen(held):
            return
        if richer or held.author not in ("", self.author):
            cost = f"{nearby(path)} holds work that this copy has never seen, so it was left as it is."
            raise NeedsConfirming(f"{cost} Load it to go on from there.", "replace")

    def write(self, path: Path, write: Callable[[], Path | None], held: Held | None, version: str) -> str:
        """Call `write`, which returns its backup, unless the file is current. Returns a remark for the GM."""
        unseen = held is not None and held.version != version and not self.has_seen(held)
        backup = None if held and held.version == version else write()
        # Forget earlier versions: if one turns up in the file again, someone else has put it there.
        self.seen, self.loaded = {version}, self.loaded and Held(version, self.source(version))
        if unseen and backup:
            kept_as = nearby(backup)
            return f"{nearby(path)} held something that this copy had never seen. That is kept as {kept_as}."
        return ""


def tell(title: str, text: str) -> None:
    """Show the GM a notice, or warn in a script. An exception would stop Run All before the console."""
    if _cells.current():
        html = static_html.card_html(Card(title), None, text)
        display({"text/plain": static_html.card_text(Card(title), text), "text/html": html}, raw=True)
    else:
        warnings.warn(f"{title}. {text}", stacklevel=3)
