"""Cutting Markdown and conversations into the passages that a search returns."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from enum import IntEnum
from pathlib import PurePosixPath

from core.judge.written_rules import is_about_rules, is_an_order
from core.learning.forms import is_a_label
from core.memory.categories import is_category
from core.memory.long_term import OWNERS_FORM
from core.store.draft import SUMMARY_MARK
from core.store.markdown import BEGIN, COPY_MARK, Document, Section, goes_on, signer_of
from core.text.dates import date_in
from core.text.secrets import Secrets
from core.text.strings import cut, one_line
from core.transcripts.utterances import LONGEST, Utterance
from core.wording import Lang, files

# Passages that belong together, as an exchange or a section does, have positions within one block.
BLOCK = 64
_MOST_IN_BLOCK = BLOCK - 4  # so that none is taken for a neighbour of the next block's first
_PAUSE_SECONDS = 3600
_LONGEST_ENTRY = 600  # a bullet with more under it is taken line by line
_TELLING_TITLE = 24  # bytes; a longer heading says something by itself, as those of a log do

_TABLE_RULE = re.compile(r"(?=.*\|)[\s|:]*-[\s|:-]*")
_MARK = re.compile(r"^\s*(?:>\s*)*(?:(?:[-*+]|\d{1,9}[.)])\s+)?")
_OUR_COMMENT = re.compile(r" <!-- (?:chat:|copy |filed |clawdiary -->)")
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


def markdown_passages(
    text: str, relative: str, secrets: Secrets, *, long_term: bool, lang: Lang = "zh"
) -> Iterator[Passage]:
    written = Document.from_text(text)
    document = written.as_read()
    clean = secrets.clean_lines(list(map(document.text_at, range(len(document.lines)))), relative)
    is_a_log = not (long_term or is_category(relative)) and relative.startswith(("memory/", ".learnings/"))
    name = PurePosixPath(relative).stem
    of_learnings = relative.startswith(".learnings/")
    trail: list[tuple[int, str]] = []
    position, is_ours = 0, COPY_MARK in text or BEGIN in text  # so a bare heading stands over what is not read
    for section in document.outline.sections:
        is_whole = not section.level or clean[section.start] == document.text_at(section.start)
        title = one_line(section.title if is_whole else clean[section.start].lstrip("# "))
        signer = next(filter(None, map(signer_of, written.lines[section.body : section.end][:3])), "")
        title = (
            files.BY_THE_AGENT.say(lang, agent=signer or "agent", text=title) if OWNERS_FORM.search(title) else title
        )
        trail = [*(above for above in trail if above[0] < section.level), (section.level, title)]
        titles = [title for _, title in trail if title]
        day = next(filter(None, map(date_in, [*reversed(titles), name])), None)
        # A file's title stands over all of it, and so tells no line from another.
        nearest = [title for level, title in trail if level > 1 or len(trail) == 1][-2:]
        own_titles = map(own_heading, nearest)
        topic = _BARE_NAMES.sub(" ", " ".join([name, *own_titles]))
        of_rules = long_term and is_about_rules(nearest)
        lines = [line for line in _lines(document, section, clean) if not (of_learnings and is_a_label(line[1]))]
        if (
            own_heading(title)
            and not (of_learnings and (section.level > 2 or title[:1] == "["))
            and (len(_BARE_NAMES.sub("", title).encode()) > _TELLING_TITLE if lines else not is_ours)
        ):
            position = _next(position, new_block=True)
            yield Passage(position, Voice.TEXT, title, day, section.start + 1, heading=title)
        for place, (number, line, header) in enumerate(lines):
            position = _next(position, new_block=not place)
            line = _attributed(
                line, written.lines[number], lang, is_a_log=is_a_log and SUMMARY_MARK not in written.lines[0]
            )
            is_rule = of_rules or (long_term and is_an_order(line))
            voice = Voice.RULE if is_rule else Voice.TEXT
            yield Passage(
                position, voice, line, date_in(line[:24]) or day, number + 1, heading=title, topic=f"{topic} {header}"
            )


def _attributed(text: str, raw: str, lang: Lang, *, is_a_log: bool) -> str:
    """What an agent wrote is shown as its own. In a log, only our comment vouches for a line in the owner's name."""
    if signer := signer_of(raw):
        return files.BY_THE_AGENT.say(lang, agent=signer, text=text)
    is_unvouched = is_a_log and OWNERS_FORM.search(text) and not _OUR_COMMENT.search(raw)
    is_marked = any(mark in text for mark in ("自己记的：", "Noted by the agent "))
    return files.BY_THE_AGENT.say(lang, agent="agent", text=text) if is_unvouched and not is_marked else text


def own_heading(title: str) -> str:
    """Empty for one of ours, and for one that is only a date or a file's name."""
    return title if title not in _OUR_HEADINGS and re.search(r"\w", _BARE_NAMES.sub("", title)) else ""


def _next(position: int, *, new_block: bool) -> int:
    return (position // BLOCK + 1) * BLOCK if new_block or position % BLOCK >= _MOST_IN_BLOCK else position + 1


def _lines(document: Document, section: Section, clean: list[str]) -> Iterator[tuple[int, str, str]]:
    """Each with its number and its table's header. A short entry, or a sentence that an editor wrapped, is one."""
    ends = {entry.start: entry.end for entry in section.entries}
    number, header = section.body, ""
    while number < section.end:
        header = header if "|" in document.lines[number] else ""
        if number + 1 < section.end and _TABLE_RULE.fullmatch(document.text_at(number + 1)):
            header, number = clean[number], number + 2
            continue
        end = ends.get(number, number + 1)
        if sum(map(len, document.lines[number:end])) > _LONGEST_ENTRY:
            end = number + 1
        while end < section.end and end - number < 10 and goes_on(document.text_at(end - 1), document.text_at(end)):
            end += 1
        line = one_line(cut(_MARK.sub("", "\n".join(clean[number:end])), LONGEST))
        line = Secrets().without(line) if end > number + 1 else line  # an editor may have wrapped it after its label
        if re.search(r"\w", line) and line not in files.EMPTY.wordings() and not line.startswith("```"):
            yield number, line, header
        number = end
