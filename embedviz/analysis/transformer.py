"""A pretrained transformer as a sentence encoder, through ONNX. No code comes with the model, and nothing is unpickled."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from embedviz.catalogue.pretrained import Pretrained
from embedviz.errors import UserError

_MAX_TOKENS = 256


class Transformer:
    def __init__(self, files: Pretrained) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()  # for a script that loaded it before embedviz, and for Windows' own log
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        try:
            tokenizer = Tokenizer.from_file(str(files.tokenizer))
            tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=_MAX_TOKENS)
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(files.weights, options, ["CPUExecutionProvider"])
            self._vector = lru_cache(maxsize=4096)(self._run)
            self._dimensions = len(self._vector("A test."))
        except Exception as error:  # neither library has a base class for its errors
            reason = " ".join(str(error).split())[:160]
            raise UserError(f"{files.name} cannot be run as a sentence encoder ({reason}). Choose another.") from None

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        # A quantized model scales its numbers by the whole batch, so each text is run alone to get the same vector.
        vectors = [self._vector(text) if text.strip() else np.zeros(self._dimensions) for text in texts]
        return np.reshape(vectors, (len(texts), self._dimensions))

    def unknown_words(self, text: str) -> list[str]:
        """There are none, since it spells rare words out in pieces."""
        return []

    def _run(self, text: str) -> np.ndarray:
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        names = [output.name for output in self._session.get_outputs()]
        wanted = "sentence_embedding" if "sentence_embedding" in names else names[0]
        feed = {each.name: inputs[each.name] for each in self._session.get_inputs()}
        (batch,) = self._session.run([wanted], feed)
        return np.atleast_2d(batch[0]).mean(axis=0, dtype=float)


load_transformer = lru_cache(maxsize=2)(Transformer)
