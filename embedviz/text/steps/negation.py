"""A negator and the next word become that word's antonym: "not happy" is "unhappy"."""

from functools import lru_cache

import numpy as np

from embedviz.catalogue.wordnet import PARTS_OF_SPEECH, WordNet, wordnet
from embedviz.text.corpus import Corpus
from embedviz.text.ragged import offsets_after
from embedviz.text.steps.contractions import expanded
from embedviz.text.steps.filters import FUNCTION_WORDS

_NEGATORS = ("not", "never")


def replace_negations(corpus: Corpus) -> Corpus:
    """A negator whose next word has no antonym stays as it is. A punctuation mark has none, so clauses stay apart."""
    parts = [expanded(word) for word in corpus.words]
    is_negator = np.array([each[-1] in _NEGATORS for each in parts], bool)
    places = np.flatnonzero(is_negator[corpus.tokens])
    places = places[~np.isin(places + 1, corpus.offsets)]
    # "Or not" ends a clause without a mark: "whether or not good people agree".
    places = places[(corpus.tokens[places - 1] != corpus.index.get("or", -1)) | np.isin(places, corpus.offsets)]
    if not len(places):
        return corpus
    lexicon, index = wordnet(), dict(corpus.index)
    tokens, kept = np.array(corpus.tokens), np.ones(len(corpus.tokens), bool)
    for place in places.tolist():
        following = corpus.tokens[place + 1]
        if not is_negator[following] and (opposite := antonym(lexicon, corpus.words[following])):
            tokens[place + 1] = index.setdefault(opposite, len(index))
            if auxiliary := parts[corpus.tokens[place]][:-1]:
                tokens[place] = index.setdefault(auxiliary[0], len(index))
            else:
                kept[place] = False
    return corpus.with_tokens(list(index), tokens[kept], offsets_after(corpus.offsets, kept))


@lru_cache(maxsize=20_000)
def antonym(lexicon: WordNet, word: str) -> str | None:
    """The most used antonym in the word's usual part of speech, so that "not even" does not become "odd"."""
    classes = [pos for pos in PARTS_OF_SPEECH if lexicon.senses(word, pos)]
    if word in FUNCTION_WORDS or not classes:
        return None
    pos = max(classes, key=lambda pos: total_uses(lexicon, word, pos))
    opposites = [
        lexicon.synset(pointer.offset, pointer.pos).lemmas[pointer.target - 1]
        for synset in (lexicon.synset(offset, pos) for offset in lexicon.senses(word, pos))
        for pointer in synset.pointers
        if pointer.symbol == "!" and synset.lemmas[pointer.source - 1] == word
    ]
    return max(filter(str.isalpha, opposites), key=lambda other: total_uses(lexicon, other, pos), default=None)


def total_uses(lexicon: WordNet, lemma: str, pos: str) -> int:
    return sum(lexicon.uses(lemma, offset) for offset in lexicon.senses(lemma, pos))
