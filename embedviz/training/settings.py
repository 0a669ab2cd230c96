"""The settings of a recipe. The Train form, the flags of `embedviz train`, links and limits all follow from this file.

To add a setting, declare it in `Settings`, and give it a default in `SettingValues` under which training is as before.
The command line imports this file at start-up, so it must not import numpy.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, TypedDict

from embedviz.settings import Setting

Window = Annotated[
    int,
    Setting(
        "Window",
        "How many words on each side count as near. Small windows find words that work alike; large ones, words on one topic.",
        (1, 100),
    ),
]
WordNgrams = Annotated[
    int, Setting("Word n-grams", "2 adds pairs of words to the context, and 3 adds triples too.", (1, 3))
]
Dropout = Annotated[
    int, Setting("N-gram dropout", "For each prediction, this many random positions lose their word n-grams.", (0, 20))
]
Seed = Annotated[int, Setting("Seed", "The same settings and seed give the very same vectors.", (0, 2**32 - 1))]
Dim = Annotated[
    int, Setting("Dimensions", "The length of each word's vector. Style and meaning get half each.", (2, 2048))
]
Epochs = Annotated[int, Setting("Passes", "How many times training reads the corpus (epochs).", (1, 1000))]
MinCount = Annotated[int, Setting("Minimum count", "Rarer words get no vector.", (1, 10**9))]
Negatives = Annotated[
    int, Setting("Negatives", "For each prediction, how many random words the true one is told apart from.", (1, 50))
]
Subsample = Annotated[
    float, Setting("Subsampling", "Words more frequent than this are thinned out at random. 0 keeps them all.", (0, 1))
]
LearningRate = Annotated[
    float, Setting("Learning rate", "The size of the first steps. It falls to zero as training goes on.", (1e-6, 1))
]
Threads = Annotated[
    int,
    Setting("Threads", "More than one is faster, but then two runs need not give quite the same vectors.", (1, 256)),
]
Steps = Annotated[
    str | Sequence[str],
    Setting(
        "Preprocessing",
        "The steps run in one order, however you list them. The Preprocessing page shows what each does. "
        "By default, punctuation is removed.",
    ),
]
InOrder = Annotated[
    bool,
    Setting(
        "Read in order", "Lines are normally shuffled for each pass. In order, those read last leave more of a mark."
    ),
]
FixedWindow = Annotated[
    bool,
    Setting(
        "Fixed window",
        "Normally the window shrinks at random and reaches across dropped words. A fixed one does neither.",
    ),
]


class Settings(TypedDict, total=False):
    """The keywords of `train`, in the order in which forms and `--help` list them."""

    window: Window
    word_ngrams: WordNgrams
    dropout: Dropout
    seed: Seed
    dim: Dim
    epochs: Epochs
    min_count: MinCount
    negatives: Negatives
    subsample: Subsample
    learning_rate: LearningRate
    threads: Threads
    steps: Steps
    in_order: InOrder
    fixed_window: FixedWindow


@dataclass(frozen=True, kw_only=True)
class SettingValues:
    """A value for every setting. Those without a default here get one from the method."""

    steps: tuple[str, ...] = ("punctuation",)
    dim: int = 100
    window: int = 5
    fixed_window: bool = False
    epochs: int
    negatives: int = 5
    min_count: int = 5
    subsample: float
    learning_rate: float
    word_ngrams: int = 1
    dropout: int = 0
    in_order: bool = False
    seed: int = 1
    threads: int = 1


# These apply only to the methods that list them in `Method.own_settings`. Every other setting applies to all.
METHOD_SPECIFIC = ("window", "fixed_window", "word_ngrams", "dropout")
