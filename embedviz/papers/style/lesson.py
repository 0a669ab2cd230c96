"""Does a word's modern twin lie near it in style, or in meaning?"""

from embedviz.api.session import Session
from embedviz.papers.style.view import SAY_IT_LIKE, StyleView, part_lists
from embedviz.studies.lesson import (
    LISTED,
    Example,
    Exercise,
    Lesson,
    basis,
    known_pair,
    marked,
    nearest,
    ordinal,
    place_of,
)
from embedviz.tasks.examples import STYLE_EXAMPLE, example_training

_TWINS = [("thy", "your"), ("said", "stated"), ("big", "large")]  # the later ones are for corpora that lack the first
# By whether the twin is in the style list, and whether it is in the meaning list.
_ANSWERS = {
    (True, False): "The style list",
    (False, True): "The meaning list",
    (True, True): "Both",
    (False, False): "Neither",
}


def _example(session: Session, seed: int) -> Example:
    training = example_training(STYLE_EXAMPLE, session.example_corpus).changed(seed=seed)
    model = session.result(training)
    word, twin = known_pair(model, _TWINS)
    by_style, by_meaning = (place_of(model.space(part), word, twin) for part in model.parts)
    return Example(
        setting=f"This model gives every word two vectors, one for style and one for meaning. *{word.capitalize()}* and "
        f"*{twin}* say the same thing in different voices.",
        question=f"We list the {LISTED} words nearest to *{word}*, once by each vector. Which list has *{twin}*?",
        answer=_ANSWERS[by_style <= LISTED, by_meaning <= LISTED],
        seen=f"Of {len(model.vocabulary):,} words, *{twin}* is the **{nearest(by_meaning)}** to *{word}* in meaning, "
        f"and the **{ordinal(by_style)}** in style.",
        lists=[each._replace(table=marked(each.table, twin)) for each in part_lists(session, model, word, LISTED)],
        basis=basis(training.corpus, "CBOW-SEP", seed),
    )


LESSON = Lesson(
    example=_example,
    choices=tuple(_ANSWERS.values()),
    expected=_ANSWERS[False, True],
    reason="The model learns by guessing a word from the rest of its line. Far words say little about grammar, but "
    "they give away who is speaking, and they train only the style vector. That leaves the meaning vector with what "
    "the near words show: the slot that a word fills. Two words for one thing fill the same slots, in the mouths of "
    "different speakers.",
    terms=("Word vector", "Cosine similarity", "CBOW"),
    exercises=(
        Exercise(
            "Guess the modern word for *doth*, *ye* and *cometh*. Then see which list has it.", StyleView(word="doth")
        ),
        Exercise(
            "Shakespeare's *art* is a verb, and a reviewer's a noun. Which one did the model learn?",
            StyleView(word="art"),
        ),
        Exercise(
            "Ask for *you* as Shakespeare would say it. Then find a word for which that fails.",
            StyleView(tab=SAY_IT_LIKE, word="you"),
        ),
    ),
)
