"""Does replacing negations pull opposites apart?"""

from embedviz.analysis.model import Model
from embedviz.api.code import Name, call, script
from embedviz.jobs.scheduler import Task, together
from embedviz.palette import MEANING, PLAIN
from embedviz.papers.preprocessing.shrinkage import shrinkage_task
from embedviz.papers.preprocessing.study import DEFAULT_CORPUS, recipe_defaults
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
    place_of,
)
from embedviz.tasks.corpora import CorpusRef
from embedviz.text.steps import DEFAULT_STEPS, STEPS
from embedviz.training.recipe import make_recipe

FIRST_STEP = "negation"
SHOWN_STEPS = tuple(step for step in STEPS if step != "lemma")
_OPPOSITES = [("happy", "sad"), ("good", "bad"), ("high", "low")]  # the later ones are for other corpora
_CHOICES = ("Yes, it is there", "No, it is not")


def step_tasks(corpus: CorpusRef, step: str, seed: int = 1) -> list[Task[Model]]:
    """Without the step, with it, and without it under another seed."""
    without = tuple(other for other in DEFAULT_STEPS if other != step)
    return [
        model_task(corpus, make_recipe(corpus.key, corpus.words, steps=steps, seed=its, **recipe_defaults(corpus)))
        for steps, its in ((without, seed), ((*without, step), seed), (without, seed + 1))
    ]


def _example(lab: Lab) -> Example:
    corpus = lab.corpus(DEFAULT_CORPUS)
    tasks = step_tasks(corpus, FIRST_STEP, lab.seed)[:2]
    models = dict(zip(["plain", "replaced"], lab.get(together(tasks, "With and without negations")), strict=True))
    word, opposite = known_pair(models["replaced"], _OPPOSITES)
    before, after = (place_of(model.space(), word, opposite) for model in models.values())
    titles = {"As written": PLAIN, "Negations replaced": MEANING}
    return Example(
        f"In a model of text as it was written, *{opposite}* is the {nearest(before)} word to *{word}*. Perhaps "
        f"*not {word}* pulls them together. So we replace each such negation by an antonym, and train again.",
        f"Is *{opposite}* among the {LISTED} words nearest to *{word}* after that?",
        _CHOICES[after > LISTED],
        f"Of {len(models['replaced'].vocabulary):,} words, *{opposite}* was the **{nearest(before)}** to "
        f"*{word}*, and is now the **{nearest(after)}**.",
        [
            WordList(title, f"Nearest to “{word}”", color, marked_neighbors(model.space(), word, opposite))
            for (title, color), model in zip(titles.items(), models.values(), strict=True)
        ],
        basis(corpus, "CBOW", lab.seed),
        script(models, *(call("neighbors", Name(name), word, top=LISTED) for name in models)),
    )


def _views(lab: Lab) -> None:
    corpus = lab.corpus(DEFAULT_CORPUS)
    sizes = [shrinkage_task(corpus, steps) for steps in (SHOWN_STEPS, ("stopwords",), (FIRST_STEP, "stopwords"))]
    for task in [*sizes, *step_tasks(corpus, FIRST_STEP), *step_tasks(corpus, "stem")]:
        lab.get(task)


LESSON = Lesson(
    name="preprocessing",
    choices=_CHOICES,
    expected=_CHOICES[0],
    reason="Opposites keep the same company, with or without a *not*: an ending is happy or sad, and a film good or "
    "bad. A word vector records company, so near does not mean *the same*. Replacing negations changes only a few of a "
    "word's uses. It can still help a classifier, which would otherwise read *not good* as praise.",
    claim="Negation alone is about as good as all steps.",
    terms=("Preprocessing", "Stop words", "Seed"),
    exercises=(
        Exercise(
            "Remove the stop words from a bad review. What does it say now? Add Negation, and look again.",
            {"text": "The film was not good.", "steps": "Stop words"},
        ),
        Exercise(
            "At the foot of the page, does stemming move the neighbours of *love* more than another seed does?",
            {"without": "Stemming", "word": "love"},
        ),
        Exercise("Which steps change the classifier's score by more than the noise?", {"tab": "Measure it"}),
    ),
    example=_example,
    views=_views,
    seconds=50,
)
