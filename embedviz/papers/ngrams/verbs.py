"""The verb that lists a word's n-grams."""

import pandas as pd

from embedviz.analysis.model import Model
from embedviz.api.inputs import model_named
from embedviz.api.session import Session
from embedviz.api.verb import verb
from embedviz.errors import UserError
from embedviz.papers.ngrams.phrases import ngrams_of
from embedviz.tasks.corpora import Preprocessed, corpus_of


@verb
def word_ngrams(session: Session, model: str | Model, word: str) -> pd.DataFrame:
    """A word's most telling n-grams in a Sent2Vec model, and the words nearest to each of them.

    Args:
        model: A model with the method "sent2vec" and word n-grams, or its name.
        word: A word that the model has.

    Returns:
        A table of `ngram`, its `count`, its `share` of the word's uses, and the `nearest` words.

    Example:
        >>> model = embedviz.train("wikipedia", method="sent2vec", word_ngrams=2, epochs=1)
        >>> embedviz.word_ngrams(model, "york")["ngram"][0]
        'new york'
    """
    found = model_named(session, model)
    if not found.ngram_orders:
        raise UserError("This model has no word n-grams. Train one with the method sent2vec and word_ngrams=2.")
    vocabulary = found.vocabulary
    text = session.result(Preprocessed(corpus_of(session.workspace, found), vocabulary.steps))
    return ngrams_of(found, text, vocabulary.words[vocabulary.find(word)])
