"""The passages that a search returns."""

from datetime import date
from enum import IntEnum

from msgspec import Struct

# Passages that belong together, as an exchange or a section does, have positions within one block.
BLOCK = 64
SCHEDULED = 1 << 23  # scheduled runs have positions from here on, so that an id alone tells them from conversation
REACH = 3  # exchanges, on either side of one, that may be about the same thing


class Voice(IntEnum):
    TEXT = 0
    RULE = 1  # a line that gives a standing order or states a preference
    OWNER = 2
    AGENT = 3
    TASK = 4  # its title, and on a second line its outcome


class Passage(Struct, frozen=True):
    position: int
    voice: Voice
    text: str
    day: date | None
    line: int = 0  # from 1
    entry: str = ""
    heading: str = ""
    topic: str = ""  # what its headings and its file's name add to its own words
