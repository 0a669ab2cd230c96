"""The languages that a corpus can be marked as."""

from typing import NamedTuple


class Language(NamedTuple):
    name: str
    encodings: tuple[str, ...]  # what its files are saved as, when not Unicode


_WESTERN = ("cp1252",)
LANGUAGES = {
    "en": Language("English", _WESTERN),
    "fr": Language("French", _WESTERN),
    "de": Language("German", _WESTERN),
    "es": Language("Spanish", _WESTERN),
    "it": Language("Italian", _WESTERN),
    "pt": Language("Portuguese", _WESTERN),
    "nl": Language("Dutch", _WESTERN),
    "pl": Language("Polish", ("cp1250",)),
    "tr": Language("Turkish", ("cp1254",)),
    "el": Language("Greek", ("cp1253",)),
    "ru": Language("Russian", ("cp1251", "koi8_r")),
    "uk": Language("Ukrainian", ("cp1251",)),
    "ar": Language("Arabic", ("cp1256",)),
    "he": Language("Hebrew", ("cp1255",)),
    "hi": Language("Hindi", ()),
    "th": Language("Thai", ("cp874",)),
    "zh": Language("Chinese", ("gb18030", "big5")),
    "ja": Language("Japanese", ("cp932", "euc_jp")),
    "ko": Language("Korean", ("cp949",)),
    "other": Language("Unicode", ()),
}
