"""Dependency trees, from CoNLL-U files."""

from typing import Any, NamedTuple

from embedviz.errors import UserError
from embedviz.files.plain_text import lines_of, text_of
from embedviz.files.user_file import UserFile

LONGEST = 300  # words of a sentence: the parser scores every pair


class Tree(NamedTuple):
    words: list[str]
    heads: list[int]  # words count from 1, and 0 is the root
    relations: list[str]  # without their subtypes, which differ between languages


def read_treebank(file: UserFile, language: str = "en") -> list[Tree]:
    """Syntactic words only: the lines for a contraction (1-2) and for an elided word (1.1) are passed over."""
    import conllu
    from conllu.exceptions import ParseException

    try:
        sentences = conllu.parse("\n".join(lines_of(text_of(file, language))))
    except ParseException as error:
        raise UserError(f"{file.name} is not CoNLL-U, which has 10 columns with tabs between them. {error}") from None
    words = ([token for token in sentence if not isinstance(token["id"], tuple)] for sentence in sentences)
    if not (trees := [_tree(f"Sentence {n} of {file.name}", each) for n, each in enumerate(filter(None, words), 1)]):
        raise UserError(f"{file.name} holds no sentences. Give a treebank in the CoNLL-U format.")
    return trees


def _tree(where: str, words: list[Any]) -> Tree:
    if len(words) > LONGEST:
        raise UserError(f"{where} has over {LONGEST} words. Split or remove it.")
    for place, word in enumerate(words, 1):
        if "deprel" not in word:
            raise UserError(f"{where} is not CoNLL-U, which has 10 columns. Word {place} has {len(word)}.")
        if word["id"] != place:
            raise UserError(
                f"{where} should hold word {place}, not {word['id']}. Number each sentence's words from 1, and leave "
                "an empty line after it."
            )
        if word["head"] not in range(len(words) + 1) or word["head"] == place:
            head = "_" if word["head"] is None else word["head"]
            raise UserError(
                f"{where} has the head '{head}' at word {place}. Give another word's number, or 0 for the root."
            )
    return Tree(
        [word["form"].strip() for word in words],
        [word["head"] for word in words],
        [word["deprel"].strip().partition(":")[0].lower() for word in words],
    )
