"""The paper's claims, as differences in weighted F1."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from embedviz.papers.preprocessing.conditions import (
    ALL,
    BASIC,
    NEGATION,
    PLACES,
    STEP_NAMES,
    all_at,
    all_but,
    f1_metric,
)
from embedviz.papers.preprocessing.corpora import LabelledCorpus
from embedviz.papers.preprocessing.trials import LOSSES
from embedviz.studies.verdicts import Claim, Contrast, average, score
from embedviz.tasks.corpora import CorpusRef

MARGIN = 0.01  # A smaller difference in F1 counts as none.
_RIVALS = [name for step, name in STEP_NAMES.items() if step not in ("negation", "lemma")]


class Setup(NamedTuple):
    corpus: CorpusRef
    method: str
    suffix: str  # tells its conditions from those of the other setups


def claims(
    setups: Sequence[Setup], tasks: Sequence[LabelledCorpus], where: str, with_lstm: bool, pretrained: Sequence[str]
) -> list[Claim]:
    def f1(condition: str, setups: Sequence[Setup] = setups, tasks: Sequence[LabelledCorpus] = tasks) -> Contrast:
        return average(score(condition + setup.suffix, f1_metric(task.title)) for setup in setups for task in tasks)

    def negation_gain(two_classes: bool) -> list[Contrast]:
        some = [task for task in tasks if task.has_two_classes == two_classes]
        return [f1(NEGATION, tasks=some) - f1(BASIC, tasks=some)] if some else []

    def no_loss(id: str, text: str, condition: str, reference: str, needs: str) -> Claim:
        measured_as = f"{condition} − {reference.lower()}, plus a margin of {MARGIN}"
        return Claim(id, text, [f1(condition) - f1(reference) + MARGIN], measured_as, needs)

    def adds_nothing(id: str, doing: str, step: str) -> Claim:
        text = f"Beside the other steps, {doing} adds nothing."
        return no_loss(id, text, all_but(step), ALL, "the “all but one” conditions")

    def negation_is_best(id: str, text: str, some: Sequence[Setup], needs: str) -> Claim:
        leads = [f1(NEGATION, some) - f1(rival, some) for rival in _RIVALS]
        return Claim(id, text, leads, "Negation − its strongest rival", needs)

    both, pre, post = (f1(all_at(place, where)) for place in PLACES)
    by_corpus = {setup.corpus.key: [each for each in setups if each.corpus == setup.corpus] for setup in setups}
    leads = [f1(NEGATION, some) - average(f1(rival, some) for rival in _RIVALS) for some in by_corpus.values()]
    berts = [setup for setup in setups if setup.method == "bert"]
    found = [
        negation_is_best("negation-is-best", "Negation is the best single step.", setups, "English text"),
        Claim(
            "negation-equals-all",
            "Negation alone is about as good as all steps.",
            [f1(NEGATION) - f1(ALL)],
            f"Negation − all, within {MARGIN}",
            "English text",
            MARGIN,
        ),
        adds_nothing("stop-words-add-nothing", "removing stop words", "stopwords"),
        adds_nothing("stemming-adds-nothing", "stemming", "stem"),
        no_loss(
            "content-words-suffice",
            "Keeping only content words costs nothing.",
            STEP_NAMES["pos"],
            BASIC,
            "English or Japanese text",
        ),
        Claim(
            "more-classes-gain-more",
            "Tasks with more than two classes gain more.",
            [many - two for many, two in product(negation_gain(two_classes=False), negation_gain(two_classes=True))],
            "Negation's gain on them − its gain on the others",
            "a two-class task and a task with more, in English",
        ),
        Claim(
            "negation-leads-on-both-corpora",
            "Negation leads on both corpora.",
            leads if len(leads) > 1 else [],
            "Negation − the other steps' mean, on the worse corpus",
            "two corpora: embedviz study preprocessing --experiment full",
        ),
        Claim(
            "pre-equals-both",
            "Preprocessing the corpus only is about as good as both.",
            [pre - both],
            f"All steps: pre − both, within {MARGIN}",
            within=MARGIN,
        ),
        Claim(
            "post-is-worst",
            "Preprocessing only the classifier's texts is worst.",
            [pre - post, both - post],
            "All steps: the worse of pre and both − post",
        ),
        Claim(
            "small-beats-pretrained",
            "A fitting small model can beat generic pretrained vectors.",
            [f1(NEGATION) - average(score(name, f1_metric(task.title)) for task in tasks) for name in pretrained],
            "Negation − pretrained",
            "English text and imported vectors",
        ),
        negation_is_best(
            "negation-is-best-for-bert",
            "Negation is the best step for BERT too.",
            berts,
            "English text, and BERT as the method",
        ),
        negation_is_best(
            "negation-is-best-for-lstm",
            "Negation is the best step for an LSTM classifier too.",
            setups if with_lstm else [],
            "English text, and the LSTM as the classifier",
        ),
    ]
    return [*found, _bert_check(berts)] if berts else found


def _bert_check(berts: Sequence[Setup]) -> Claim:
    own, unigram = (average(score(BASIC + setup.suffix, loss) for setup in berts) for loss in LOSSES)
    text = "Our check: BERT guesses hidden words better than their frequencies do."
    return Claim("bert-learns", text, [unigram - own], "Held-out loss, with basic cleaning: unigram − BERT")
