"""The seven transformations of Zhu, Li and de Melo (2018). One that does not apply says why."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from embedviz.errors import UserError
from embedviz.text.transformations.arguments import passive, swap_arguments
from embedviz.text.transformations.grammar import DoesNotApply, check_sentence
from embedviz.text.transformations.inversion import invert
from embedviz.text.transformations.negation import negate
from embedviz.text.transformations.parsing import parse_all
from embedviz.text.transformations.quantifier import negate_quantifier
from embedviz.text.transformations.reporting import embedded_clause
from embedviz.text.transformations.synonym import substitute_synonym

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Raise it when the same sentence would give other variants.
TRANSFORMATIONS_VERSION = 3
RESOURCES = ("english-syntax", "wordnet")  # the catalogue entries that the transformations read
MAX_CHARACTERS = 1000


class Transformation(NamedTuple):
    title: str
    apply: Callable[["Doc"], str]


class Variant(NamedTuple):
    sentence: str  # empty if the transformation does not apply
    reason: str = ""


TRANSFORMATIONS = {
    "not-negation": Transformation("Negated with “not”", negate),
    "quantifier-negation": Transformation("Negated with “there is no”", negate_quantifier),
    "synonym": Transformation("Synonym of the verb", substitute_synonym),
    "embedded-clause": Transformation("The reported clause", embedded_clause),
    "passive": Transformation("Passive", passive),
    "argument-swap": Transformation("Subject and object swapped", swap_arguments),
    "inversion": Transformation("Halves swapped", invert),
}


def check_length(sentence: str) -> None:
    if not sentence.strip():
        raise UserError("The sentence is empty. Type an English one, such as “A girl is chasing a dog.”")
    if len(sentence) > MAX_CHARACTERS:
        raise UserError(f"The text has {len(sentence):,} characters. Give one sentence of at most {MAX_CHARACTERS:,}.")


def transform(sentence: str) -> dict[str, Variant]:
    check_length(sentence)
    return next(transform_all([sentence]))


def transform_all(sentences: Iterable[str]) -> Iterator[dict[str, Variant]]:
    texts = (" ".join(sentence.replace("’", "'").split())[: MAX_CHARACTERS + 1] for sentence in sentences)
    for doc in parse_all(texts):
        try:
            check_sentence(doc, MAX_CHARACTERS)
        except DoesNotApply as refusal:
            yield dict.fromkeys(TRANSFORMATIONS, Variant("", str(refusal)))
        else:
            yield {name: _variant(transformation, doc) for name, transformation in TRANSFORMATIONS.items()}


def _variant(transformation: Transformation, doc: "Doc") -> Variant:
    try:
        return Variant(transformation.apply(doc))
    except DoesNotApply as refusal:
        return Variant("", str(refusal))
