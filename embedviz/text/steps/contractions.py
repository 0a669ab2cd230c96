"""English contractions, which the tokenizer leaves whole."""

import re

_ENDINGS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am", "'d": "would"}
_IRREGULAR = {
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "shan't": "shall not",
    "ain't": "is not",
    "alot": "a lot",
    "let's": "let us",
    "n't": "not",
}
_AUXILIARY = "do|does|did|is|are|was|were|has|have|had|could|would|should|must|might|need|dare|ought|may"
_SUBJECT = "i|you|he|she|it|we|they|that|there|here|who|what|where|when|why|how"
# After other words, 's is a possessive and 'd is an old spelling of -ed.
_REGULAR = re.compile(rf"({_AUXILIARY})(n't|'ve)|({_SUBJECT})('re|'ve|'ll|'m|'d|'s)")
# Only those that are no word without their apostrophe: not cant, wont, well, were or its.
_BARE = re.compile(rf"({_AUXILIARY}|ai)(nt)|(i)(m|ve)|(you|they)(re|ve|ll)|(that|what|there)(s)")


def expanded(word: str) -> list[str]:
    """The words that a contraction stands for. Any other word stands for itself."""
    if bare := _BARE.fullmatch(word):
        first, ending = filter(None, bare.groups())
        word = first + ("n't" if ending == "nt" else f"'{ending}")
    if word in _IRREGULAR:
        return _IRREGULAR[word].split()
    if regular := _REGULAR.fullmatch(word):
        first, ending = filter(None, regular.groups())
        return [first, _ENDINGS.get(ending, "is")]
    return [word]
