"""Imported by the helper process that forks a server's workers, so that each starts with nothing left to load."""

import core.nightly.pool  # noqa: F401
from core.nightly.workers import warm_up

warm_up()
