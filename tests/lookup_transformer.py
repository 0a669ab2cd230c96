"""A pretrained encoder that is small enough to work by hand."""

import json

import numpy as np

WORDS = ["the", "dog", "hound", "not", "."]
VECTORS = np.array([[1, 1, 0], [2, 0, 0], [2, 0, 1], [0, -4, 0], [0, 0, 1]], np.float32)


def field(number, value):
    """One field of a protocol buffer, which is all that it takes to write a small ONNX file."""
    if isinstance(value, int):
        return bytes([number << 3, value])
    data = value.encode() if isinstance(value, str) else value
    size = bytes([len(data)] if len(data) < 128 else [len(data) % 128 + 128, len(data) // 128])
    return bytes([number << 3 | 2]) + size + data


def write_lookup_transformer(folder):
    """A "transformer" that only looks its tokens up in VECTORS. Unknown tokens get the last row."""
    table = field(1, 5) + field(1, 3) + field(2, 1) + field(8, "table") + field(9, VECTORS.tobytes())
    node = field(1, "table") + field(1, "input_ids") + field(2, "hidden") + field(4, "Gather")
    ids, hidden = (
        field(1, name) + field(2, field(1, field(1, kind))) for name, kind in (("input_ids", 7), ("hidden", 1))
    )
    graph = field(1, node) + field(2, "lookup") + field(5, table) + field(11, ids) + field(12, hidden)
    (folder / "model.onnx").write_bytes(field(1, 8) + field(8, field(2, 13)) + field(7, graph))
    pieces = {"type": "WordPiece", "unk_token": ".", "continuing_subword_prefix": "##", "max_input_chars_per_word": 99}
    model = pieces | {"vocab": {word: row for row, word in enumerate(WORDS)}}
    tokenizer = {"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "BertPreTokenizer"}, "model": model}
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return folder
