"""Raw text, cut into the units of context that training never looks across."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

MISSING_LINE = "—"  # keeps a translation's lines in step


@dataclass(frozen=True)
class Units:
    texts: list[str]
    sources: list[str]  # one for each text
    gaps: list[int] = field(default_factory=list)  # for each empty line, how many of the texts stood above it

    @classmethod
    def of(cls, pairs: Iterable[tuple[str, str]]) -> Self:
        """From (text, source) pairs, without the blank ones."""
        kept = [(stripped, source) for text, source in pairs if (stripped := text.strip())]
        return cls([text for text, _ in kept], [source for _, source in kept])
