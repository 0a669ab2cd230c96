"""Running text cut into lines, paragraphs or sentences, with hard-wrapped lines joined again."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from embedviz.files.plain_text import lines_of

UNITS = ("auto", "lines", "sentences", "paragraphs")
_LINES_TO_INSPECT = 3000
_WIDTHS = range(30, 131)  # at which people wrap
_FULL = 0.75  # of the width: a line this long was broken because the next word did not fit
_ENDS_SENTENCE = re.compile(r"[.!?…。！？।؟][\"'”’»)\]_」』）]*$")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3000-\u9fff\uff00-\uffef]")
_ABBREVIATION = re.compile(
    r"(?i)(?:^|[^\w'’])(?:[^\W\dI]|mrs?|ms|dr|st|prof|rev|gen|col|capt|lt|sgt|sen|gov|mt|mme|mlle|sr|sra|vs|cf|fig|vol|bzw|nr)\.\s*\Z"
)


class Layout(NamedTuple):
    width: int = 0  # at which the lines are hard-wrapped, if they are
    spaced: bool = False  # blank lines stand between paragraphs
    hyphenated: bool = False


def layout_of(text: str) -> Layout:
    """Text is hard-wrapped if most lines run up to one width and there break off in mid-sentence."""
    lines = [line.rstrip() for line in lines_of(text[: 200 * _LINES_TO_INSPECT].strip())[:_LINES_TO_INSPECT]]
    inner = [line for line, following in pairwise(lines) if line and following]
    spaced = sum(bool(line) and not following for line, following in pairwise(lines)) > len(inner) / 100
    if len(inner) < 3:
        return Layout(spaced=spaced)
    width = sorted(map(len, inner))[len(inner) * 9 // 10]
    full = [line for line in inner if _FULL * width <= len(line) <= 1.1 * width]
    broken = sum(not _ENDS_SENTENCE.search(line) for line in full)
    # Lines of like length may be headlines or records. Prose also has sentences that end inside a line.
    inside = sum(len(sentences(line)) > 1 for line in full)
    closed = sum(not following and bool(_ENDS_SENTENCE.search(line)) for line, following in pairwise([*lines, ""]))
    is_prose = inside > 0.1 * len(full) or (spaced and closed > 0.05 * len(full))
    if width not in _WIDTHS or len(full) < 0.65 * len(inner) or broken < 0.65 * len(full) or not is_prose:
        return Layout(spaced=spaced)
    return Layout(width, spaced, sum(map(_ends_in_hyphen, full)) > 0.03 * len(full))


def unit_batches(batches: Iterable[list[str]], unit: str, layout: Layout) -> Iterator[list[str]]:
    """From a text's lines to its units, some of which may be blank."""
    if (layout.width and unit != "lines") or (layout.spaced and unit == "paragraphs"):
        batches = _paragraphs(batches, layout)
    for texts in batches:
        yield [sentence for text in texts for sentence in sentences(text)] if unit == "sentences" else texts


def cell_units(cell: str, unit: str) -> list[str]:
    """A table's cell is one unit, unless smaller ones are asked for."""
    if unit in ("auto", "lines"):
        return [" ".join(lines_of(cell))]
    return [text for texts in unit_batches([lines_of(cell)], unit, layout_of(cell)) for text in texts]


def sentences(text: str) -> list[str]:
    """ICU's sentences, but none ends after an abbreviation, or before "he asked" or と after a quotation."""
    from icu4py.breakers import SentenceBreaker

    # ICU ends no sentence before a small letter, so text without capitals is lent some.
    cased = re.sub(r"(?<=[.!?] )\w", "A", text) if text.islower() else text
    cuts = [0]
    for end in accumulate(map(len, SentenceBreaker(cased, "en"))):
        goes_on = cased[end : end + 1].islower() or cased[end - 1 : end + 1] in ("」と", "』と")
        if end < len(text) and not goes_on and not _ABBREVIATION.search(text, max(end - 10, 0), end):
            cuts.append(end)
    return [text[start:stop].strip() for start, stop in pairwise([*cuts, len(text)])]


def _paragraphs(batches: Iterable[list[str]], layout: Layout) -> Iterator[list[str]]:
    pieces: list[str] = []
    for lines in batches:
        done = []
        for line in lines:
            if stripped := line.strip():
                _add_line(pieces, stripped, layout)
            # Without blank lines, a paragraph ends in a short line.
            if not stripped or (not layout.spaced and len(line) < _FULL * layout.width) or len(pieces) > 20_000:
                done.append("".join(pieces))
                pieces = []
        yield done
    yield ["".join(pieces)]


def _add_line(pieces: list[str], line: str, layout: Layout) -> None:
    if pieces and layout.hyphenated and _ends_in_hyphen(pieces[-1]) and line[0].islower():
        pieces[-1] = pieces[-1][:-1]
    elif pieces and not (_UNSPACED.match(line) and _UNSPACED.match(pieces[-1][-1])):
        pieces.append(" ")
    pieces.append(line)


def _ends_in_hyphen(line: str) -> bool:
    return line.endswith("-") and line[-2:-1].isalpha()
