"""When a phrase gets a vector of its own, do its words let go of each other?"""

from embedviz.analysis.model import Model
from embedviz.api.code import script
from embedviz.jobs.scheduler import Task, together
from embedviz.palette import GREY, MODEL_COLORS
from embedviz.papers.ngrams.study import ORDERS, ngram_recipe
from embedviz.store.models import model_task
from embedviz.studies.lesson import (
    LISTED,
    Example,
    Exercise,
    Lab,
    Lesson,
    WordList,
    basis,
    known_pair,
    marked_neighbors,
    nearest,
    ordinal,
    place_of,
)
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.examples import EXAMPLE_CORPUS

COMMON_WORDS = 8000
_PHRASES = [
    ("middle", "east"),
    ("new", "york"),
    ("united", "states"),
    ("white", "house"),
    ("holy", "ghost"),
    ("special", "effects"),
    ("prime", "minister"),
]
_CHOICES = ("It moves away", "It keeps its place", "It comes nearer")


def models_task(corpus: CorpusRef, order: int, seed: int = 1) -> Task[list[Model]]:
    tasks = [model_task(corpus, ngram_recipe(corpus, "sent2vec", each, seed=seed)) for each in (1, order)]
    return together(tasks, "Sent2Vec, with and without n-grams")


def neighbors_code(models: list[Model], word: str, count: int, *more: str) -> str:
    variables = dict(zip(["alone", "with_ngrams"], models, strict=True))
    lists = (f"{name}.space().neighbors({word!r}, {count}, among={COMMON_WORDS})" for name in variables)
    return script(variables, *lists, *more)


def _example(lab: Lab) -> Example:
    corpus = lab.corpus(EXAMPLE_CORPUS)
    models = lab.get(models_task(corpus, 2, lab.seed))
    word, other = known_pair(models[0], _PHRASES)
    places = {
        phrase: [place_of(model.space(), *phrase, COMMON_WORDS) for model in models]
        for phrase in _PHRASES
        if all(each in models[0].vocabulary.index for each in phrase)
    }
    before, after = places.pop((word, other))
    parted = sum(later > earlier for earlier, later in places.values())
    titles = {"Words alone": GREY, "With pairs": MODEL_COLORS[0]}
    return Example(
        f"*{word.capitalize()}* and *{other}* often stand together. With words alone *{other}* is the "
        f"{nearest(before)} word to *{word}*. Now we train again, and give each pair of words a vector too.",
        f"Once *{word} {other}* has its own vector, what does *{other}* do in that list?",
        _CHOICES[0 if after > before else 2 if after < before else 1],
        f"*{other.capitalize()}* was **{ordinal(before)}**, and is now **{ordinal(after)}**. One phrase proves little: "
        f"of {len(places)} others that we tried, the second word moves away in {parted}.",
        [
            WordList(title, f"Nearest to “{word}”", color, marked_neighbors(model.space(), word, other, COMMON_WORDS))
            for (title, color), model in zip(titles.items(), models, strict=True)
        ],
        f"{basis(corpus, 'Sent2Vec', lab.seed)} Among at most the {COMMON_WORDS:,} commonest words.",
        neighbors_code(models, word, LISTED),
    )


def _views(lab: Lab) -> None:
    lab.get(models_task(lab.corpus(EXAMPLE_CORPUS), max(ORDERS)))


LESSON = Lesson(
    name="ngrams",
    choices=_CHOICES,
    expected=_CHOICES[0],
    reason="With words alone, one vector has to serve a word everywhere, also inside a name that has little to do with "
    "it. A vector for the pair can take that job over, and leave the word its ordinary sense. The paper expects better "
    "word vectors from this. But each pair needs examples to learn from, and most pairs are rare.",
    claim="Word bigrams help Sent2Vec.",
    terms=("N-gram", "Sent2Vec", "Verdict"),
    exercises=(
        Exercise("Does *york* let go of *new*? Compare the share of a word's uses that a phrase has.", {"word": "new"}),
        Exercise("Most uses of *united* are in one phrase. What is left for the word alone?", {"word": "united"}),
        Exercise("The paper had far more text. Do n-grams help on ours? Guess first.", {"tab": "Measure it"}),
    ),
    example=_example,
    views=_views,
    seconds=0,
)
