"""What one run learnt about an agent."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from core.store.occurrences import Occurrence
from core.store.questions import Question

if TYPE_CHECKING:
    from core.learning.retrospective import Retrospective


@dataclass
class Learnt:
    occurrences: list[Occurrence] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    retrospective: "Retrospective | None" = None
