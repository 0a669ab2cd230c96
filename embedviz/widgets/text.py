"""Users' text, shown as typed."""

import re

_WORD_JOINER = "\u2060"


def plain(value: object) -> str:
    """Text that Streamlit's Markdown leaves alone."""
    # Emoji codes, links and arrows are found after escapes are undone, so an invisible character breaks those up.
    text = re.sub(r"(?<=:)(?=[\w+/-])|(?<=\w)(?=@)|(?<=www)(?=\.)|(?<=[<>~-])(?=[-=>])", _WORD_JOINER, str(value))
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.splitlines()))


def duration(seconds: float) -> str:
    return f"{max(seconds, 1):.0f} s" if seconds < 90 else f"{seconds / 60:.0f} min"
