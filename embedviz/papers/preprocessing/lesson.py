"""Does replacing negations pull opposites apart?"""

from embedviz.api.session import Session
from embedviz.api.words import neighbors
from embedviz.jobs.task import Together
from embedviz.palette import MEANING, PLAIN
from embedviz.papers.preprocessing.view import PreprocessingView
from embedviz.studies.lesson import (
    LISTED,
    Example,
    Exercise,
    Lesson,
    WordList,
    basis,
    known_pair,
    marked,
    nearest,
    place_of,
)
from embedviz.studies.paper import MEASURE_IT

_OPPOSITES = [("happy", "sad"), ("good", "bad"), ("high", "low")]  # the later ones are for other corpora
_THERE, _GONE = _CHOICES = ("Yes, it is there", "No, it is not")


def _example(session: Session, seed: int) -> Example:
    view = PreprocessingView(without="negation")
    corpus = view.text(session)
    written, replaced = session.result(Together(view.trainings(corpus, seed)[:2], "With and without negations"))
    word, opposite = known_pair(replaced, _OPPOSITES)
    before, after = (place_of(model.space(), word, opposite) for model in (written, replaced))
    lists = []
    for model, title, color in ((written, "As written", PLAIN), (replaced, "Negations replaced", MEANING)):
        table = session.ask(neighbors, model, word, top=LISTED)
        lists.append(WordList(title, f"Nearest to “{word}”", color, marked(table, opposite)))
    return Example(
        setting=f"In a model of text as it was written, *{opposite}* is the {nearest(before)} word to *{word}*. Perhaps "
        f"*not {word}* pulls them together. So we replace each such negation by an antonym, and train again.",
        question=f"Is *{opposite}* among the {LISTED} words nearest to *{word}* after that?",
        answer=_THERE if after <= LISTED else _GONE,
        seen=f"Of {len(replaced.vocabulary):,} words, *{opposite}* was the **{nearest(before)}** to *{word}*, and is "
        f"now the **{nearest(after)}**.",
        lists=lists,
        basis=basis(corpus, "CBOW", seed),
    )


LESSON = Lesson(
    example=_example,
    choices=_CHOICES,
    expected=_THERE,
    reason="Opposites keep the same company, with or without a *not*: an ending is happy or sad, and a film good or "
    "bad. A word vector records company, so near does not mean *the same*. Replacing negations changes only a few of a "
    "word's uses. It can still help a classifier, which would otherwise read *not good* as praise.",
    terms=("Preprocessing", "Stop words", "Seed"),
    exercises=(
        Exercise(
            "Remove the stop words from a bad review. What does it say now? Add Negation, and look again.",
            PreprocessingView(sentence="The film was not good.", steps=("stopwords",)),
        ),
        Exercise(
            "At the foot of the page, does stemming move the neighbours of *love* more than another seed does?",
            PreprocessingView(without="stem", word="love"),
        ),
        Exercise(
            "Which steps change the classifier's score by more than the noise?", PreprocessingView(tab=MEASURE_IT)
        ),
    ),
)
