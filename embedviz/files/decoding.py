"""Bytes to text."""

import codecs
import math
import re
from collections.abc import Iterable

from embedviz.errors import UserError

LENIENT = "utf-8-lenient"  # for UTF-8 with damaged characters, which become U+FFFD
_UNICODE = ("utf_8", "utf_16")
_MOST_CHAOS = 0.2  # the library's own default
_NAMES = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp932": "Shift_JIS", "euc_jp": "EUC-JP", "koi8_r": "KOI8-R"}


def detect_encoding(data: bytes, others: Iterable[str]) -> str | None:
    """Unicode, or one of these other encodings."""
    from charset_normalizer import from_bytes

    found = from_bytes(
        data, steps=50, threshold=math.inf, cp_isolation=[*_UNICODE, *others], preemptive_behaviour=False
    )
    # The library rates text with symbols or mixed scripts as a mess, but bytes are not valid Unicode by accident.
    best = min(found, key=lambda match: match.encoding not in _UNICODE, default=None)
    return best.encoding if best and (best.encoding in _UNICODE or best.chaos < _MOST_CHAOS) else None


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
