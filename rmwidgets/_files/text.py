"""Decoding and normalizing a file's text."""

import unicodedata


def decoded(data: bytes) -> str:
    """Decode by the byte order mark, or else as UTF-8 or Excel's Windows-1252."""
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def tidy(text: str) -> str:
    """Normalize accents and no-break spaces, so that text which looks the same is equal."""
    return unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
