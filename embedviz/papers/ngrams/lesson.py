"""When a phrase gets a vector of its own, do its words let go of each other?"""

from embedviz.api.session import Session
from embedviz.api.words import neighbors
from embedviz.palette import GREY, MODEL_COLORS
from embedviz.papers.ngrams.view import COMMON_WORDS, NgramView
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
    ordinal,
    place_of,
)
from embedviz.studies.paper import MEASURE_IT

_PHRASES = [
    ("middle", "east"),
    ("new", "york"),
    ("united", "states"),
    ("white", "house"),
    ("holy", "ghost"),
    ("special", "effects"),
    ("prime", "minister"),
]
_AWAY, _SAME, _NEARER = _CHOICES = ("It moves away", "It keeps its place", "It comes nearer")


def _example(session: Session, seed: int) -> Example:
    view = NgramView()
    models = view.models(session, corpus := view.text(session), seed)
    word, other = known_pair(models[0], _PHRASES)
    known = [phrase for phrase in _PHRASES if all(each in models[0].vocabulary.index for each in phrase)]
    places = {phrase: [place_of(model.space(), *phrase, COMMON_WORDS) for model in models] for phrase in known}
    before, after = places.pop((word, other))
    parted = sum(later > earlier for earlier, later in places.values())
    alone, paired = (
        marked(session.ask(neighbors, model, word, top=LISTED, among=COMMON_WORDS), other) for model in models
    )
    note = f"Nearest to “{word}”"
    movement = _AWAY if after > before else _NEARER
    return Example(
        setting=f"*{word.capitalize()}* and *{other}* often stand together. With words alone *{other}* is the "
        f"{nearest(before)} word to *{word}*. Now we train again, and give each pair of words a vector too.",
        question=f"Once *{word} {other}* has its own vector, what does *{other}* do in that list?",
        answer=_SAME if after == before else movement,
        seen=f"*{other.capitalize()}* was **{ordinal(before)}**, and is now **{ordinal(after)}**. One phrase proves "
        f"little: of {len(places)} others that we tried, the second word moves away in {parted}.",
        lists=[WordList("Words alone", note, GREY, alone), WordList("With pairs", note, MODEL_COLORS[0], paired)],
        basis=f"{basis(corpus, 'Sent2Vec', seed)} Among at most the {COMMON_WORDS:,} commonest words.",
    )


LESSON = Lesson(
    example=_example,
    choices=_CHOICES,
    expected=_AWAY,
    reason="With words alone, one vector has to serve a word everywhere, also inside a name that has little to do with "
    "it. A vector for the pair can take that job over, and leave the word its ordinary sense. The paper expects better "
    "word vectors from this. But each pair needs examples to learn from, and most pairs are rare.",
    terms=("N-gram", "Sent2Vec", "Verdict"),
    exercises=(
        Exercise(
            "Does *york* let go of *new*? Compare the share of a word's uses that a phrase has.", NgramView(word="new")
        ),
        Exercise("Most uses of *united* are in one phrase. What is left for the word alone?", NgramView(word="united")),
        Exercise("The paper had far more text. Do n-grams help on ours? Guess first.", NgramView(tab=MEASURE_IT)),
    ),
)
