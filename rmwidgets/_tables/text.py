"""Text from a file's bytes."""


def decoded(data: bytes) -> str:
    """As its byte order mark says, or else as UTF-8 or Excel's Windows-1252."""
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
