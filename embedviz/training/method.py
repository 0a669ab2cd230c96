"""What the rest of the program needs to know about a way to train."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from embedviz.settings import settings_of
from embedviz.training.settings import METHOD_SPECIFIC, Settings, SettingValues

if TYPE_CHECKING:
    import numpy as np

    from embedviz.text.corpus import Corpus


class Kernel(NamedTuple):
    """A compiled training loop, set up for one corpus and recipe."""

    function: Callable[..., tuple[float, int]]  # (network, batch, context, scratch) to (loss, predictions)
    context: Any
    rows: int  # how many input rows it trains: the words', and any n-gram buckets
    # From the trained input rows to the word vectors, and the n-gram vectors if it keeps any.
    results: Callable[["np.ndarray"], tuple["np.ndarray", "np.ndarray | None"]]


@dataclass(frozen=True, kw_only=True)
class Method:
    title: str
    about: str
    defaults: Settings  # must give epochs, subsample and learning_rate
    # Takes the corpus, the size of the vocabulary and the recipe. It imports numba, so only the trainer calls it.
    kernel: Callable[["Corpus", int, Any], Kernel]
    own_settings: tuple[str, ...] = ("window",)  # those of METHOD_SPECIFIC that apply
    parts: tuple[str, ...] = ()  # the names of a word's vectors if it has several; the last is the default
    cost: Callable[[SettingValues], float] = lambda recipe: 1  # the time for a word, as a multiple of CBOW's
    reads_sentences: bool = False  # its units are cut at full stops first
    far_context: bool = False  # the default vectors learn from words beyond the window
    pairwise: bool = False  # each word of a context makes a prediction of its own
    buckets: Literal["words", "characters"] | None = None  # the n-grams whose vectors its models keep
    noise_exponent: float = 0.75  # a word is drawn as a negative in proportion to its count to this power
    # The error when no line gave a prediction. It may name settings, as {window}.
    no_context: str = (
        "No line kept two words to learn from. Put whole sentences on each line, or lower the minimum count, or "
        "set subsampling to 0."
    )

    @property
    def settings(self) -> list[str]:
        """The names of all the settings that apply."""
        return [name for name in settings_of(Settings) if name not in METHOD_SPECIFIC or name in self.own_settings]
