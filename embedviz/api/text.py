"""The verb that shows what preprocessing does to a text."""

from collections.abc import Sequence

from embedviz.api.session import Session
from embedviz.api.verb import verb
from embedviz.tasks.downloads import step_downloads
from embedviz.text.steps import check_steps, ordered, preprocess_text


@verb
def preprocess(session: Session, text: str, steps: str | Sequence[str], language: str = "en") -> list[str]:
    """The tokens that a model with these steps would read.

    Args:
        text: Any text.
        steps: Such as "punctuation", "negation" or "stem", as a list or joined by commas. "none" keeps every token.
        language: The text's language.

    Returns:
        The tokens.

    Example:
        >>> embedviz.preprocess("The owls were hunting.", ["punctuation", "stem"])
        ['the', 'owl', 'were', 'hunt']
    """
    check_steps(chosen := ordered(steps), language)
    for download in step_downloads(chosen):
        session.result(download)
    return preprocess_text(text, language, chosen)
