"""Which widget shows a value in a notebook. The widgets register here, so nothing else imports them."""

from collections.abc import Callable
from functools import singledispatch
from typing import Any


@singledispatch
def widget_for(value: object) -> Any:
    raise TypeError(f"No widget is registered for a {type(value).__name__}.")


@singledispatch
def gauge_for(value: object) -> Callable[[], None]:
    """Display how dangerous it is. Calling the result works that out again."""
    raise TypeError(f"No gauge is registered for a {type(value).__name__}.")


def with_widget(value: Any) -> dict[str, Any]:
    """What Jupyter is given to display: the widget, and a static form for wherever no widget runs."""
    static = {"text/plain": repr(value), "text/html": value._repr_html_()}
    return {**widget_for(value)._repr_mimebundle_(), **static}
