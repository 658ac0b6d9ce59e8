"""Who may give a command."""

from rmwidgets._core.errors import RulesError
from rmwidgets._engine.records import FROM_GM


def authorize(sender: str, action: str) -> None:
    """Refuse an action, or a question about the game, that its sender has no right to."""
    if sender != FROM_GM:
        raise RulesError(f"{sender} may not {action.replace('_', ' ').rstrip('?')}. Only the GM may.")
