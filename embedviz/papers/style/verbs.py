"""The verb that restyles a word."""

from collections.abc import Sequence

import pandas as pd

from embedviz.analysis.model import Model
from embedviz.api.inputs import model_named
from embedviz.api.session import Session
from embedviz.api.verb import verb
from embedviz.papers.style.restyling import restyled
from embedviz.papers.style.study import PLAIN_METHOD, sibling
from embedviz.tasks.training import training_of


@verb
def say_it_like(
    session: Session, model: str | Model, word: str, like: str | Sequence[str], top: int = 10
) -> pd.DataFrame:
    """Words that mean much the same as a word, in another style. It trains a plain CBOW too, as a second opinion.

    Args:
        model: A model with the method "cbow-sep", or its name.
        word: The word to restyle.
        like: The name of one of the model's sources, or a few words in the style that you want.
        top: How many words to list.

    Returns:
        A table of `word`, and its cosines in `meaning` and in `style`. The best is first.

    Example:
        >>> model = embedviz.train("wikipedia", method="cbow-sep")
        >>> len(embedviz.say_it_like(model, "big", ["quantum", "electron"], top=3))
        3
    """
    separate = model_named(session, model)
    separate.space("style")  # this refuses a model that has no style vectors
    plain = session.result(sibling(training_of(session.workspace, separate), PLAIN_METHOD))
    table = restyled(separate, plain.space(), word, like, top)
    return table.rename(columns={"similarity": "meaning"}).reset_index(drop=True)
