"""Import these from core.text.words."""

from core.text.words import JOINERS, TERMS_VERSION, terms_of

__all__ = ["JOINERS", "VERSION", "terms_of"]
VERSION = TERMS_VERSION
