"""Pairs of words that often occur together become one token, such as new_york."""

from collections.abc import Container, Iterator, Sequence

from embedviz.progress import Progress, Update, silent
from embedviz.text.corpus import Corpus
from embedviz.text.tokenizer import is_word

FEWEST_USES = 5
LEAST_NPMI = 0.5  # unlike gensim's default score, this does not grow with the vocabulary
_PAIRS_COUNTED = 8_000_000  # past this many, gensim forgets the rarest


def join_phrases(corpus: Corpus, progress: Progress = silent) -> Corpus:
    from gensim.models.phrases import Phrases

    def units(message: str) -> Iterator[list[str]]:
        for unit in range(len(corpus)):
            if unit % 2000 == 0:
                progress(Update(message, unit / len(corpus)))
            yield corpus.unit_tokens(unit)

    # No token holds a space, so gensim can take such a pair apart again.
    counted = Phrases(units("Finding phrases"), FEWEST_USES, LEAST_NPMI, _PAIRS_COUNTED, " ", scoring="npmi")
    found = {pair.replace(" ", "_") for pair in counted.export_phrases() if all(map(is_word, pair.split(" ")))}
    return corpus.with_units(joined(tokens, found) for tokens in units("Joining phrases"))


def joined(tokens: Sequence[str], known: Container[str]) -> list[str]:
    """From left to right, so that of two phrases that overlap the first wins."""
    result: list[str] = []
    can_join = False
    for token in tokens:
        if can_join and (phrase := f"{result[-1]}_{token}") in known:
            result[-1], can_join = phrase, False
        else:
            result.append(token)
            can_join = True
    return result
