"""Fitting lines into a token budget."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from core.text.strings import tokens

# The transcript reader strips this tag with all that it holds, so that memory is never learnt back.
OPEN, CLOSE = "<clawdiary-context>", "</clawdiary-context>"
_MARKUP = re.compile(r"<(?=[/<a-zA-Z])|\[(?=Chat messages|Current message)")


@dataclass
class Part:
    title: str
    lines: Mapping[str, float]  # the most wanted first, each with where it stands among those that are chosen
    share: float  # of the budget, that it may take before the later parts have had theirs
    chosen: list[str] = field(default_factory=list)


def pack(parts: Sequence[Part], budget: int) -> str:
    """Return the block with as many lines as fit. None is cut, since half a rule may say the opposite."""
    room = budget - tokens(f"{OPEN}\n{CLOSE}")
    costs = [{line: tokens(f"- {defused(line)}\n") for line in part.lines} for part in parts]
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
    lines = []
    for part in parts:
        if part.chosen:
            lines += [part.title, *(f"- {defused(line)}" for line in sorted(part.chosen, key=part.lines.__getitem__))]
    return "\n".join([OPEN, *lines, CLOSE]) if lines else ""


def defused(text: str) -> str:
    """Change what could close the tag, or pass for one of the host's wrappers."""
    return _MARKUP.sub(lambda mark: "‹" if mark[0] == "<" else "(", text)
