"""The study's conditions: which steps run, and on which texts."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from embedviz.text.steps import ordered, steps_for

Step = Literal["punctuation", "spelling", "negation", "pos", "stopwords", "stem", "lemma"]
Steps = tuple[str, ...]
Place = Literal["both", "pre", "post"]

STEP_NAMES = {
    "punctuation": "Punctuation",
    "spelling": "Spelling",
    "negation": "Negation",
    "pos": "Content words",
    "stopwords": "Stop words",
    "stem": "Stemming",
    "lemma": "Lemmas",
}
PLACES = {"both": "Both", "pre": "Corpus only (pre)", "post": "Classifier only (post)"}
BASIC, NEGATION, ALL = "Basic", STEP_NAMES["negation"], "All steps"
BASELINES = TFIDF, MAJORITY, SHUFFLED = "Word counts (TF-IDF)", "Commonest label", "Shuffled labels"


class Placement(NamedTuple):
    corpus: Steps  # for the corpus that the vectors learn from
    texts: Steps  # for the texts that the classifier reads


def placements(language: str, leave_out: bool, where: str) -> dict[str, Placement]:
    """By condition. `leave_out` adds lemmas, and all steps but one."""
    alone = [step for step in STEP_NAMES if step in steps_for(language) and (leave_out or step != "lemma")]
    together = [step for step in alone if step != "lemma"]
    steps = {BASIC: [], **{STEP_NAMES[step]: [step] for step in alone}, ALL: together}
    if leave_out:
        steps |= {all_but(step): [other for other in together if other != step] for step in together}
    conditions = {name: _placed(its, where) for name, its in steps.items()}
    return conditions | {all_at(place, where): _placed(together, place) for place in PLACES}


def all_but(step: str) -> str:
    return f"All but {STEP_NAMES[step].lower()}"


def all_at(place: str, where: str) -> str:
    """The condition that runs all steps in `place`, in a study whose other conditions run theirs in `where`."""
    return ALL if place == where else f"{ALL}, {PLACES[place].lower()}"


def _placed(steps: Sequence[str], place: str) -> Placement:
    return Placement(() if place == "post" else ordered(steps), () if place == "pre" else ordered(steps))


def f1_metric(task: str, weighted: bool = True) -> str:
    return f"{task}: {'weighted' if weighted else 'macro'} F1"
