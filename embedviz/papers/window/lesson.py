"""Which window gives a verb other verbs as neighbours?"""

from embedviz.api.session import Session
from embedviz.api.words import neighbors
from embedviz.errors import UserError
from embedviz.palette import MODEL_COLORS
from embedviz.papers.window.study import WINDOWS
from embedviz.papers.window.view import WindowView
from embedviz.studies.lesson import LISTED, Example, Exercise, Lesson, WordList, basis
from embedviz.studies.paper import MEASURE_IT
from embedviz.tasks.tagging import TAGGED_WORDS, WordClasses

_VERBS = ("eat", "write", "make")  # the later ones are for corpora that lack the first
_NARROW, _WIDE, _SAME = _CHOICES = ("Window 1", "Window 10", "The same in both")


def _example(session: Session, seed: int) -> Example:
    view = WindowView()
    corpus = view.text(session)
    models, classes = view.models(session, corpus, seed), session.result(WordClasses(corpus))
    if not (word := next((verb for verb in _VERBS if classes.get(verb) == "verb"), None)):
        raise UserError(f"{corpus.title} lacks the words that this lesson is about.")
    lists = []
    for window, color in zip((WINDOWS[0], WINDOWS[-1]), MODEL_COLORS, strict=False):
        table = session.ask(neighbors, models[window], word, top=LISTED, among=TAGGED_WORDS)
        table["tag"] = table["word"].map(classes).fillna("other")
        table["marked"] = table["tag"] == "verb"
        lists.append(WordList(f"Window {window}", f"Nearest to “{word}”", color, table))
    narrow, wide = (int(each.table["marked"].sum()) for each in lists)
    leader = _NARROW if narrow > wide else _WIDE
    return Example(
        setting="Two models read the same text. One looks only at the next word on each side, and the other at ten.",
        question=f"*{word.capitalize()}* is a verb. Which model has more verbs among its {LISTED} nearest words?",
        answer=_SAME if narrow == wide else leader,
        seen=f"With window 1, the verbs are **{narrow} of {LISTED}**. With window 10, they are **{wide} of {LISTED}**.",
        lists=lists,
        basis=f"{basis(corpus, 'Skip-gram', seed)} Among the {TAGGED_WORDS:,} commonest words, as a tagger reads them.",
    )


LESSON = Lesson(
    example=_example,
    choices=_CHOICES,
    expected=_NARROW,
    reason="Words get similar vectors when they have similar company. Right beside a verb stand words such as *to*, "
    "*shall* and *not*, and they stand beside every other verb too. Ten words away, grammar has faded, and what is "
    "left is the subject of the passage. Neither model is wrong: they answer different questions.",
    terms=("Window", "Skip-gram", "Similarity and relatedness"),
    exercises=(
        Exercise("Follow *sword* from window 1 to 10. Where does the topic take over?", WindowView(word="sword")),
        Exercise(
            "Find a word whose neighbours hardly change. Numbers and months are a start.", WindowView(word="three")
        ),
        Exercise("Which window would you take for a thesaurus? And for a search engine?", WindowView(tab=MEASURE_IT)),
    ),
)
