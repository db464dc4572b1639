"""A clean-up's findings in words: in a line each, or in full."""

from collections import Counter
from pathlib import Path

from adapters.chat.reply import Section
from bot.commands.lists import (
    in_chat,
)
from bot.commands.questions import first_few
from bot.context import Context, Place
from bot.wording import answers, search
from bot.wording import cleanup as says
from core.cleanup.proposal import Listing, Size
from core.memory.categories import INDEX
from core.memory.long_term import HEALTHY_BYTES
from core.store.choices import Act, Choice
from core.store.findings import Finding, Flaw, Spot
from core.text.strings import shorten
from core.wording import files

_LONGEST_SHOWN = 120
_LONGEST_IN_A_LINE = 48
_LONGEST_NAME = 30
_SPOTS_IN_A_CHAT = 5


def size_line(context: Context, size: Size) -> str:
    before, after = _amount(size.before), _amount(size.after)
    if before == after:
        before, after = f"{size.before:,} B", f"{size.after:,} B"
    line = context.say(says.SIZE, owner=_owner(context, size.file.workspace), before=before, after=after)
    return line + context.say(says.STILL_LARGE) if size.after >= HEALTHY_BYTES else line


def in_short(context: Context, listing: Listing, most: int) -> list[Section]:
    """Give the first findings a line each, and count the others by kind."""
    say, findings = context.say, list(listing.findings.items())
    has_several = len({finding.workspace for _, finding in findings}) > 1
    lines = []
    for number, finding in findings[:most]:
        line = _short_line(context, number, finding)
        if has_several and _has_own_words(finding):
            line += say(says.OF_AGENT, owner=_owner(context, Path(finding.workspace)))
        lines.append(f"{line} 🔒" if number in listing.guarded else line)
    if others := Counter(finding.kind for _, finding in findings[most:]):
        kinds = say(files.COMMA).join(say(says.COUNTS[kind], count=count) for kind, count in others.items())
        lines.append(say(says.ALSO, count=others.total(), kinds=kinds))
    return [Section(lines=lines), _model_turns(context, listing)]


def in_full(context: Context, listing: Listing) -> list[Section]:
    sections, which = [], answers.A_OR_B if in_chat(context) else says.WHICH
    for number, finding in listing.findings.items():
        title, count = _title(context, number, finding), len(finding.spots)
        if number in listing.guarded:
            title += " 🔒"
        spots = [_spot(context, finding, place) for place in range(count)]
        listed = first_few(context, title, spots, count if context.place is Place.TERMINAL else _SPOTS_IN_A_CHAT)
        choice = [] if finding.goes else [context.say(which, id=f"{listing.proposal}.{number}", number=number)]
        sections.append(Section(sections=[listed, Section(lines=choice)]))
    return [*sections, _model_turns(context, listing)]


def finding_choices(context: Context, listing: Listing, most: int | None = None) -> tuple[Choice, ...]:
    choices = []
    for number, finding in list(listing.findings.items())[:most]:
        name = f"{listing.proposal}.{number}"
        commands = dict.fromkeys((Act.NO, Act.DISMISS), f"reject {name}")
        if finding.kind in (Flaw.CONFLICT, Flaw.DUPLICATE):
            commands[Act.BOTH] = f"reject {name}"
        if finding.goes:
            commands[Act.YES] = f"confirm {name}"
        else:
            commands |= {Act.KEEP_A: f"confirm {name}a", Act.KEEP_B: f"confirm {name}b"}
        text = _short_line(context, number, finding).removeprefix(f"{number}. ")
        choices.append(Choice(number, text, commands, is_weighty=True, series=listing.proposal))
    return tuple(choices)


def _has_own_words(finding: Finding) -> bool:
    return finding.kind not in (Flaw.SECRET, Flaw.MOVE) and finding.to != INDEX


def _short_line(context: Context, number: int, finding: Finding) -> str:
    return _line(context, number, finding) if _has_own_words(finding) else _title(context, number, finding)


def _model_turns(context: Context, listing: Listing) -> Section:
    turns = len({finding.workspace for number, finding in listing.findings.items() if number in listing.guarded})
    return Section(lines=[context.say(says.MODEL_TURNS, count=turns)] if turns else [])


def _title(context: Context, number: int, finding: Finding) -> str:
    phrase = says.FILED_ALREADY if finding.to == INDEX else says.KINDS[finding.kind]
    owner, days = _owner(context, Path(finding.workspace)), context.world.ages.unretrieved
    return context.say(phrase, number=number, owner=owner, days=days, count=len(finding.spots), to=finding.to)


def _line(context: Context, number: int, finding: Finding) -> str:
    say, count = context.say, len(finding.spots)
    first, last = (shorten(_name(finding.spots[place]), _LONGEST_IN_A_LINE) for place in (0, -1))
    if finding.kind is Flaw.SLIM:
        names = say(says.NAME_AND_MORE if count > 1 else says.NAME, text=first, others=count - 1)
        size = _amount(sum(spot.size for spot in finding.spots))
        return say(says.IN_SHORT["slim"], number=number, size=size, to=finding.to, names=names)
    text, kept = (last, first) if finding.goes == (1,) else (first, last)
    return say(says.IN_SHORT[finding.kind if finding.goes else "ask"], number=number, text=text, kept=kept)


def _spot(context: Context, finding: Finding, place: int) -> str:
    say, spot = context.say, finding.spots[place]
    where = say(search.IN_FILE, path=spot.relative, line=spot.line)
    if finding.kind is Flaw.SECRET:
        return where
    text = shorten(_name(spot), _LONGEST_SHOWN)
    if spot.is_section:
        text = say(says.A_SECTION, text=text, size=_amount(spot.size))
    elif spot.day:
        where += f"{say(files.COMMA)}{spot.day}"
    elif spot.headings:
        where += say(files.COMMA) + shorten(spot.headings[-1], _LONGEST_NAME)
    fate = say(says.ACTIONS[finding.action(place)]) if finding.goes else "AB"[place]
    return say(says.SPOT, fate=fate, text=text, where=where)


def _name(spot: Spot) -> str:
    return (" / ".join(spot.headings[-2:]) if spot.is_section else spot.text).replace("**", "")


def _owner(context: Context, workspace: Path) -> str:
    agents = ", ".join(agent.label for agent in context.world.sharers(workspace))
    return shorten(agents, _LONGEST_NAME) or context.say(search.SHARED)


def _amount(size: int) -> str:
    return f"{size} B" if size < 1024 else f"{size / 1024:.1f} KB"
