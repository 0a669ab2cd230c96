"""Commands that rewrite a text."""

from typing import Annotated

import typer

import embedviz
from embedviz.cli.options import Json, Language, program
from embedviz.cli.output import ask, print_table

_STEPS = "Any of spelling, negation, punctuation, pos, stopwords, lemma, stem; or none."


@program.command()
def preprocess(
    text: str, steps: Annotated[str, typer.Option(help=_STEPS)] = "punctuation", language: Language = "en"
) -> None:
    """Print a text's tokens after preprocessing steps, which are joined by commas."""
    print(*ask(embedviz.preprocess, text, steps, language))


@program.command()
def triplets(sentence: str, json: Json = False) -> None:
    """Negate, reword and reorder an English sentence in seven ways."""
    print_table(ask(embedviz.triplets, sentence), json)
