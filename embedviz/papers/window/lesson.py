"""Which window gives a verb other verbs as neighbours?"""

from embedviz.analysis.model import Model
from embedviz.errors import UserError
from embedviz.api.code import script
from embedviz.studies.lesson import LISTED, Example, Exercise, Lab, Lesson, WordList, basis
from embedviz.palette import MODEL_COLORS
from embedviz.papers.window.study import WINDOWS, window_recipe
from embedviz.tasks.corpora import CorpusRef
from embedviz.tasks.examples import EXAMPLE_CORPUS
from embedviz.jobs.scheduler import Task, together
from embedviz.store.models import model_task
from embedviz.tasks.tagging import TAGGED_WORDS, classes_task

FIXED = True
_VERBS = ("eat", "write", "make")  # the later ones are for other corpora
_CHOICES = ("Window 1", "Window 10", "The same in both")


def models_task(corpus: CorpusRef, fixed: bool = FIXED, seed: int = 1) -> Task[list[Model]]:
    tasks = [model_task(corpus, window_recipe(corpus, window, fixed, seed)) for window in WINDOWS]
    return together(tasks, "Four models, one for each window")


def neighbors_code(models: dict[int, Model], word: str) -> str:
    variables = {f"window_{window}": model for window, model in models.items()}
    return script(
        variables, *(f"{name}.space().neighbors({word!r}, {LISTED}, among={TAGGED_WORDS})" for name in variables)
    )


def _example(lab: Lab) -> Example:
    corpus = lab.corpus(EXAMPLE_CORPUS)
    first, *_, last = lab.get(models_task(corpus, seed=lab.seed))
    models, classes = {WINDOWS[0]: first, WINDOWS[-1]: last}, lab.get(classes_task(corpus))
    if not (word := next((verb for verb in _VERBS if classes.get(verb) == "verb"), None)):
        raise UserError(f"{corpus.title} lacks the words that this lesson is about.")
    lists = []
    for (window, model), color in zip(models.items(), MODEL_COLORS, strict=False):
        table = model.space().neighbors(word, LISTED, TAGGED_WORDS)
        table["tag"] = table["word"].map(classes).fillna("other")
        table["marked"] = table["tag"] == "verb"
        lists.append(WordList(f"Window {window}", f"Nearest to “{word}”", color, table))
    narrow, wide = (int(each.table["marked"].sum()) for each in lists)
    return Example(
        "Two models read the same text. One looks only at the next word on each side, and the other at ten.",
        f"*{word.capitalize()}* is a verb. Which model has more verbs among its {LISTED} nearest words?",
        _CHOICES[0 if narrow > wide else 1 if wide > narrow else 2],
        f"With window 1, the verbs are **{narrow} of {LISTED}**. With window 10, they are **{wide} of {LISTED}**.",
        lists,
        f"{basis(corpus, 'Skip-gram', lab.seed)} Among the {TAGGED_WORDS:,} commonest words, as a tagger reads them.",
        neighbors_code(models, word),
    )


LESSON = Lesson(
    name="window",
    choices=_CHOICES,
    expected=_CHOICES[0],
    reason="Words get similar vectors when they have similar company. Right beside a verb stand words such as *to*, "
    "*shall* and *not*, and they stand beside every other verb too. Ten words away, grammar has faded, and what is "
    "left is the subject of the passage. Neither model is wrong: they answer different questions.",
    claim="Small windows give neighbours that work alike.",
    terms=("Window", "Skip-gram", "Similarity and relatedness"),
    exercises=(
        Exercise("Follow *sword* from window 1 to 10. Where does the topic take over?", {"word": "sword"}),
        Exercise("Find a word whose neighbours hardly change. Numbers and months are a start.", {"word": "three"}),
        Exercise("Which window would you take for a thesaurus? And for a search engine?", {"tab": "Measure it"}),
    ),
    example=_example,
    views=lambda _lab: None,
    seconds=0,
)
