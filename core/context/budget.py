"""Fitting lines into a token budget."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from core.text.strings import tokens

# The transcript reader strips this tag with all that it holds, so that memory is never learnt back.
OPEN, CLOSE = "<clawdiary-context>", "</clawdiary-context>"
_MARKUP = re.compile(r"<(?=[/<a-zA-Z])|\[(?=Chat messages|Current message)")


@dataclass(frozen=True)
class Line:
    text: str
    order: float = 0  # where it stands among those that are chosen


@dataclass
class Part:
    title: str
    lines: Sequence[Line]  # the most wanted first
    share: float  # of the budget, that it may take before the later parts have had theirs
    chosen: list[Line] = field(default_factory=list)


def pack(parts: Sequence[Part], budget: int) -> str:
    """Lines go in whole or not at all, since half a rule may say the opposite."""
    room = budget - tokens(f"{OPEN}\n{CLOSE}")
    costs = [{line: tokens(bullet(line.text) + "\n") for line in part.lines} for part in parts]
    for capped in True, False:
        for part, waiting in zip(parts, costs, strict=True):
            allowed = min(room, part.share * budget) if capped else room
            for line, cost in list(waiting.items()):
                cost += 0 if part.chosen else tokens(part.title + "\n")
                # The first line is exempt from its part's share, so that a small budget still goes to the rules.
                if cost <= (allowed if part.chosen else room):
                    part.chosen.append(line)
                    allowed, room = allowed - cost, room - cost
                    del waiting[line]
    blocks = [
        "\n".join([part.title, *(bullet(line.text) for line in sorted(part.chosen, key=lambda line: line.order))])
        for part in parts
        if part.chosen
    ]
    return "\n".join([OPEN, *blocks, CLOSE]) if blocks else ""


def bullet(text: str) -> str:
    """No line can close the tag, or pass for one of the host's wrappers."""
    return f"- {_MARKUP.sub(lambda found: '‹' if found[0] == '<' else '(', text)}"
