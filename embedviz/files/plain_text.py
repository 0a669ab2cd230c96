"""A user's file as text, a block at a time, and text as lines."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from embedviz.errors import UserError
from embedviz.files.decoding import LENIENT, decoder_for, detect_encoding, encoding_name
from embedviz.files.user_file import UserFile
from embedviz.languages import LANGUAGES

NOT_TEXT = re.compile(rb"(?s).{257}ustar *\0|%PDF-\d|PK\x03\x04|\{\\rtf|\xd0\xcf\x11\xe0|\x1f\x8b\x08")
_LONGEST_LINE = 1 << 22  # characters; a longer line is cut at a space


class Text:
    """Unless the user gave the encoding, it is known from the first block that is not ASCII."""

    def __init__(self, file: UserFile, language: str = "en") -> None:
        self.file, self.language, self.encoding = file, LANGUAGES[language], file.choices.encoding

    @property
    def encoding_name(self) -> str:
        return encoding_name(self.encoding or "utf_8")

    def __iter__(self) -> Iterator[str]:
        name, decoder, lines = self.file.name, None, 0
        for number, block in enumerate(chain(self.file.blocks(), [b""])):
            if number == 0 and NOT_TEXT.match(block):
                raise UserError(
                    f"{name} is a PDF, a word processor's file or an archive. Unpack it, or save it as plain text."
                )
            if not decoder and (self.encoding or not block.isascii()):
                self.encoding = self.encoding or detect_encoding(block, self.language.encodings)
                if not self.encoding:
                    raise UserError(
                        f"{name} is not {self.language.name} text in a usual encoding. Choose its language or its "
                        f"encoding, or save it as UTF-8. The encoding “{LENIENT}” reads damaged UTF-8."
                    )
                decoder = decoder_for(self.encoding)
            try:
                text = decoder.decode(block, final=not block) if decoder else block.decode()
            except UnicodeError as error:
                lines += block.count(b"\n", 0, error.start) if isinstance(error, UnicodeDecodeError) else 0
                raise UserError(
                    f"Line {lines + 1:,} of {name} cannot be read as {self.encoding_name}. Mend it, or choose another "
                    f"encoding: “{LENIENT}” reads UTF-8 in spite of damaged characters."
                ) from None
            lines += block.count(b"\n")
            if _is_binary(text):
                raise UserError(
                    f"{name} is full of NUL characters, so it is not plain text. If it is UTF-16 without a byte-order "
                    "mark, choose the encoding utf-16-le."
                )
            yield without_controls(text.removeprefix("\ufeff"))


def text_of(file: UserFile, language: str = "en") -> str:
    return "".join(Text(file, language))


def lines_of(text: str) -> list[str]:
    """Unlike str.splitlines, this leaves U+0085, form feeds and their kin inside the line."""
    return (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).split("\n")


def line_batches(texts: Iterable[str]) -> Iterator[list[str]]:
    """The lines of a text that comes in pieces."""
    rest = ""
    for text in filter(None, texts):
        # A closing CR may be the first half of a CRLF, so it waits for the next piece.
        text, held = (rest + text[:-1], "\r") if text.endswith("\r") else (rest + text, "")
        *lines, rest = lines_of(text)
        if len(rest) > _LONGEST_LINE:
            cut = rest.rfind(" ") + 1 or len(rest)
            lines.append(rest[:cut])
            rest = rest[cut:]
        rest += held
        yield lines
    yield lines_of(rest)


def without_controls(text: str) -> str:
    """A stray NUL is read as a space, and a terminal's colour codes are dropped."""
    return (re.sub(r"\x1b\[[\d;]*m", "", text) if "\x1b" in text else text).replace("\0", " ")


def _is_binary(text: str) -> bool:
    start = text[:100_000].rstrip("\0")
    return "\0" in text and (not start or len(re.findall("[\0-\x08]", start)) > max(2, len(start) / 10))
