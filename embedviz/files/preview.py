"""How the start of a corpus is read, for the user to check before any work."""

from dataclasses import dataclass
from itertools import chain, islice

from embedviz.files.folders import corpus_files
from embedviz.files.prose import layout_of
from embedviz.files.tables import Table
from embedviz.files.user_corpus import Reading, corpus_table, corpus_text, table_names, text_units
from embedviz.files.user_file import UserFile

ROWS = 20


@dataclass(frozen=True)
class Preview:
    name: str
    facts: list[str]  # such as the encoding
    table: Table | None  # its first rows
    units: list[str]  # or the first units of a text file
    is_plain: bool  # there was nothing to choose
    left_out: str | None  # a sentence about any files that are not read


def preview(files: list[UserFile], reading: Reading) -> Preview:
    """Of the first table among the files, or else of the first file."""
    found = corpus_files(files, reading.language)
    left_out = found.summary if found.left_out else None
    tables = table_names(found.read, reading)
    file = next((each for each in found.read if each.name in tables), found.read[0])
    if tables:
        table, _ = corpus_table(file, reading)
        return Preview(file.name, table.facts, table, [], table.is_plain, left_out)
    width = layout_of(next(iter(text := corpus_text(file, reading)))).width
    facts = [text.encoding_name]
    if width:
        joined = "" if reading.unit == "lines" else ", so lines are joined into paragraphs"
        facts.append(f"hard-wrapped at about {width} characters{joined}")
    is_plain = not (width and reading.unit == "auto") and (bool(reading.encoding) or facts[0].startswith("UTF"))
    units = chain.from_iterable(batch.texts for batch in text_units(file, "", reading))
    return Preview(file.name, facts, None, [unit[:1000] for unit in islice(units, ROWS)], is_plain, left_out)
