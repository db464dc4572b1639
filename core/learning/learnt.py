"""What one run learnt about an agent."""

from dataclasses import dataclass, field

from core.learning.retrospective import Retrospective
from core.store.occurrences import Occurrence
from core.store.questions import Question


@dataclass
class Learnt:
    occurrences: list[Occurrence] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    retrospective: Retrospective | None = None
