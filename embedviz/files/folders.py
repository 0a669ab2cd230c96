"""Which files of a folder, a zip or several uploads belong to a corpus."""

import re
from typing import NamedTuple

from embedviz.errors import UserError, listing
from embedviz.files.plain_text import NOT_TEXT
from embedviz.files.user_file import MAX_TEXT_BYTES, TABLES, UserFile, check_size, unpack

TEXT_SUFFIXES = (".txt", ".text", ".md", *TABLES)
_OTHER_FORMATS = re.compile(
    r"\.(x?html?|xml|tei|svg|css|js|py|ipynb|toml|ya?ml|ini|cfg|tex|bib|srt|vtt|conllu?|pdf|docx?|odt|rtf|epub|"
    r"parquet|jpe?g|png|gif|webp|mp[34]|wav|bin|npy|pkl)"
)
_START_BYTES = 4096


class CorpusFiles(NamedTuple):
    read: list[UserFile]
    left_out: list[str]  # names, each with the reason

    @property
    def summary(self) -> str:
        files = "1 file" if len(self.read) == 1 else f"{len(self.read):,} files"
        return f"Read {files}; left out {len(self.left_out):,}: {listing(self.left_out)}."


def corpus_files(files: list[UserFile], language: str = "en") -> CorpusFiles:
    """A lone file is always read, so that the user hears what is wrong with it."""
    found, read, left_out = unpack(files, MAX_TEXT_BYTES, language), [], []
    for file in found:
        if len(found) > 1 and (reason := _reason_to_leave(file)):
            left_out.append(f"{file.name} ({reason})")
        else:
            read.append(file)
    if not read:
        raise UserError(f"There is no text file or table in {listing(left_out or [file.name for file in files])}.")
    whole = read[0].name if len(read) == 1 else f"{read[0].name} and {len(read) - 1:,} more"
    check_size(whole, sum(file.size for file in read), MAX_TEXT_BYTES)
    return CorpusFiles(read, left_out)


def _reason_to_leave(file: UserFile) -> str | None:
    if _OTHER_FORMATS.fullmatch(file.suffix):
        return "not plain text"
    start = file.start(_START_BYTES)
    if len(start) < _START_BYTES and not start.strip(b" \t\r\n\xef\xbb\xbf\xff\xfe"):
        return "empty"
    if file.suffix == ".json" and not re.match(rb"\W*?(\[\s*\{|\{.*\}\s*\{)", start):
        return "not a list of records"
    is_binary = b"\0" in start and not start.startswith((b"\xff\xfe", b"\xfe\xff"))
    return "not plain text" if file.suffix not in TEXT_SUFFIXES and (is_binary or NOT_TEXT.match(start)) else None
