"""What reading one source gives."""

from dataclasses import dataclass, field

from core.news.stories import Story
from core.wording import Message


@dataclass
class Haul:
    stories: list[Story] = field(default_factory=list)
    validators: dict[str, str] = field(default_factory=dict)  # the headers of the next conditional request
    trouble: Message | None = None
