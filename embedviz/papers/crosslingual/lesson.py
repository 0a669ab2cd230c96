"""Which window makes two languages easier to rotate onto each other?"""

from embedviz.api.alignment import align, translate
from embedviz.api.session import Session
from embedviz.palette import MODEL_COLORS
from embedviz.papers.crosslingual.options import bible
from embedviz.papers.crosslingual.view import CrosslingualView, example_word
from embedviz.studies.lesson import LISTED, Example, Exercise, Lesson, WordList
from embedviz.studies.paper import MEASURE_IT

_NARROW, _WIDE, _SAME = _CHOICES = ("Window 1", "Window 10", "No difference")


def _example(session: Session, seed: int) -> Example:
    lists, right = [], []
    for view, color in zip((CrosslingualView(window=1), CrosslingualView(window=10)), MODEL_COLORS, strict=False):
        source, target = view.models(session, seed)
        aligned, options = view.aligned(session, source, target), view.alignment_options(session, source, target)
        word = example_word(aligned)
        table = session.ask(translate, source, target, word, top=LISTED, **options)
        table["marked"] = table["word"].isin(aligned.listed(word))
        table["tag"] = table["marked"].map({True: "in the dictionary", False: ""})
        lists.append(WordList(f"Window {view.window}", f"“{word}”, a hidden word, translated", color, table))
        scores = dict(session.ask(align, source, target, **options).values)
        right.append(round(scores["p@1"] * scores["test words"]))
    narrow, wide = right
    answer = _NARROW if narrow > wide else _WIDE
    return Example(
        setting="One model reads the Bible in English, and another in French. We turn the English vectors until the "
        "words of a dictionary meet their translations. A quarter of the dictionary stays hidden.",
        question="Which window translates more of the hidden words: one word on each side, or ten?",
        answer=_SAME if narrow == wide else answer,
        seen=f"Of {scores['test words']:,} hidden words, window 1 gets **{narrow:,}** right at the first try, and window "
        f"10 gets **{wide:,}**. Each time it chooses among {len(target.vocabulary):,} French words.",
        lists=lists,
        basis=f"Skip-gram on {bible('en').words:,} English words and their translation, seed {seed}. The rotation is "
        f"fitted on {scores['training pairs']:,} pairs from {aligned.dictionary}. Bars are cosine similarity.",
    )


LESSON = Lesson(
    example=_example,
    choices=_CHOICES,
    expected=_WIDE,
    reason="A rotation cannot bend a space, so it works only if the two already have the same shape. A small window "
    "learns grammar, and grammar differs: French has genders, and puts most adjectives after the noun. A large window "
    "learns what goes with what, and bread goes with wine in any language.",
    terms=("Alignment", "Held-out words", "MRR"),
    exercises=(
        Exercise(
            "Start at window 1 and move up to 10. Watch the lines after the map, and the MRR.",
            CrosslingualView(window=1),
        ),
        Exercise(
            "Read the worst misses, at the foot of the page. How many are the dictionary's fault?", CrosslingualView()
        ),
        Exercise(
            "Do nouns, verbs or adjectives gain most from a large window? Guess first.",
            CrosslingualView(tab=MEASURE_IT),
        ),
    ),
)
