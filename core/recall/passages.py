"""Cutting Markdown and conversations into the passages that a search returns."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from enum import IntEnum
from pathlib import PurePosixPath

from core.judge.written import is_about_rules, is_an_order
from core.learning.forms import is_a_label
from core.memory.markdown import BEGIN, COPY_MARK, Document, Section
from core.openclaw.utterances import LONGEST, Utterance
from core.recall.dates import date_in
from core.recall.redaction import Redactor
from core.secrets import names_a_secret
from core.text import cut, one_line
from core.wording import files

# Passages that belong together, as an exchange or a section does, have positions within one block.
BLOCK = 64
_MOST_IN_BLOCK = BLOCK - 4  # so that none is taken for a neighbour of the next block's first
_PAUSE_SECONDS = 3600
_LONGEST_ENTRY = 600  # a bullet with more under it is taken line by line
_TELLING_TITLE = 24  # bytes; a longer heading says something by itself, as those of a log do
_WRAPPED = 60  # a line this long that stops in mid-sentence goes on in the next

_TABLE_RULE = re.compile(r"(?=.*\|)[\s|:]*-[\s|:-]*")
_KEY_LINES = re.compile(r"(?:\s*+[A-Za-z0-9+/=]++[\r\n]++)++")
_MARK = re.compile(r"^\s*(?:>\s*)*(?:(?:[-*+]|\d{1,9}[.)])\s+)?")
_OWN_LINE = re.compile(r"\s*(?:[-*+] |\d{1,9}[.)] |[|>#]|```|\S{1,20}[:：])")
_OUR_HEADINGS = {
    title
    for phrase in (
        *files.GROUPS.values(),
        *files.SECTIONS,
        files.MEMORY_TITLE,
        files.SHARED_TITLE,
        files.STATE_TITLE,
        files.FROM_STATE,
        files.AGENT_NOTES_TITLE,
    )
    for title in phrase.wordings()
}
_BARE_NAMES = re.compile(
    r"(?i)\d{4}-\d\d-\d\d|memory|long-term|(?:clawdiary-)?summary(?: of)?|removed-entries|\blog\b|\.md\b|(?:session"
    r"|working)-state|agent-notes|每日摘要"
)


class Voice(IntEnum):
    TEXT = 0
    RULE = 1  # a line that gives a standing order or states a preference
    OWNER = 2
    AGENT = 3


@dataclass(frozen=True, slots=True)
class Passage:
    position: int
    voice: Voice
    text: str
    day: date | None
    line: int = 0  # from 1
    entry: str = ""
    heading: str = ""
    topic: str = ""  # what its headings and its file's name add to its own words


def conversation_passages(said: Iterable[Utterance], zone: tzinfo) -> Iterator[Passage]:
    position, last = 0, None
    for one in said:
        position = _next(position, new_block=last is None or abs(one.seconds - last) > _PAUSE_SECONDS)
        last, day = one.seconds, datetime.fromtimestamp(one.seconds, zone).date()
        yield Passage(position, Voice.OWNER if one.by_owner else Voice.AGENT, one.text, day, entry=one.entry)


def markdown_passages(text: str, relative: str, redactor: Redactor, *, long_term: bool) -> Iterator[Passage]:
    document = Document.from_text(text).as_read()
    name = PurePosixPath(relative).stem
    of_learnings = relative.startswith(".learnings/")
    trail: list[tuple[int, str]] = []
    position, is_ours = 0, COPY_MARK in text or BEGIN in text  # so a bare heading stands over what is not read
    for section in document.outline.sections:
        title = redactor.text(one_line(section.title))
        trail = [*(above for above in trail if above[0] < section.level), (section.level, title)]
        titles = [title for _, title in trail if title]
        day = next(filter(None, map(date_in, [*reversed(titles), name])), None)
        # A file's title stands over all of it, and so tells no line from another.
        nearest = [title for level, title in trail if level > 1 or len(trail) == 1][-2:]
        own_titles = map(own_heading, nearest)
        topic = _BARE_NAMES.sub(" ", " ".join([name, *own_titles]))
        of_rules = long_term and is_about_rules(nearest)
        lines = [line for line in _lines(document, section, redactor) if not (of_learnings and is_a_label(line[1]))]
        if (
            own_heading(title)
            and not (of_learnings and (section.level > 2 or title[:1] == "["))
            and (len(_BARE_NAMES.sub("", title).encode()) > _TELLING_TITLE if lines else not is_ours)
        ):
            position = _next(position, new_block=True)
            yield Passage(position, Voice.TEXT, title, day, section.start + 1, heading=title)
        for place, (number, line, header) in enumerate(lines):
            position = _next(position, new_block=not place)
            is_rule = of_rules or (long_term and is_an_order(line))
            voice = Voice.RULE if is_rule else Voice.TEXT
            yield Passage(
                position, voice, line, date_in(line[:24]) or day, number + 1, heading=title, topic=f"{topic} {header}"
            )


def own_heading(title: str) -> str:
    """Empty for one of ours, and for one that is only a date or a file's name."""
    return title if title not in _OUR_HEADINGS and re.search(r"\w", _BARE_NAMES.sub("", title)) else ""


def _next(position: int, *, new_block: bool) -> int:
    return (position // BLOCK + 1) * BLOCK if new_block or position % BLOCK >= _MOST_IN_BLOCK else position + 1


def _lines(document: Document, section: Section, redactor: Redactor) -> Iterator[tuple[int, str, str]]:
    """Each with its number and its table's header. A short entry, or a sentence that an editor wrapped, is one."""
    ends = {entry.start: entry.end for entry in section.entries}
    number, in_key, header = section.body, False, ""
    while number < section.end:
        header = header if "|" in document.lines[number] else ""
        if number + 1 < section.end and _TABLE_RULE.fullmatch(document.text_at(number + 1)):
            header, number = redactor.text(document.text_at(number)), number + 2
            continue
        end = ends.get(number, number + 1)
        if sum(map(len, document.lines[number:end])) > _LONGEST_ENTRY:
            end = number + 1
        while end < section.end and end - number < 10 and _goes_on(document.text_at(end - 1), document.text_at(end)):
            end += 1
        raw = "".join(document.lines[number:end])
        said = cut(_MARK.sub("", raw), LONGEST)
        if header:
            said = redactor.row(header, said)
        # A heading, or a label on one line, can name the value on the next.
        above = _MARK.sub("", document.lines[number - 1]).strip()[-80:] if number else ""
        for label in above * above.endswith((":", "：", "是", "为", "*")), section.title[-80:]:
            if said.strip() and names_a_secret(label):
                redactor.learn(f"{label} {said}")
        redactor.learn(said)
        in_key = "PRIVATE KEY--" in raw or (in_key and bool(_KEY_LINES.fullmatch(raw)))
        line = "" if in_key else one_line(redactor.text(said))
        if re.search(r"\w", line) and line not in files.EMPTY.wordings() and not line.startswith("```"):
            yield number, line, header
        number = end


def _goes_on(line: str, below: str) -> bool:
    stops = line.rstrip().endswith(tuple("。！？.!?|：:"))
    return len(line.encode()) >= _WRAPPED and not stops and bool(below.strip()) and not _OWN_LINE.match(below)
