"""Which window makes two languages easier to rotate onto each other?"""

from embedviz.analysis.alignment import Aligning, Alignment
from embedviz.analysis.model import Model
from embedviz.data.catalogue import dataset
from embedviz.data.downloads import at_hand
from embedviz.data.files import UserFile
from embedviz.lessons.code import Name, aligning_options, call, script
from embedviz.lessons.lesson import LISTED, Example, Exercise, Lab, Lesson, WordList, optional_data
from embedviz.palette import MODEL_COLORS
from embedviz.studies.bilingual import side
from embedviz.studies.crosslingual import TARGETS, bible
from embedviz.studies.study import Options
from embedviz.studies.window import WINDOWS
from embedviz.workspace.aligning import alignment_task, dictionary_task
from embedviz.workspace.jobs import together
from embedviz.workspace.models import model_task

_WORDS = ("water", "bread", "gold", "sword", "wine", "sea", "fire", "night", "silver", "river", "mother", "tree")
_CHOICES = ("Window 1", "Window 10", "No difference")


def translation_code(
    pairs: dict[str, tuple[Model, Model]], word: str, how: Aligning, file: UserFile | None = None
) -> str:
    """`pairs` are a source and a target, by the ending of their variables."""
    models: dict[str, Model] = {}
    shown = []
    for ending, (source, target) in pairs.items():
        models |= {f"source{ending}": source, f"target{ending}": target}
        sides = Name(f"source{ending}"), Name(f"target{ending}")
        options = {"dictionary": file and f"path/to/{file.name}", **aligning_options(how)}
        if file:
            options |= {"header": file.choices.header, "columns": dict(file.choices.columns) or None}
        shown += [call("translate", *sides, word, top=LISTED, **options), call("align", *sides, **options)]
    muse = [entry for entry in optional_data(target.vocabulary.language) if entry.kind == "dictionary"]
    return script(models, *shown, data=[entry for entry in muse if at_hand(entry) and not file])


def _aligned(lab: Lab, window: int) -> tuple[Model, Model, Alignment]:
    corpora = bible("en"), bible(TARGETS[0])
    tasks = [model_task(*side(Options(), corpus, window, lab.seed, bool(n))) for n, corpus in enumerate(corpora)]
    source, target = lab.get(together(tasks, "English and French, trained apart"))
    dictionary = dictionary_task(("en", TARGETS[0]), corpora)
    return source, target, lab.get(alignment_task(source.space(), target.space(), dictionary, Aligning()))


def _example(lab: Lab) -> Example:
    runs = {window: _aligned(lab, window) for window in (WINDOWS[0], WINDOWS[-1])}
    english, french, last = runs[WINDOWS[-1]]
    held_out = dict(zip((english.vocabulary.words[row] for row in last.tested), last.answers, strict=True))
    word = next((each for each in _WORDS if each in held_out), list(held_out)[len(held_out) // 8])
    lists = []
    for (window, (source, target, alignment)), color in zip(runs.items(), MODEL_COLORS, strict=False):
        table = alignment.translations(source.space(), target.space(), word, LISTED)
        table["marked"] = table.index.isin(held_out[word])
        table["tag"] = table["marked"].map({True: "in the dictionary", False: ""})
        lists.append(WordList(f"Window {window}", f"“{word}”, a hidden word, translated", color, table))
    narrow, wide = (int((alignment.ranks == 1).sum()) for *_, alignment in runs.values())
    return Example(
        "One model reads the Bible in English, and another in French. We turn the English vectors until the words of "
        "a dictionary meet their translations. A quarter of the dictionary stays hidden.",
        "Which window translates more of the hidden words: one word on each side, or ten?",
        _CHOICES[0 if narrow > wide else 1 if wide > narrow else 2],
        f"Of {len(held_out):,} hidden words, window 1 gets **{narrow:,}** right at the first try, and window 10 gets "
        f"**{wide:,}**. Each time it chooses among {len(french.vocabulary):,} French words.",
        lists,
        f"Skip-gram on {dataset('bible-en').words:,} English words and their translation, seed {lab.seed}. The rotation "
        f"is fitted on {len(last.training):,} pairs. Bars are cosine similarity.",
        translation_code({f"_{window}": run[:2] for window, run in runs.items()}, word, Aligning()),
    )


def _views(lab: Lab) -> None:
    for window in WINDOWS:
        _aligned(lab, window)


LESSON = Lesson(
    name="crosslingual",
    choices=_CHOICES,
    expected=_CHOICES[1],
    reason="A rotation cannot bend a space, so it works only if the two already have the same shape. A small window "
    "learns grammar, and grammar differs: French has genders, and puts most adjectives after the noun. A large window "
    "learns what goes with what, and bread goes with wine in any language.",
    claim="Larger windows align better.",
    terms=("Alignment", "Held-out words", "MRR"),
    exercises=(
        Exercise("Start at window 1 and move up to 10. Watch the lines after the map, and the MRR.", {"window": "1"}),
        Exercise("Read the worst misses, at the foot of the page. How many are the dictionary's fault?", {}),
        Exercise("Do nouns, verbs or adjectives gain most from a large window? Guess first.", {"tab": "Measure it"}),
    ),
    example=_example,
    views=_views,
    seconds=5,
)
