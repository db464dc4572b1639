"""Patterns for messages that mix Chinese and English."""

import re
from functools import cache

from core.text.patterns import lazy


@cache
def any_of(*alternatives: str) -> re.Pattern[str]:
    """`\\w` takes in Chinese characters here, but `\\b` does not, so an English word is found in unspaced Chinese."""
    return lazy("|".join(alternatives).replace(r"\b", r"(?a:\b)"))
