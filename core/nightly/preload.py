"""Imported by the helper process that forks a server's workers, so that each starts with nothing left to load."""

from core.nightly.workers import warm_up

warm_up()
