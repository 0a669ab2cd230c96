"""Mapping one language's space onto another's, and translating held-out words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated
from zlib import crc32

import numpy as np
import pandas as pd

from embedviz.analysis.samples import Sample, mean_sample
from embedviz.analysis.space import Space
from embedviz.analysis.vectors import blocks, hubness, rotation, unit_rows, widened
from embedviz.errors import UserError, check_choice
from embedviz.progress import Progress, Update, silent
from embedviz.settings import Setting

MAPPINGS = {"procrustes": "Rotation (Procrustes)", "least-squares": "Any linear map (least squares)"}
RETRIEVALS = {"cosine": "Cosine", "csls": "CSLS"}
HUB_WORDS = 10_000
_SELF_LEARNING_WORDS, _SELF_LEARNING_ROUNDS = 4000, 20
_TURNED = 1.5  # a dictionary is the wrong way round if turning it makes this many times more words usable


@dataclass(frozen=True)
class AlignmentSettings:
    mapping: Annotated[str, Setting("Map", choices=MAPPINGS)] = "procrustes"
    retrieval: Annotated[
        str, Setting("Retrieval", "CSLS marks down hubs: words that are near to everything.", choices=RETRIEVALS)
    ] = "cosine"
    self_learning: Annotated[
        bool, Setting("Self-learning", "Adds the words that are each other's best match, and fits again.")
    ] = False
    seed_pairs: Annotated[
        int | None, Setting("Fit on", "Only this many dictionary words, the commonest, are used to fit the map.")
    ] = None

    def __post_init__(self) -> None:
        check_choice("mapping", self.mapping, MAPPINGS)
        check_choice("retrieval", self.retrieval, RETRIEVALS)
        if self.seed_pairs is not None and self.seed_pairs < 1:
            raise UserError(f"The number of seed pairs is {self.seed_pairs}. Give 1 or more.")


@dataclass(frozen=True)
class Alignment:
    matrix: np.ndarray  # from the source's dimensions to the target's
    penalty: np.ndarray  # for each target word, what CSLS takes off its cosines; zeros for plain cosine
    training: list[list[int]]  # pairs of a source row and a target row
    unused: list[list[int]]  # the pairs that `seed_pairs` kept out of training
    tested: list[int]  # the held-out source rows, most frequent first
    answers: list[list[int]]  # for each, the target rows that count as right
    ranks: np.ndarray  # for each, the rank of its best answer among all target words
    guesses: np.ndarray  # for each, the target row that ranks first
    coverage: float  # the share of the dictionary's source words that could be used

    def mapped(self, source: Space, rows: np.ndarray | slice = np.s_[:]) -> np.ndarray:
        return unit_rows(source.centred[rows] @ self.matrix)

    def translations(self, source: Space, target: Space, word: str, count: int = 10) -> pd.DataFrame:
        """Ranked by the chosen retrieval (cosine or CSLS). The similarity shown is always the plain cosine."""
        cosines = target.centred @ self.mapped(source, np.array([source.vocabulary.find(word)]))[0]
        table = target.ranking(cosines - self.penalty, count)
        return table.assign(similarity=cosines[table.index].astype(float))

    def listed(self, row: int) -> list[int]:
        """The target rows that the dictionary gives for a source row."""
        if row in self.tested:
            return self.answers[self.tested.index(row)]
        return [answer for word, answer in self.training + self.unused if word == row]

    def samples(self) -> dict[str, Sample]:
        return {"mrr": mean_sample(1 / self.ranks), **{f"p@{k}": mean_sample(self.ranks <= k) for k in (1, 5, 10)}}

    @property
    def chance(self) -> float:
        """The MRR of a random ordering."""
        size, right = len(self.penalty), np.array(list(map(len, self.answers)))
        harmonic = np.append(0, np.cumsum(1 / np.arange(1, size + 1)))
        return float((right / (size - right + 1) * (harmonic[-1] - harmonic[right - 1])).mean())

    def scores(self) -> pd.DataFrame:
        values = {name: sample.score for name, sample in self.samples().items()}
        values |= {"chance mrr": self.chance, "coverage": self.coverage}
        values |= {"test words": len(self.tested), "training pairs": len(self.training)}
        return pd.DataFrame({"metric": list(values), "value": pd.Series(list(values.values()), dtype=object)})

    def notes(self) -> list[str]:
        (first, second), notes = self.matrix.shape, []
        if first != second:
            notes.append(
                f"The spaces have {first} and {second} dimensions, so the smaller was padded with zeros to fit the map."
            )
        if len(self.training) < max(first, second):
            notes.append(
                f"{len(self.training)} training pairs cannot pin down a map in {max(first, second)} dimensions: it fits "
                "them, but held-out words land almost at random. Give several times more pairs, or try self-learning."
            )
        return notes

    def misses(self, source: Space, target: Space, count: int = 30) -> pd.DataFrame:
        worst = [n for n in np.argsort(-self.ranks, kind="stable")[:count] if self.ranks[n] > 1]
        rows = [
            (
                source.words[self.tested[n]],
                ", ".join(target.words[row] for row in self.answers[n]),
                target.words[self.guesses[n]],
                self.ranks[n],
            )
            for n in worst
        ]
        return pd.DataFrame(rows, columns=["word", "listed", "guess", "rank"])


def align(
    source: Space,
    target: Space,
    pairs: Sequence[Sequence[str]],
    settings: AlignmentSettings,
    progress: Progress = silent,
) -> Alignment:
    """A quarter of the source words, chosen by their spelling alone, are held out with all their translations."""
    progress(Update("Aligning"))
    known = usable_pairs(source, target, pairs)
    turned = len(usable_pairs(source, target, [(second, first) for first, second in pairs]))
    if turned > _TURNED * len(known):
        raise UserError(
            f"The dictionary's columns seem to be the other way round: the models know {len(known):,} of its words as "
            f"it stands, and {turned:,} when it is turned. Choose its columns, or swap the two models."
        )
    if len(known) < 2:
        raise UserError(
            f"Only {len(known)} of the dictionary's words can be used. It needs words that both models know."
        )
    tested = sorted(sorted(known, key=lambda row: crc32(source.words[row].encode()))[: math.ceil(len(known) / 4)])
    others = sorted(known.keys() - set(tested))
    fitted = others[: settings.seed_pairs]
    training = [[row, answer] for row in fitted for answer in known[row]]
    unused = [[row, answer] for row in others[len(fitted) :] for answer in known[row]]
    if settings.self_learning:
        matrix = _self_learn(source.centred, target.centred, np.array(training), settings.mapping, progress)
    else:
        matrix = _fit(source.centred, target.centred, np.array(training), settings.mapping)
    penalty = np.zeros(len(target), np.float32)
    if settings.retrieval == "csls":
        penalty = hubness(target.centred, unit_rows(source.centred[:HUB_WORDS] @ matrix))
    answers = [known[row] for row in tested]
    ranks, guesses = _ranks(unit_rows(source.centred[tested] @ matrix), target.centred, penalty, answers)
    coverage = len(known) / len({word.lower() for word, _ in pairs})
    return Alignment(matrix, penalty, training, unused, tested, answers, ranks, guesses, min(coverage, 1))


def usable_pairs(source: Space, target: Space, pairs: Sequence[Sequence[str]]) -> dict[int, list[int]]:
    """For each source row, the rows of its translations."""
    rows = source.vocabulary.rows(word for word, _ in pairs)
    present = np.flatnonzero(rows >= 0).tolist()
    answers = target.vocabulary.rows(pairs[n][1] for n in present)
    known: dict[int, list[int]] = {}
    for row, answer in zip(rows[present].tolist(), answers.tolist(), strict=True):
        if answer >= 0 and answer not in known.setdefault(row, []):
            known[row].append(answer)
    return known


def _fit(source: np.ndarray, target: np.ndarray, pairs: np.ndarray, mapping: str) -> np.ndarray:
    left, right = source[pairs[:, 0]], target[pairs[:, 1]]
    if mapping == "least-squares":
        return np.linalg.lstsq(left, right)[0]
    return rotation(*widened(left, right))[: left.shape[1], : right.shape[1]]


def _self_learn(
    source: np.ndarray, target: np.ndarray, seeds: np.ndarray, mapping: str, progress: Progress
) -> np.ndarray:
    """Add the common words that are each other's best match, and fit again, until the pairs settle."""
    matrix, others = _fit(source, target, seeds, mapping), target[:_SELF_LEARNING_WORDS]
    pairs = seeds
    for done in range(_SELF_LEARNING_ROUNDS):
        progress(Update("Self-learning", done / _SELF_LEARNING_ROUNDS))
        mapped = unit_rows(source[:_SELF_LEARNING_WORDS] @ matrix)
        scores = mapped @ others.T - hubness(mapped, others)[:, None] - hubness(others, mapped)
        best = scores.argmax(axis=1)
        mutual = np.flatnonzero(scores[np.arange(len(best)), best] == scores.max(axis=0)[best])
        previous, pairs = pairs, np.vstack([seeds, np.column_stack([mutual, best[mutual]])])
        if np.array_equal(previous, pairs):
            break
        matrix = _fit(source, target, pairs, mapping)
    return matrix


def _ranks(
    queries: np.ndarray, target: np.ndarray, penalty: np.ndarray, answers: list[list[int]]
) -> tuple[np.ndarray, np.ndarray]:
    """A wrong word that ties with the right one ranks ahead of it."""
    # The penalty is one more dimension, so that the product of the matrices subtracts it.
    queries, target = np.pad(queries, ((0, 0), (0, 1)), constant_values=-1), np.column_stack([target, penalty])
    ranks, guesses = [], []
    for block in blocks(len(queries), len(target)):
        for scores, right in zip(queries[block] @ target.T, answers[block], strict=True):
            guesses.append(scores.argmax())
            best, scores[right] = scores[right].max(), -np.inf
            ranks.append(1 + np.count_nonzero(scores >= best))
    return np.array(ranks), np.array(guesses)
