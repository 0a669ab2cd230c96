"""A Space is words and a matrix. Every view works on one, whether it was trained here or imported."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from itertools import islice

import numpy as np
import pandas as pd

from embedviz.analysis.vectors import centred_unit_rows, nearest, row_lengths, top, unit_rows
from embedviz.errors import UserError, listing
from embedviz.text.steps import preprocess_text
from embedviz.text.tokenizer import normalise, tokenize

SHARED = "Several sources"


class UnknownWord(UserError):
    def __init__(self, reason: str, suggestions: list[str]) -> None:
        super().__init__(f"{reason} Try: {listing(suggestions)}." if suggestions else reason)
        self.reason, self.suggestions = reason, suggestions

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return UnknownWord, (self.reason, self.suggestions)


@dataclass(frozen=True, eq=False)
class Sources:
    """For each word, the source that uses it at the highest rate, and that rate's share of all sources' rates."""

    names: list[str]
    top: np.ndarray
    share: np.ndarray

    def labels(self, rows: np.ndarray) -> np.ndarray:
        names = np.array([*self.names, SHARED], object)
        dominant = min(0.6, 8 / len(self.names))  # among many sources, a smaller share stands out
        return names[np.where(self.share[rows] >= dominant, self.top[rows], -1)]


@dataclass(frozen=True, eq=False)
class Vocabulary:
    words: list[str]  # most frequent first, where that is known
    counts: np.ndarray | None = None
    sources: Sources | None = None
    language: str = "en"
    steps: tuple[str, ...] = ()
    rare_counts: Callable[[], Mapping[str, int]] = field(default=dict)  # the words under the minimum count
    columns: dict[str, list[str]] = field(default_factory=dict)  # imported metadata

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """Leaves the cached indexes out when it is pickled for a worker."""
        return Vocabulary, tuple(getattr(self, each.name) for each in fields(self))

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def _normalised_index(self) -> dict[str, int]:
        """Words in lower case. Of several spellings, the earliest wins."""
        return {word.lower(): row for row, word in reversed(list(enumerate(self.words)))}

    def tokens(self, text: str) -> list[str]:
        """A text as the model's corpus was read, with its phrases joined."""
        return preprocess_text(text, self.language, self.steps, self.index)

    def get(self, query: str) -> int | None:
        """The row of a word as typed, or else as the corpus's preprocessing would have left it."""
        for spelling in (query, query.strip()):
            if spelling in self.index:
                return self.index[spelling]
        if (row := self._normalised_index.get(normalise(query.strip(), self.language))) is not None:
            return row
        # Try without spelling correction first, because that step left the corpus's names and frequent words alone.
        for steps in dict.fromkeys([tuple(step for step in self.steps if step != "spelling"), self.steps]):
            tokens = preprocess_text(query, self.language, steps, self.index)
            if len(tokens) == 1 and tokens[0].lower() in self._normalised_index:
                return self.index.get(tokens[0], self._normalised_index[tokens[0].lower()])
        if "phrases" in self.steps:  # typed in another letter case
            return self._normalised_index.get("_".join(query.lower().split()))
        return None

    def rows(self, queries: Iterable[str]) -> np.ndarray:
        """Each query's row in any letter case, or -1. Where case was kept, the query's own comes first."""
        folded = {} if "case" in self.steps else self._normalised_index

        @cache
        def preprocessed_row(query: str) -> int:
            return -1 if (row := self.get(query)) is None else row

        return np.array(
            [row if (row := folded.get(query.lower())) is not None else preprocessed_row(query) for query in queries],
            np.int64,
        )

    def literal_rows(self, words: Iterable[str]) -> np.ndarray:
        """For lower-case tokens that are not to be preprocessed: each one's row, or -1."""
        return np.array([self._normalised_index.get(word, -1) for word in words], np.int64)

    def find(self, query: str) -> int:
        if (row := self.get(query)) is not None:
            return row
        query = query.strip()
        tokens = self.tokens(query)
        if not query:
            raise UnknownWord("Type a word.", [])
        if len(tokens) > 1:
            known = [token for token in dict.fromkeys(tokens) if token in self.index]
            raise UnknownWord(f"“{query}” is {len(tokens)} words to this model, which knows single words.", known[:6])
        if not tokens and tokenize(query, self.language):
            reason = f"“{query}” was filtered out by preprocessing ({listing(self.steps)})."
        elif tokens and (count := self.rare_counts().get(tokens[0])):
            reason = f"“{query}” is too rare: its count in the corpus is {count}, which is under the minimum count."
        else:
            reason = f"“{query}” is not in {'these vectors' if self.counts is None else 'the corpus'}."
        raise UnknownWord(reason, self.suggestions(query))

    def suggestions(self, query: str, count: int = 6) -> list[str]:
        """Near spellings, then words that begin as the query does."""
        from rapidfuzz import distance, process

        query = normalise(query, self.language)[:100]
        close = process.extract(query, self.words, scorer=distance.OSA.distance, score_cutoff=2, limit=count)
        longer = [word for word in self.words if word.startswith(query)][:count]
        ranked = [word for word, edits, _ in close if edits == 1 < len(query)][: count - min(len(longer), 3)]
        ranked += [*longer, *(word for word, edits, _ in close if edits < len(query))]
        return list(dict.fromkeys(ranked))[:count]


@dataclass(frozen=True, eq=False)
class Space:
    vocabulary: Vocabulary
    vectors: np.ndarray
    key: str = ""  # identifies its content in the keys of stored results

    def __len__(self) -> int:
        return len(self.vectors)

    @property
    def model_key(self) -> str:
        return self.key.partition("-")[0]

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Space, (self.vocabulary, self.vectors, self.key)

    @property
    def words(self) -> list[str]:
        return self.vocabulary.words

    @cached_property
    def unit(self) -> np.ndarray:
        return unit_rows(self.vectors)

    @cached_property
    def _lengths(self) -> np.ndarray:
        return row_lengths(self.vectors)

    def unit_at(self, rows: Sequence[int] | np.ndarray) -> np.ndarray:
        """The same as `unit[rows]`, without making a normalised copy of the whole matrix."""
        return unit_rows(self.vectors[np.asarray(rows)])

    def cosines(self, queries: np.ndarray, among: int | None = None) -> np.ndarray:
        """The cosines of one unit vector, or of each of several, with every word."""
        return queries @ self.vectors[:among].T / self._lengths[:among]

    @cached_property
    def centred(self) -> np.ndarray:
        return centred_unit_rows(self.vectors)

    def neighbor_rows(self, rows: np.ndarray, count: int) -> np.ndarray:
        """For each row, its nearest other rows, nearest first."""
        return nearest(self.unit[rows], self.unit, count, exclude=rows)[0]

    def neighbors_among(self, rows: np.ndarray, count: int) -> np.ndarray:
        """For each of these rows, its nearest others among them, as positions in `rows`."""
        unit = self.unit[rows]
        return nearest(unit, unit, count, exclude=np.arange(len(rows)))[0]

    def neighbors(self, word: str, count: int = 10, among: int | None = None) -> pd.DataFrame:
        """The nearest words by cosine. `among` limits the search to that many of the commonest words."""
        row = self.vocabulary.find(word)
        return self.ranking(self.cosines(self.unit_at([row])[0], among), count, exclude=[row])

    def ranking(self, scores: np.ndarray, count: int, exclude: Iterable[int] = ()) -> pd.DataFrame:
        """The words that score highest, with what is known of each. The table's index is their rows."""
        if count < 1:
            raise UserError(f"The number of words to list is {count}. Give 1 or more.")
        excluded = list(exclude)
        rows = top(scores[None], count + len(excluded))[0]
        rows = rows[~np.isin(rows, excluded) & np.isfinite(scores[rows])][:count]
        return self.describe(rows, similarity=scores[rows].astype(float))

    def describe(self, rows: np.ndarray, **columns: np.ndarray) -> pd.DataFrame:
        table = {"word": [self.words[row] for row in rows.tolist()], **columns}
        if self.vocabulary.counts is not None:
            table["count"] = self.vocabulary.counts[rows]
        if self.vocabulary.sources is not None:
            table["source"] = self.vocabulary.sources.labels(rows)
        return pd.DataFrame(table, index=rows)


def common_spaces(spaces: Sequence[Space], limit: int | None = None) -> list[Space]:
    """The spaces cut down to the words that all have, in any letter case, in the first one's order."""
    first = spaces[0].vocabulary
    indexes = [space.vocabulary._normalised_index for space in spaces]
    folded = ((row, word.lower()) for row, word in enumerate(first.words))
    shared = (word for row, word in folded if indexes[0][word] == row and all(word in index for index in indexes))
    words = list(islice(shared, limit))
    if len(words) < 2:
        raise UserError(f"The models have {len(words)} words in common. Compare models of one language.")
    rows = [[index[word] for word in words] for index in indexes]
    vocabulary = Vocabulary([first.words[row] for row in rows[0]], language=first.language)
    return [
        Space(replace(vocabulary, steps=space.vocabulary.steps), space.vectors[own])
        for space, own in zip(spaces, rows, strict=True)
    ]
