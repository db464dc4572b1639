"""Imported by the helper process that forks a server's workers, so that each starts with nothing left to load."""

import core.nightly.survey  # noqa: F401
from core.text.patterns import compile_all

compile_all()
