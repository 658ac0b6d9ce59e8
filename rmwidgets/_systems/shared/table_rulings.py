"""What the GM has ruled on doubtful table entries, so that none is asked about twice."""

from hashlib import sha256

from msgspec import json

from rmwidgets._core.state import Part
from rmwidgets._core.table_results import Critical, Effects

SETTLED = Part("settled entry", Effects, travels=True, personal=False)


def entry_key(result: Critical) -> str:
    """The same for every roll of an entry, until its file changes. One with no words is known by its roll."""
    content = json.encode((result.text or result.roll, result.effects, result.source))
    return f"{result.table} {result.column} {sha256(content).hexdigest()[:16]}"
