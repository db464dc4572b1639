"""Moved to `core.workspace.inbox`."""

from core.workspace.inbox import entries_in

__all__ = ["entries_in"]
