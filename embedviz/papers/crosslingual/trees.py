"""From scores for arcs to a dependency tree, and how much of a tree is right."""

from collections.abc import Sequence

import numpy as np

from embedviz.analysis.samples import Sample
from embedviz.papers.crosslingual.treebanks import Tree


def best_tree(scores: np.ndarray) -> np.ndarray:
    """The words' heads in the best tree that has one word under the root. scores[word, head], and 0 is the root."""
    scores = scores.astype(float)
    penalty = 1 + len(scores) * np.ptp(scores)  # large enough that the best tree has only one arc from the root
    np.fill_diagonal(scores, -np.inf)
    if np.count_nonzero((heads := _chu_liu_edmonds(scores)[1:]) == 0) == 1:  # the usual case, and much quicker
        return heads
    scores[:, 0] -= penalty
    return _chu_liu_edmonds(scores)[1:]


def _chu_liu_edmonds(scores: np.ndarray) -> np.ndarray:
    """The maximum spanning tree. Each word takes its best head, and cycles are contracted until there are none."""
    heads = scores.argmax(axis=1)
    heads[0] = 0
    if not (found := _cycle(heads.tolist())):
        return heads
    cycle, rest = np.array(found), np.delete(np.arange(len(heads)), found)
    entering = scores[cycle][:, rest] - scores[cycle, heads[cycle], None]
    leaving = scores[rest][:, cycle]
    contracted = np.full((len(rest) + 1,) * 2, -np.inf)
    contracted[:-1, :-1] = scores[rest][:, rest]
    contracted[-1, :-1] = entering.max(axis=0)
    contracted[:-1, -1] = leaving.max(axis=1)
    chosen = _chu_liu_edmonds(contracted)
    heads[rest] = np.where(chosen[:-1] == len(rest), cycle[leaving.argmax(axis=1)], np.append(rest, 0)[chosen[:-1]])
    heads[cycle[entering[:, chosen[-1]].argmax()]] = rest[chosen[-1]]
    return heads


def _cycle(heads: list[int]) -> list[int]:
    rooted = {0}
    for word in range(len(heads)):
        path: list[int] = []
        while word not in rooted:
            if word in path:
                return path[path.index(word) :]
            path.append(word)
            word = heads[word]
        rooted.update(path)
    return []


def attachment_scores(predicted: Sequence[Tree], truth: Sequence[Tree]) -> dict[str, Sample]:
    """The share of words with the right head (UAS), and with the right relation too (LAS). An item is a sentence."""
    counts = np.zeros((len(truth), 3))
    for row, parsed, true in zip(counts, predicted, truth, strict=True):
        attached = np.equal(parsed.heads, true.heads)
        row[:] = len(attached), attached.sum(), (attached & np.equal(parsed.relations, true.relations)).sum()
    return {"UAS": Sample("mean", counts[:, [0, 1]]), "LAS": Sample("mean", counts[:, [0, 2]])}


def chain(tree: Tree, step: int) -> Tree:
    """A baseline in which each word's head is the next word (step 1) or the previous (-1). The word at the end is the root."""
    size = len(tree.words)
    return Tree(tree.words, [(word + step) % (size + 1) for word in range(1, size + 1)], [""] * size)
