"""Bytes to text."""

import codecs
import re
from collections.abc import Iterable

from embedviz.errors import UserError

LENIENT = "utf-8-lenient"  # for UTF-8 with damaged characters, which become U+FFFD
_NAMES = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp932": "Shift_JIS", "euc_jp": "EUC-JP", "koi8_r": "KOI8-R"}


def detect_encoding(data: bytes, others: Iterable[str]) -> str | None:
    """Unicode, or one of these other encodings."""
    from charset_normalizer import from_bytes

    best = from_bytes(data, steps=50, cp_isolation=["utf_8", "utf_16", *others], preemptive_behaviour=False).best()
    return best.encoding if best else None


def decoder_for(encoding: str) -> codecs.IncrementalDecoder:
    if encoding == LENIENT:
        return codecs.getincrementaldecoder("utf_8")("replace")
    try:
        b"a".decode(encoding, "ignore")  # unlike the lookup below, this refuses codecs that do not give text
    except (LookupError, ValueError):
        raise UserError(f"There is no encoding {encoding!r}. Try utf-8, utf-16 or cp1252, say.") from None
    return codecs.getincrementaldecoder(encoding)()


def encoding_name(encoding: str) -> str:
    return _NAMES.get(encoding) or re.sub(r"^cp(?=125)", "Windows-", encoding)
