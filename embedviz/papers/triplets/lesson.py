"""Can an average of word vectors tell who chased whom?"""

from embedviz.api.session import Session
from embedviz.palette import MODEL_COLORS
from embedviz.papers.triplets.encoders import unknown_words
from embedviz.papers.triplets.families import MEAN, mean_training
from embedviz.papers.triplets.options import TripletOptions
from embedviz.papers.triplets.triplet_tests import TIE
from embedviz.papers.triplets.verbs import nearest_sentences
from embedviz.papers.triplets.view import TripletView
from embedviz.studies.lesson import Example, Exercise, Lesson, WordList, basis
from embedviz.studies.paper import MEASURE_IT

_SENTENCE = "The dog chased the boy."
_PASSIVE, _SWAPPED, _TIE = _CHOICES = ("The boy was chased by the dog.", "The boy chased the dog.", "A tie")


def _example(session: Session, seed: int) -> Example:
    corpus = TripletView().text(session)
    model = session.result(mean_training(TripletOptions(corpus=corpus), seed))
    table = session.ask(nearest_sentences, model, _SENTENCE, [_PASSIVE, _SWAPPED]).rename(columns={"sentence": "word"})
    table["tag"] = table["word"].map({_PASSIVE: "same meaning", _SWAPPED: "same words"})
    table["marked"] = table["similarity"] >= table["similarity"].max() - TIE
    cosines, nearest = table.set_index("word")["similarity"], list(table.loc[table["marked"], "word"])
    measured_on = basis(corpus, "CBOW", seed)
    if unknown := unknown_words(model.vocabulary, _SENTENCE):
        measured_on += f" Skipped as unknown: {', '.join(unknown)}."
    return Example(
        setting="The simplest vector for a sentence is the mean of its words' vectors.",
        question=f"By that measure, which is nearer to *{_SENTENCE.rstrip('.')}*?",
        answer=nearest[0] if len(nearest) == 1 else _TIE,
        seen=f"The sentence that means the same has a cosine of **{cosines[_PASSIVE]:.3f}**. The one in which the boy "
        f"does the chasing has **{cosines[_SWAPPED]:.3f}**, where 1 is the most that there can be.",
        lists=[WordList(MEAN, f"How near to “{_SENTENCE}”", MODEL_COLORS[0], table)],
        basis=measured_on,
    )


LESSON = Lesson(
    example=_example,
    choices=_CHOICES,
    expected=_SWAPPED,
    reason="A sum is the same in any order. Swap the dog and the boy, and the words are the same, so the vector is "
    "too. The passive keeps the meaning but adds *was* and *by*, which move the mean. No amount of training can mend "
    "this. It takes an encoder that reads the words in order, and that is no guarantee.",
    terms=("Sentence encoder", "Bag of words", "Transformer"),
    exercises=(
        Exercise(
            "Does any encoder pass this test? Try to write a sentence for which one does.",
            TripletView(sentence=_SENTENCE, test="Argument sensitivity"),
        ),
        Exercise(
            "One *not* reverses a sentence. Which encoders notice, and which words drive them?",
            TripletView(sentence="A girl is chasing a dog."),
        ),
        Exercise(
            "Find the test that is hardest for every encoder. What would it take to pass?", TripletView(tab=MEASURE_IT)
        ),
    ),
)
