"""Bytes to text, a block at a time."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from embedviz.data.languages import LANGUAGES
from embedviz.errors import UserError

LENIENT = "utf-8-lenient"  # for UTF-8 with damaged characters, which become U+FFFD
_SAMPLE_BYTES = 100_000
_NOT_TEXT = rb"(?s).{257}ustar *\0|%PDF-\d|PK\x03\x04|\{\\rtf|\xd0\xcf\x11\xe0|\x1f\x8b\x08"
_NAMES = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp932": "Shift_JIS", "euc_jp": "EUC-JP", "koi8_r": "KOI8-R"}


class Decoder:
    """Reads one file. Unless it is given, the encoding is chosen at the first block that is not ASCII."""

    def __init__(self, name: str, language: str = "en", encoding: str | None = None) -> None:
        self.name, self.language, self.encoding = name, language, encoding
        self._lines = 0

    @property
    def encoding_name(self) -> str:
        encoding = self.encoding or "utf_8"
        return _NAMES.get(encoding) or re.sub(r"^cp(?=125)", "Windows-", encoding)

    def texts(self, blocks: Iterable[bytes]) -> Iterator[str]:
        decoder = None
        for number, block in enumerate(chain(filter(None, blocks), [b""])):
            if number == 0 and re.match(_NOT_TEXT, block):
                raise UserError(
                    f"{self.name} is a PDF, a word processor's file or an archive. Unpack it, or save it as plain text."
                )
            if not self.encoding and not block.isascii():
                self.encoding = self._usual_encoding(block)
            if self.encoding and not decoder:
                decoder = self._decoder(self.encoding)
            try:
                text = decoder.decode(block, final=not block) if decoder else block.decode()
            except UnicodeError as error:
                raise self._damaged(error) from None
            if "\0" in text:
                text = self._without_nuls(text)
            if "\x1b" in text:
                text = re.sub(r"\x1b\[[\d;]*m", "", text)  # a terminal's colours
            self._lines += block.count(b"\n")
            yield text.removeprefix("\ufeff")

    def _decoder(self, encoding: str) -> codecs.IncrementalDecoder:
        if encoding == LENIENT:
            return codecs.getincrementaldecoder("utf_8")("replace")
        try:
            b"a".decode(encoding, "ignore")  # unlike the lookup below, this refuses codecs that do not give text
        except (LookupError, ValueError):
            raise UserError(f"There is no encoding {encoding!r}. Try utf-8, utf-16 or cp1252, say.") from None
        return codecs.getincrementaldecoder(encoding)()

    def _usual_encoding(self, block: bytes) -> str:
        sample = _sample(block)
        # Valid UTF-8 is no accident, so a file that is mostly that is UTF-8, however odd or damaged.
        as_utf8 = codecs.getincrementaldecoder("utf_8")("surrogateescape").decode(sample)
        invalid = len(re.findall("[\udc80-\udcff]", as_utf8))
        if len(re.findall("[^\0-\x7f]", as_utf8)) > 3 * invalid:
            return "utf_8"
        from charset_normalizer import from_bytes

        candidates = ["utf_16", *LANGUAGES[self.language].encodings]
        best = from_bytes(sample, cp_isolation=candidates, threshold=100, preemptive_behaviour=False).best()
        if best is None or (best.chaos > 0.2 and not best.bom):
            raise UserError(
                f"{self.name} is not {LANGUAGES[self.language].name} text in a usual encoding. If it is text, choose "
                "its language or its encoding, or save it as UTF-8."
            )
        return best.encoding

    def _damaged(self, error: UnicodeError) -> UserError:
        before = error.object[: error.start].count(b"\n") if isinstance(error, UnicodeDecodeError) else 0
        return UserError(
            f"Line {self._lines + before + 1:,} of {self.name} cannot be read as {self.encoding_name}. Mend it, or "
            f"choose another encoding: “{LENIENT}” reads UTF-8 in spite of damaged characters."
        )

    def _without_nuls(self, text: str) -> str:
        """A stray NUL is read as a space."""
        start = text[:_SAMPLE_BYTES].rstrip("\0")
        if not start or len(re.findall("[\0-\x08]", start)) > max(2, len(start) / 10):
            raise UserError(
                f"{self.name} is full of NUL characters, so it is not plain text. If it is UTF-16 without a byte-order "
                "mark, choose the encoding utf-16-le."
            )
        return text.replace("\0", " ")


def _sample(block: bytes) -> bytes:
    """Whole characters, from the line on which the block first leaves ASCII."""
    if block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return block[:2]
    if len(block) <= _SAMPLE_BYTES:
        return block
    first = re.search(rb"[\x80-\xff]", block)
    start = max(block.rfind(b"\n", 0, first.start()) + 1, first.start() - 1000) if first else 0
    sample = block[start : start + _SAMPLE_BYTES]
    # In no usual encoding is a byte under 0x30 the first or the middle one of a character.
    whole = re.match(rb"(?s).*[\0-\x2f]", sample)
    return whole[0] if whole and not whole[0].isascii() else sample
