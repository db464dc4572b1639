"""Cutting Markdown into passages."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from core.judge.written_rules import is_a_rule
from core.learning.forms import is_a_label
from core.memory.categories import is_category
from core.search.passages import BLOCK, Passage, Voice
from core.store.attribution import OWNERS_FORM
from core.store.draft import SUMMARY_MARK, MemoryFile
from core.store.entries import Entry, ParsedFile, Shape
from core.store.markdown import BEGIN, COPY_MARK, Document, signer_of, without_bullet
from core.text.dates import date_in
from core.text.patterns import lazy
from core.text.secrets import Secrets
from core.text.strings import cut, one_line
from core.transcripts.turns import MAX_UTTERANCE
from core.wording import Lang, files

_LONGEST_ENTRY = 600  # a bullet with more under it is taken line by line
_MOST_WRAPPED = 10  # lines of one sentence
_TELLING_TITLE = 24  # bytes; a longer heading says something by itself, as those of a log do

_OUR_COMMENT = lazy(r" <!-- (?:chat:|copy |filed |clawdiary -->)")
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
_BARE_NAMES = lazy(
    r"(?i)\d{4}-\d\d-\d\d|memory|long-term|(?:clawdiary-)?summary(?: of)?|removed-entries|\blog\b|\.md\b|(?:session"
    r"|working)-state|agent-notes|每日摘要"
)


def markdown_passages(
    text: str, relative: str, secrets: Secrets, *, long_term: bool, lang: Lang = "zh"
) -> Iterator[Passage]:
    """Yield a file's entries, and the headings that say something by themselves, without any secret."""
    written = Document.from_text(text)
    source = ParsedFile(MemoryFile(Path(), relative), written.as_read())
    name, clean = source.file.path.stem, secrets.clean_lines(source.document.texts(), relative)
    of_learnings = relative.startswith(".learnings/")
    is_a_log = relative.startswith(("memory/", ".learnings/")) and not (long_term or is_category(relative))
    is_a_log = is_a_log and SUMMARY_MARK not in "".join(written.lines[:1])
    is_ours = COPY_MARK in text or BEGIN in text  # so a bare heading stands over what is not read
    titles: dict[int, str] = {}  # the latest at each level
    position = 0
    for section in source.document.outline.sections:
        is_whole = not section.level or clean[section.start] == source.document.text_at(section.start)
        title = one_line(section.title if is_whole else clean[section.start].lstrip("# "))
        if OWNERS_FORM.search(title):
            signer = next(filter(None, map(signer_of, written.lines[section.body : section.end][:3])), "agent")
            title = files.BY_THE_AGENT.say(lang, agent=signer, text=title)
        titles[section.level] = title
        trail = {above.level: titles[above.level] for above in (*section.parents, section)}
        day = next(filter(None, map(date_in, [*reversed(trail.values()), name])), None)
        # A file's title stands over all of it, and so tells no line from another.
        nearest = [title for level, title in trail.items() if level > 1 or len(trail) == 1][-2:]
        topic = _BARE_NAMES.sub(" ", " ".join([name, *map(own_heading, nearest)]))
        parts = _searched_parts(source.entries_under(section), clean)
        lines = [(entry, line) for entry, line in parts if not (of_learnings and is_a_label(line))]
        is_telling = len(_BARE_NAMES.sub("", title).encode()) > _TELLING_TITLE if lines else not is_ours
        if is_telling and own_heading(title) and not (of_learnings and (section.level > 2 or title.startswith("["))):
            position = _next(position, new_block=True)
            yield Passage(position, Voice.TEXT, title, day, section.start + 1, heading=title)
        for place, (entry, line) in enumerate(lines):
            position = _next(position, new_block=not place)
            line = _attributed(line, written.lines[entry.start], lang, is_a_log=is_a_log)
            voice = Voice.RULE if long_term and is_a_rule(nearest, line) else Voice.TEXT
            about = f"{topic} {clean[entry.parents[0].start] if entry.parents else ''}"  # with its table's header
            yield Passage(position, voice, line, date_in(line[:24]) or day, entry.line, heading=title, topic=about)


def own_heading(title: str) -> str:
    """Return the title, or nothing if it is one of ours, or only a date or a file's name."""
    return title if title not in _OUR_HEADINGS and re.search(r"\w", _BARE_NAMES.sub("", title)) else ""


def _searched_parts(entries: Iterable[Entry], clean: list[str]) -> Iterator[tuple[Entry, str]]:
    """Yield each short bullet whole, and all else sentence by sentence, with its text."""
    for entry in entries:
        if entry.shape is Shape.NESTED or not any(clean[entry.start : entry.span.stop]):
            continue
        length = sum(map(len, entry.source.document.lines[entry.start : entry.span.stop]))
        is_short_bullet = entry.shape in (Shape.BULLET, Shape.STEP) and length <= _LONGEST_ENTRY
        for part in [entry] if is_short_bullet else entry.sentences(_MOST_WRAPPED):
            line = one_line(cut(without_bullet("\n".join(clean[part.start : part.span.stop])), MAX_UTTERANCE))
            if len(part.span) > 1:  # an editor may have wrapped it between a secret's label and its value
                line = Secrets().without(line)
            if re.search(r"\w", line) and line not in files.EMPTY.wordings() and not line.startswith("```"):
                yield part, line


def _attributed(text: str, raw: str, lang: Lang, *, is_a_log: bool) -> str:
    """What an agent wrote is shown as its own. In a log, only our comment vouches for a line in the owner's name."""
    if signer := signer_of(raw):
        return files.BY_THE_AGENT.say(lang, agent=signer, text=text)
    is_unvouched = is_a_log and OWNERS_FORM.search(text) and not _OUR_COMMENT.search(raw)
    is_marked = any(mark in text for mark in ("自己记的：", "Noted by the agent "))
    return files.BY_THE_AGENT.say(lang, agent="agent", text=text) if is_unvouched and not is_marked else text


def _next(position: int, *, new_block: bool) -> int:
    return (position // BLOCK + 1) * BLOCK if new_block else position + 1
