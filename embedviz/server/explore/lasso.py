"""A lasso as text for the address: its space's key, and a compressed bit for each word."""

import base64
import zlib

import numpy as np

from embedviz.analysis.space import Space


def lasso_text(space: Space, rows: np.ndarray) -> str:
    bits = np.packbits(np.isin(np.arange(len(space)), rows))
    return f"{space.key}.{base64.urlsafe_b64encode(zlib.compress(bits.tobytes())).decode()}"


def lasso_rows(space: Space, text: str) -> np.ndarray | None:
    """None if the lasso was drawn on another space, or its text is damaged or cut short."""
    key, _, packed = text.partition(".")
    if key != space.key:
        return None
    unpacker = zlib.decompressobj()
    try:
        bits = unpacker.decompress(base64.urlsafe_b64decode(packed), max_length=len(space))
    except (ValueError, zlib.error):
        return None
    return np.flatnonzero(np.unpackbits(np.frombuffer(bits, np.uint8), count=len(space))) if unpacker.eof else None
