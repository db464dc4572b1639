"""English word stems."""

import threading

import Stemmer

VERSION = Stemmer.version()

_stemmers = threading.local()  # one cannot be shared between threads


def stem(word: str) -> str:
    if not hasattr(_stemmers, "english"):
        _stemmers.english = Stemmer.Stemmer("english")
    return str(_stemmers.english.stemWord(word))
