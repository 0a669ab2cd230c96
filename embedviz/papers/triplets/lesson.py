"""Can an average of word vectors tell who chased whom?"""

import pandas as pd

from embedviz.api.code import call, corpus_name, encoder_options, script
from embedviz.catalogue.datasets import dataset
from embedviz.catalogue.pretrained import DEFAULT_TRANSFORMER, local_pretrained
from embedviz.palette import MODEL_COLORS
from embedviz.papers.triplets.encoders import Mean
from embedviz.papers.triplets.sentences import Triplet
from embedviz.papers.triplets.study import MEAN, corpus_of, families
from embedviz.papers.triplets.transformations import RESOURCES
from embedviz.papers.triplets.triplet_tests import TIE, similarities
from embedviz.store.models import model_task
from embedviz.studies.lesson import Example, Exercise, Lab, Lesson, WordList, basis
from embedviz.studies.study import Options
from embedviz.tasks.corpora import download_task
from embedviz.tasks.examples import EXAMPLE_CORPUS
from embedviz.training.recipe import Recipe

_TRIPLET = Triplet("", "The dog chased the boy.", "The boy was chased by the dog.", "The boy chased the dog.")
_CHOICES = (_TRIPLET.similar, _TRIPLET.different, "A tie")


def cosines_code(triplet: Triplet, options: Options) -> str:
    corpus = corpus_name(corpus_of(options))
    given = {"corpus": None if corpus == EXAMPLE_CORPUS else corpus, **encoder_options(options)}
    settings = {name: value for name, value in options.settings.items() if value}
    return script({}, call("triplet_cosines", *triplet[1:], **given, **settings))


def _example(lab: Lab) -> Example:
    corpus = lab.corpus(EXAMPLE_CORPUS)
    recipe = next(family.source for family in families(Options(corpus), lab.seed) if MEAN in family.names)
    assert isinstance(recipe, Recipe)
    model = lab.get(model_task(corpus, recipe))
    passive, swapped, _ = similarities(Mean(model.space()), [_TRIPLET])[0]
    table = pd.DataFrame(
        {"word": _CHOICES[:2], "similarity": [passive, swapped], "tag": ["same meaning", "same words"]}
    ).sort_values("similarity", ascending=False)
    table["marked"] = table["similarity"] >= max(passive, swapped) - TIE
    unknown = Mean(model.space()).unknown_words(_TRIPLET.sentence)
    return Example(
        "The simplest vector for a sentence is the mean of its words' vectors.",
        f"By that measure, which is nearer to *{_TRIPLET.sentence.rstrip('.')}*?",
        _CHOICES[0 if passive > swapped + TIE else 1 if swapped > passive + TIE else 2],
        f"The sentence that means the same has a cosine of **{passive:.3f}**. The one in which the boy does the "
        f"chasing has **{swapped:.3f}**, where 1 is the most that there can be.",
        [WordList(MEAN, f"How near to “{_TRIPLET.sentence}”", MODEL_COLORS[0], table)],
        basis(corpus, "CBOW", lab.seed) + f" Skipped as unknown: {', '.join(unknown)}." * bool(unknown),
        script({"model": model}, f"embedviz.nearest_sentences(model, {_TRIPLET.sentence!r}, {list(_CHOICES[:2])!r})"),
    )


def _options(lab: Lab) -> Options:
    return Options(lab.corpus(EXAMPLE_CORPUS), transformer=local_pretrained(DEFAULT_TRANSFORMER))


def _views(lab: Lab) -> None:
    for name in RESOURCES:
        lab.get(download_task(dataset(name)))


LESSON = Lesson(
    name="triplets",
    choices=_CHOICES,
    expected=_CHOICES[1],
    reason="A sum is the same in any order. Swap the dog and the boy, and the words are the same, so the vector is "
    "too. The passive keeps the meaning but adds *was* and *by*, which move the mean. No amount of training can mend "
    "this. It takes an encoder that reads the words in order, and that is no guarantee.",
    claim="A bag of words scores 0 when only the order changes.",
    terms=("Sentence encoder", "Bag of words", "Transformer"),
    exercises=(
        Exercise(
            "Does any encoder pass this test? Try to write a sentence for which one does.",
            {"sentence": _TRIPLET.sentence, "test": "Argument sensitivity"},
        ),
        Exercise(
            "One *not* reverses a sentence. Which encoders notice, and which words drive them?",
            {"sentence": "A girl is chasing a dog."},
        ),
        Exercise("Find the test that is hardest for every encoder. What would it take to pass?", {"tab": "Measure it"}),
    ),
    example=_example,
    views=_views,
    seconds=0,
    options=_options,
)
