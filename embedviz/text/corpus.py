"""A tokenized corpus, held as arrays."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, Self

import numpy as np

from embedviz.files.units import Units
from embedviz.progress import Progress, Update, silent
from embedviz.text.ragged import gather, offsets_after, running_total, runs
from embedviz.text.rewriting import Rewriter
from embedviz.text.tokenizer import USUAL, Cutting, is_word, tokenize

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_BATCH_BYTES = 1_000_000
_BLOCK_TOKENS = 1 << 18  # large corpora are worked in blocks, so that no step needs a second copy


@dataclass(frozen=True, eq=False)
class Corpus:
    language: str
    words: list[str]  # every distinct token, most frequent first
    counts: np.ndarray
    tokens: np.ndarray  # positions in `words`, for all units end to end
    offsets: np.ndarray  # unit n is tokens[offsets[n]:offsets[n + 1]]
    source_names: list[str]
    sources: np.ndarray  # for each unit, a position in `source_names`
    text: np.ndarray  # the units' original text, as UTF-8 bytes end to end
    text_offsets: np.ndarray
    steps: tuple[str, ...] = ()  # the preprocessing that its tokens have been through
    gaps: Sequence[int] = ()  # for each empty line of its file, how many units stood above it

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: position for position, word in enumerate(self.words)}

    @cached_property
    def _wordlike(self) -> np.ndarray:
        return np.fromiter(map(is_word, self.words), bool, len(self.words))

    @property
    def word_count(self) -> int:
        """The number of tokens that are not punctuation."""
        return int(self.counts[self._wordlike].sum())

    @cached_property
    def unit_word_counts(self) -> np.ndarray:
        return np.diff(offsets_after(self.offsets, self._wordlike[self.tokens]))

    @property
    def line_numbers(self) -> np.ndarray:
        """Each unit's line in its file, counted from 0."""
        units = np.arange(len(self))
        return units + np.searchsorted(self.gaps, units, side="right")

    def unit_tokens(self, unit: int) -> list[str]:
        return [self.words[token] for token in self.tokens[self.offsets[unit] : self.offsets[unit + 1]].tolist()]

    def unit_text(self, unit: int) -> str:
        return self.text[self.text_offsets[unit] : self.text_offsets[unit + 1]].tobytes().decode()

    def unit_source(self, unit: int) -> str:
        return self.source_names[self.sources[unit]]

    def positions(self, word: str) -> np.ndarray:
        return np.flatnonzero(self.tokens == self.index.get(word, -1))

    def units_at(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.offsets, positions, side="right") - 1

    def unit_counts(self) -> "csr_array":
        """How often each unit (a row) holds each word (a column)."""
        from scipy.sparse import csr_array

        parts = np.ones(len(self.tokens), np.float32), np.array(self.tokens), np.array(self.offsets)
        counts = csr_array(parts, (len(self), len(self.words)))
        counts.sum_duplicates()
        return counts

    def source_counts(self) -> "csr_array":
        """How often each source (a row) holds each word (a column)."""
        from scipy.sparse import csr_array

        counts = csr_array(shape := (len(self.source_names), len(self.words)), dtype=np.int32)
        for first, last in runs(self.offsets, 16 * _BLOCK_TOKENS):
            rows = np.repeat(self.sources[first:last], np.diff(self.offsets[first : last + 1]))
            columns = self.tokens[self.offsets[first] : self.offsets[last]]
            counts += csr_array((np.ones(len(rows), np.int32), (rows, columns)), shape)
        return counts

    def without_text(self) -> Self:
        """The corpus without its original text, which training does not need. It is half the size to send to a worker."""
        return replace(self, text=self.text[:0], text_offsets=self.text_offsets[:0])

    def keeping(self, wanted: Sequence[bool] | np.ndarray) -> Self:
        """The corpus with only the wanted words. `wanted` has a flag for each of `words`."""
        wanted = np.asarray(wanted, bool)
        renamed = np.where(wanted, np.cumsum(wanted, dtype=np.int32) - 1, -1)
        counts = self.counts[wanted]
        tokens, offsets = np.empty(counts.sum(), np.int32), np.zeros(len(self.offsets), np.int64)
        for first, last in runs(self.offsets, _BLOCK_TOKENS):
            bounds = self.offsets[first : last + 1]
            block = renamed.take(self.tokens[bounds[0] : bounds[-1]])
            offsets[first : last + 1] = offsets[first] + offsets_after(bounds - bounds[0], kept := block >= 0)
            block.compress(kept, out=tokens[offsets[first] : offsets[last]])
        words = list(compress(self.words, wanted.tolist()))
        return replace(self, words=words, counts=counts, tokens=tokens, offsets=offsets)

    def rewritten(self, pieces: Iterable[Sequence[str]]) -> Self:
        """The corpus with each word replaced by a list of tokens. `pieces` has a list for each of `words`."""
        rewriter = Rewriter()
        rewriter.add_pieces(pieces)
        for first, last in runs(self.offsets, _BLOCK_TOKENS):
            bounds = self.offsets[first : last + 1]
            rewriter.write(self.tokens[bounds[0] : bounds[-1]], bounds - bounds[0])
        return self.with_tokens(*rewriter.result())

    def tokenized(self, cutting: Cutting = USUAL, progress: Progress = silent) -> Self:
        """The corpus, tokenized again from its original text."""
        from embedviz.text.scanning import Scanner

        def batches() -> Iterator[np.ndarray]:
            for first, last in runs(self.text_offsets, _BATCH_BYTES):
                progress(Update("Splitting the text into words", first / len(self.sources)))
                yield self.text_offsets[first : last + 1]

        scanner = Scanner(self.text, self.language, cutting)
        scanner.add(batches())
        return self.with_tokens(*scanner.result())

    def selected(self, units: np.ndarray) -> Self:
        """The corpus with only these units, in this order."""
        text, text_offsets = gather(self.text, self.text_offsets[units], np.diff(self.text_offsets)[units])
        used, sources = np.unique(self.sources[units], return_inverse=True)
        names = [self.source_names[source] for source in used]
        part = replace(
            self, source_names=names, sources=sources.astype(np.int32), text=text, text_offsets=text_offsets, gaps=()
        )
        return part.with_tokens(self.words, *gather(self.tokens, self.offsets[units], np.diff(self.offsets)[units]))

    def in_sentences(self) -> Self:
        """Units cut after each full stop, question mark and exclamation mark. A unit's text goes to its last piece."""
        is_end = np.zeros(len(self.words), bool)
        is_end[[self.index[mark] for mark in ".?!。।؟" if mark in self.index]] = True
        cuts = np.flatnonzero(is_end[self.tokens]) + 1
        cuts = cuts[~np.isin(cuts, self.offsets)]
        units = self.units_at(cuts)
        offsets, text_offsets = np.insert(self.offsets, units + 1, cuts), self.text_offsets
        if len(text_offsets):  # `without_text` leaves none
            text_offsets = np.insert(text_offsets, units + 1, text_offsets[units])
        sources = np.insert(self.sources, units, self.sources[units])
        return replace(self, offsets=offsets, sources=sources, text_offsets=text_offsets, gaps=())

    def with_units(self, units: Iterable[Sequence[str]]) -> Self:
        """The corpus with these lists of tokens as its units."""
        table = Rewriter()
        table.add_pieces(units)
        return self.with_tokens(*table.pieces())

    def with_tokens(self, words: list[str], tokens: np.ndarray, offsets: np.ndarray) -> Self:
        """The same units holding other tokens, with the vocabulary sorted and pruned again. It overwrites `tokens`."""
        blocks = np.array_split(tokens, len(tokens) // (4 * _BLOCK_TOKENS) + 1)
        counts = np.zeros(len(words), np.int64)
        for block in blocks:
            counts += np.bincount(block, minlength=len(words))
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        rank = np.zeros(len(words), np.int32)
        rank[order] = np.arange(len(order))
        for block in blocks:
            block[:] = rank.take(block)
        kept = [words[position] for position in order.tolist()]
        return replace(self, words=kept, counts=counts[order], tokens=tokens, offsets=offsets)


def build_corpus(units: Units | Iterable[Units], language: str = "en", progress: Progress = silent) -> Corpus:
    """Tokenize units, which may come in batches."""
    text, lengths, sources = bytearray(), array("q"), array("i")
    names: dict[str, int] = {}
    gaps: list[int] = []
    for batch in [units] if isinstance(units, Units) else units:
        gaps += [len(lengths) + gap for gap in batch.gaps]
        encoded = [each.encode() for each in batch.texts]
        lengths.extend(map(len, encoded))
        text += b"".join(encoded)
        sources.extend([names.setdefault(name, len(names)) for name in batch.sources])
    places = {name: place for place, name in enumerate(sorted(names))}
    sorted_sources = np.array([places[name] for name in names], np.int32)[np.asarray(sources)]
    empty, text_offsets = np.zeros(0, np.int32), running_total(np.asarray(lengths))
    bare = Corpus(
        language, [], empty, empty, empty, list(places), sorted_sources, np.frombuffer(text, np.uint8), text_offsets
    )
    # Empty lines at the end mean nothing, and frequent ones only set paragraphs apart.
    gaps = [gap for gap in gaps if gap < len(lengths)]
    return replace(bare, gaps=gaps if len(gaps) <= max(1, len(lengths) // 4) else ()).tokenized(USUAL, progress)


def one_unit(text: str, language: str, cutting: Cutting = USUAL) -> Corpus:
    """A sentence or a query as a corpus, without the cost of loading numba."""
    original, empty = np.frombuffer(text.encode(errors="replace"), np.uint8), np.zeros(0, np.int32)
    bare = Corpus(
        language, [], empty, empty, empty, [""], np.zeros(1, np.int32), original, np.array([0, len(original)])
    )
    return bare.with_units([tokenize(text, language, cutting)])
