"""Does a word's modern twin lie near it in style, or in meaning?"""

from embedviz.analysis.model import Model
from embedviz.api.code import Name, call, script
from embedviz.jobs.scheduler import Task
from embedviz.palette import PART_COLORS
from embedviz.papers.style import study as style
from embedviz.studies.lesson import (
    LISTED,
    Example,
    Exercise,
    Lab,
    Lesson,
    WordList,
    basis,
    known_pair,
    nearest,
    ordinal,
    place_of,
)
from embedviz.tasks.comparison import variant_task
from embedviz.tasks.examples import EXAMPLE_CORPUS, JAPANESE_EXAMPLE, STYLE_EXAMPLE, example_task, japanese_corpus
from embedviz.tasks.maps import DEFAULT_MAP_WORDS, commonest, map_task
from embedviz.training.methods import PARTS

_TWINS = [("thy", "your"), ("said", "stated"), ("big", "large")]  # the later ones are for other corpora
_ANSWERS = {
    (True, False): "The style list",
    (False, True): "The meaning list",
    (True, True): "Both",
    (False, False): "Neither",
}


def style_model(lab: Lab) -> Model:
    return lab.get(example_task(STYLE_EXAMPLE, lab.corpus(EXAMPLE_CORPUS), seed=lab.seed))


def part_lists(model: Model, word: str, count: int = 10) -> list[WordList]:
    notes = {"style": f"Sounds like “{word}”", "meaning": f"Could stand in for “{word}”"}
    return [
        WordList(part.capitalize(), notes[part], PART_COLORS[part], model.space(part).neighbors(word, count))
        for part in PARTS
    ]


def sibling_tasks(model: Model, window: int) -> dict[str, Task[Model]]:
    """The paper's models, by method."""
    assert model.recipe
    return {method: variant_task(model, window=window, **style.sibling(model.recipe, method)) for method in style.PARTS}


def _example(lab: Lab) -> Example:
    model = style_model(lab)
    word, twin = known_pair(model, _TWINS)
    by_style, by_meaning = (place_of(model.space(part), word, twin) for part in PARTS)
    lists = part_lists(model, word, LISTED)
    return Example(
        f"This model gives every word two vectors, one for style and one for meaning. *{word.capitalize()}* and "
        f"*{twin}* say the same thing in different voices.",
        f"We list the {LISTED} words nearest to *{word}*, once by each vector. Which list has *{twin}*?",
        _ANSWERS[by_style <= LISTED, by_meaning <= LISTED],
        f"Of {len(model.vocabulary):,} words, *{twin}* is the **{nearest(by_meaning)}** to *{word}* in meaning, "
        f"and the **{ordinal(by_style)}** in style.",
        [each._replace(table=each.table.assign(marked=each.table["word"] == twin)) for each in lists],
        basis(lab.corpus(EXAMPLE_CORPUS), "CBOW-SEP", lab.seed),
        script({"model": model}, *(call("neighbors", Name("model"), word, part=part, top=LISTED) for part in PARTS)),
    )


def _views(lab: Lab) -> None:
    english = style_model(lab)
    assert english.recipe
    for task in sibling_tasks(english, english.recipe.window).values():
        lab.get(task)
    for model in (english, lab.get(example_task(JAPANESE_EXAMPLE, japanese_corpus()))):
        lab.get(style.plain_task(model))
        for space in map(model.space, PARTS):
            lab.get(map_task(space, commonest(space, DEFAULT_MAP_WORDS)))


LESSON = Lesson(
    name="style",
    choices=tuple(_ANSWERS.values()),
    expected=_ANSWERS[False, True],
    reason="The model learns by guessing a word from the rest of its line. Far words say little about grammar, but "
    "they give away who is speaking, and they train only the style vector. That leaves the meaning vector with what "
    "the near words show: the slot that a word fills. Two words for one thing fill the same slots, in the mouths of "
    "different speakers.",
    claim="The style vector carries more style than the meaning vector.",
    terms=("Word vector", "Cosine similarity", "CBOW"),
    exercises=(
        Exercise("Guess the modern word for *doth*, *ye* and *cometh*. Then see which list has it.", {"word": "doth"}),
        Exercise(
            "Shakespeare's *art* is a verb, and a reviewer's a noun. Which one did the model learn?", {"word": "art"}
        ),
        Exercise(
            "Ask for *you* as Shakespeare would say it. Then find a word for which that fails.",
            {"tab": "Say it like…", "word": "you"},
        ),
    ),
    example=_example,
    views=_views,
    seconds=150,
)
