"""A change that an agent made to the owner's set-up."""

from enum import StrEnum

from msgspec import Struct


class What(StrEnum):
    """In the order that a diary tells them."""

    AGENT = "agent"
    SKILL = "skill"
    PLUGIN = "plugin"
    JOB = "job"
    INSTRUCTIONS = "instructions"  # a persona or rule file
    SETTINGS = "settings"  # the host's
    PACKAGE = "package"


class Verb(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    EDITED = "edited"


class Change(Struct, frozen=True):
    what: What
    verb: Verb
    name: str = ""  # empty where it is unknown, or may not be shown
    place: str = ""  # of an instruction file: its folder's name in a call, and whose it is in a diary
