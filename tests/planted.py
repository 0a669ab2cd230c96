"""Synthetic text with known structure."""

import numpy as np

from embedviz.analysis.space import Space, Vocabulary
from embedviz.files.units import Units
from embedviz.text.corpus import build_corpus

VOICES = ("old", "new", "posh", "slang")
MEANINGS = 40
PLANTED_OPTIONS = {"language": "other", "source_column": "voice", "dim": 32, "epochs": 3}  # for a quick study of it


def planted_lines(lines=3000, length=30, seed=0):
    """The word `old7` is meaning 7 in the voice `old`. A line keeps one voice, and each meaning has two successors."""
    generator = np.random.default_rng(seed)
    successors = np.stack([np.roll(np.arange(MEANINGS), -1), generator.permutation(MEANINGS)], axis=1)
    for _ in range(lines):
        voice, meanings = generator.choice(VOICES), [generator.integers(MEANINGS)]
        for turn in generator.integers(2, size=length - 1):
            meanings.append(successors[meanings[-1], turn])
        yield " ".join(f"{voice}{meaning}" for meaning in meanings), str(voice)


def corpus_of(*lines, language="en"):
    return build_corpus(Units.of((line, "text") if isinstance(line, str) else line for line in lines), language)


def space_of(**vectors):
    return Space(Vocabulary(list(vectors)), np.array(list(vectors.values()), np.float32))


def random_space(words, dim, seed=0, prefix="w"):
    vectors = np.random.default_rng(seed).standard_normal((words, dim)).astype(np.float32)
    return Space(Vocabulary([f"{prefix}{n}" for n in range(words)]), vectors)
