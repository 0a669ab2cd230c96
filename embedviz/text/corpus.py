"""A tokenized corpus, held as arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, Self

import numpy as np

from embedviz.data.units import Units
from embedviz.progress import Progress, Update, silent
from embedviz.text.tokenizer import is_word, tokenize_chunk

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_BATCH_CHARACTERS = 8_000_000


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
        """Tokens that are not punctuation."""
        return int(self.counts[self._wordlike].sum())

    @cached_property
    def unit_word_counts(self) -> np.ndarray:
        return np.diff(offsets_after(self.offsets, self._wordlike[self.tokens]))

    def unit_tokens(self, unit: int) -> list[str]:
        return [self.words[token] for token in self.tokens[self.offsets[unit] : self.offsets[unit + 1]]]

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

    def without_text(self) -> Self:
        """All that training needs, and half as much to send to a worker."""
        return replace(self, text=self.text[:0], text_offsets=self.text_offsets[:0])

    def keeping(self, wanted: Sequence[bool] | np.ndarray) -> Self:
        """Without the tokens whose word is not wanted."""
        wanted = np.asarray(wanted, bool)
        kept = wanted[self.tokens]
        return replace(
            self,
            words=list(compress(self.words, wanted.tolist())),
            counts=self.counts[wanted],
            tokens=(np.cumsum(wanted, dtype=np.int32) - 1)[self.tokens[kept]],
            offsets=offsets_after(self.offsets, kept),
        )

    def selected(self, units: np.ndarray) -> Self:
        """Only these units, in this order."""
        text, text_offsets = gather(self.text, self.text_offsets[units], np.diff(self.text_offsets)[units])
        used, sources = np.unique(self.sources[units], return_inverse=True)
        names = [self.source_names[source] for source in used]
        part = replace(self, source_names=names, sources=sources.astype(np.int32), text=text, text_offsets=text_offsets)
        return part.with_tokens(self.words, *gather(self.tokens, self.offsets[units], np.diff(self.offsets)[units]))

    def in_sentences(self) -> Self:
        """Units cut after each full stop, question mark and exclamation mark. A unit's text goes to its last piece."""
        is_end = np.zeros(len(self.words), bool)
        is_end[[self.index[mark] for mark in ".?!。।؟" if mark in self.index]] = True
        cuts = np.flatnonzero(is_end[self.tokens]) + 1
        cuts = cuts[~np.isin(cuts, self.offsets)]
        units = self.units_at(cuts)
        text_offsets = (
            np.insert(self.text_offsets, units + 1, self.text_offsets[units])
            if len(self.text_offsets)
            else self.text_offsets
        )
        sources = np.insert(self.sources, units, self.sources[units])
        return replace(
            self, offsets=np.insert(self.offsets, units + 1, cuts), sources=sources, text_offsets=text_offsets
        )

    def with_tokens(self, words: list[str], tokens: np.ndarray, offsets: np.ndarray) -> Self:
        """The same units holding other tokens, with the vocabulary sorted and pruned again."""
        counts = np.bincount(tokens, minlength=len(words))
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        rank = np.zeros(len(words), np.int32)
        rank[order] = np.arange(len(order))
        kept = [words[position] for position in order.tolist()]
        return replace(self, words=kept, counts=counts[order], tokens=rank[tokens], offsets=offsets)


def build_corpus(units: Units, language: str = "en", progress: Progress = silent) -> Corpus:
    """Tokenize. Arrow splits at white space, so Python sees each distinct chunk of a batch only once."""
    import pyarrow as pa
    import pyarrow.compute as pc

    texts = pa.array(units.texts, pa.large_string())
    text_offsets = np.frombuffer(texts.buffers()[1], np.int64)[: len(texts) + 1]
    starts = np.unique(np.searchsorted(text_offsets, np.arange(0, text_offsets[-1] + 1, _BATCH_CHARACTERS)))
    index: dict[str, int] = {}
    tokens, lengths = [], []
    for start, stop in zip(starts, [*starts[1:], len(texts)], strict=True):
        progress(Update("Splitting the text into words", start / max(len(texts), 1)))
        split = pc.utf8_split_whitespace(texts[start:stop])
        chunks = split.flatten().dictionary_encode()
        pieces = (tokenize_chunk(chunk, language) for chunk in chunks.dictionary.to_pylist())
        batch, offsets = _expand(chunks.indices.to_numpy(), split.offsets.to_numpy(), pieces, index)
        tokens.append(batch)
        lengths.append(np.diff(offsets))
    source_names = sorted(set(units.sources))
    source_index = {name: position for position, name in enumerate(source_names)}
    empty = np.zeros(0, np.int32)
    untokenized = Corpus(
        language,
        words=[],
        counts=empty,
        tokens=empty,
        offsets=empty,
        source_names=source_names,
        sources=np.array([source_index[name] for name in units.sources], np.int32),
        text=np.frombuffer(texts.buffers()[2], np.uint8)[: text_offsets[-1]],
        text_offsets=text_offsets,
    )
    return untokenized.with_tokens(list(index), np.concatenate(tokens), running_total(np.concatenate(lengths)))


def running_total(lengths: np.ndarray) -> np.ndarray:
    """Offsets from lengths: 0 first, the sum last."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def gather(values: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The slices values[start:start + length] end to end, and the offsets at which they begin."""
    offsets = running_total(lengths)
    return values[np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])], offsets


def offsets_after(offsets: np.ndarray, kept: np.ndarray) -> np.ndarray:
    return offsets - np.searchsorted(np.flatnonzero(~kept), offsets)


def _expand(
    items: np.ndarray, offsets: np.ndarray, pieces: Iterable[Sequence[str]], index: dict[str, int]
) -> tuple[np.ndarray, np.ndarray]:
    """Put in the place of each item n the tokens in pieces[n], adding new tokens to `index`."""
    flat, sizes = [], []
    for piece in pieces:
        sizes.append(len(piece))
        flat += [index.setdefault(token, len(index)) for token in piece]
    lengths = np.array(sizes, np.int32)
    tokens, item_offsets = gather(np.array(flat, np.int32), running_total(lengths)[items], lengths[items])
    return tokens, item_offsets[offsets]
