"""Text from a file's bytes."""

import unicodedata


def decoded(data: bytes) -> str:
    """As its byte order mark says, or else as UTF-8 or Excel's Windows-1252."""
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def tidy(text: str) -> str:
    """Text without the differences that cannot be seen."""
    return unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
