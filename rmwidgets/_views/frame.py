"""What the views of all four widgets share."""

from rmwidgets._views.snapshot import Snapshot
from rmwidgets._views.wire import Frame


def frame(game: Snapshot) -> Frame:
    notice = f"Read-only. {game.read_only}" if game.read_only else game.notice
    return Frame(
        game.revision,
        game.paused and not game.read_only,
        notice,
        game.curtain != "open",
        game.has_notice_action,
    )


def subject(game: Snapshot, selected: str | None) -> str:
    """Whom the orders and the sheet are about: whoever is selected, or else whoever's turn it is."""
    return selected if selected and selected in game.names else next(iter((*game.acting, *game.names)), "")
