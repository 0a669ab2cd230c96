"""The five triplet tests: making their triplets, scoring an encoder, and finding the words behind a result."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import regex

from embedviz.papers.triplets.encoders import Encoder
from embedviz.papers.triplets.sentences import Sentences, Triplet
from embedviz.papers.triplets.transformations import transform_all
from embedviz.progress import Progress, Update, silent

# Vectors are stored to seven digits, so cosines this close are a tie, and a tie fails.
TIE = 1e-6
PARAPHRASE = "paraphrase"
COSINES = ("cos(S, S+)", "cos(S, S*)", "cos(S+, S*)")
_CHUNK = 50
_WORDS_TRIED = 12
_WORD = regex.compile(r"\w+(?:['’]\w+)*")


class TripletTest(NamedTuple):
    similar: str  # the transformation that gives S+
    different: str  # the transformation that gives S*
    about: str
    chance: float = 1 / 2


VARIANTS, REORDER = "Negation variants", "Fixed-point reorder"
TESTS = {
    "Negation detection": TripletTest("synonym", "not-negation", "A synonym should be closer than a negation."),
    VARIANTS: TripletTest(
        "not-negation", "quantifier-negation", "The two negations should be closer to each other than to S.", 1 / 3
    ),
    "Clause relatedness": TripletTest(
        "embedded-clause", "not-negation", "What was said should be closer than a denial that it was said."
    ),
    "Argument sensitivity": TripletTest(
        "passive", "argument-swap", "The passive should be closer than the same words with the roles swapped."
    ),
    REORDER: TripletTest(PARAPHRASE, "inversion", "A paraphrase should be closer than the same words out of order."),
}


def named_test(name: str, otherwise: str) -> str:
    """The standard test that the name spells, ignoring case and punctuation. Any other name is kept as it is."""
    known = {regex.sub(r"[\W_]", "", test.lower()): test for test in TESTS}
    return known.get(regex.sub(r"[\W_]", "", name.lower()), name or otherwise)


def make_triplets(source: Sentences, most: int | None = None, progress: Progress = silent) -> list[Triplet]:
    """Each sentence serves every test that it can. Above `most` triplets a test, a fixed random sample is kept."""
    if source.triplets:
        return [given._replace(test=named_test(given.test, source.name)) for given in source.triplets]
    found: dict[str, list[Triplet]] = {name: [] for name in TESTS}
    sentences = list(source.paraphrases)
    for n, (sentence, variants) in enumerate(zip(sentences, transform_all(sentences), strict=True)):
        if n % _CHUNK == 0:
            progress(Update("Transforming the sentences", n / len(sentences)))
        texts = {name: variant.sentence for name, variant in variants.items()}
        texts[PARAPHRASE] = source.paraphrases[sentence]
        for name, test in TESTS.items():
            if texts[test.similar] and texts[test.different]:
                found[name].append(Triplet(name, sentence, texts[test.similar], texts[test.different]))
    random = np.random.default_rng(0)
    return [some[n] for some in found.values() for n in np.sort(random.permutation(len(some))[:most])]


def similarities(encoder: Encoder, triplets: Sequence[Triplet], progress: Progress = silent) -> np.ndarray:
    """A row of the three COSINES for each triplet. It is NaN if a sentence has no known word."""
    cosines = np.empty((len(triplets), 3))
    for start in range(0, len(triplets), _CHUNK):
        progress(Update("Encoding the sentences", start / len(triplets)))
        some = triplets[start : start + _CHUNK]
        texts = [text for triplet in some for text in triplet[1:]]
        vectors = encoder.encode(texts).astype(float).reshape(len(some), 3, -1)
        with np.errstate(invalid="ignore"):
            unit = vectors / np.linalg.norm(vectors, axis=2, keepdims=True)
        cosines[start : start + _CHUNK] = (unit[:, [0, 0, 1]] * unit[:, [1, 2, 2]]).sum(axis=2).clip(-1, 1)
    cosines[np.isnan(cosines).any(axis=1)] = np.nan
    return cosines


def margins(tests: Sequence[str], cosines: np.ndarray) -> np.ndarray:
    """By how much each triplet's right pair leads. It passes if that is above zero; a tie is exactly zero."""
    similar, different, between = np.reshape(cosines, (-1, 3)).T
    lead = np.where(np.array(tests, object) == VARIANTS, between - np.maximum(similar, different), similar - different)
    return np.where(np.abs(lead) <= TIE, 0.0, lead)


def word_effects(encoder: Encoder, triplet: Triplet) -> Mapping[str, float]:
    """How much the margin falls when a word is removed from all three sentences, largest effect first."""
    texts = triplet[1:]
    bags = [[word.lower() for word in _WORD.findall(text)] for text in texts]
    # Of a long sentence, only some words are tried: first those that tell the three apart.
    distinct = dict.fromkeys(word for bag in bags for word in bag)
    words = sorted(distinct, key=lambda word: all(word in bag for bag in bags))[:_WORDS_TRIED]
    trials = [triplet, *(Triplet(triplet.test, *(_without(word, text) for text in texts)) for word in words)]
    whole, *reduced = margins([triplet.test] * len(trials), similarities(encoder, trials))
    effects = {
        word: float(whole - margin) for word, margin in zip(words, reduced, strict=True) if abs(whole - margin) > TIE
    }
    return dict(sorted(effects.items(), key=lambda item: -abs(item[1])))


def _without(word: str, text: str) -> str:
    return " ".join(_WORD.sub(lambda match: "" if match[0].lower() == word else match[0], text).split())
