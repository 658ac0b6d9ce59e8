"""Text from a file's bytes."""

from rmwidgets._core.errors import RulesError


def decoded(data: bytes) -> str:
    """Whatever is valid UTF-8 is taken to be, since a guess can mistake a short text for Windows-1252."""
    from charset_normalizer import from_bytes

    guesses = from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_16_le", "cp1252"], threshold=1)
    text = next((each for each in guesses if each.encoding == "utf_8" and b"\0" not in data), guesses.best())
    if text is None:
        raise RulesError("It is not text in a known encoding; save it as UTF-8.")
    return str(text)
