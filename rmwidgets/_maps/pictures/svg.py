"""Writing SVG. Static maps are SVG so that the reader's own fonts draw their words, in any script."""

import re
from html import escape

_NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def tag(name: str, inner: str = "", /, **attributes: object) -> str:
    """An element. Underscores become hyphens, and blank attributes are left out."""
    pairs = "".join(
        f' {key.replace("_", "-")}="{number(value) if isinstance(value, float) else escape(str(value))}"'
        for key, value in attributes.items()
        if value != ""
    )
    return f"<{name}{pairs}>{inner}</{name}>" if inner else f"<{name}{pairs}/>"


def number(value: float) -> str:
    return f"{round(value, 3 if abs(value) < 10 else 1):g}"


def text(words: str, x: float, y: float, size: float, fill: str) -> str:
    """Bold words, centered on a point."""
    return tag("text", escape(_NOT_XML.sub(" ", words)), x=x, y=y + 0.35 * size, font_size=size, fill=fill)


def caption(words: str, x: float, y: float, size: float, plate: str) -> str:
    """White words on a plate. Their width is a guess, on the wide side."""
    wide = sum(1.05 if ord(each) >= 0x1100 else 0.66 for each in words) * size + 0.7 * size
    box = tag(
        "rect", x=x - wide / 2, y=y - 0.72 * size, width=wide, height=1.44 * size, rx=0.5 * size, fill=plate
    )
    return box + text(words, x, y, size, "#fff")
