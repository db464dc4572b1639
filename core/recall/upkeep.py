"""Bringing the index up to date. It happens before every search, and reads only what has changed."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from pathlib import Path

import zstandard

from core.memory.draft import MemoryFile
from core.memory.state import transaction
from core.openclaw import sources as host
from core.openclaw.installation import Agent
from core.openclaw.stores import sources_of, stamps_of_stores
from core.openclaw.utterances import messages_in, utterances
from core.recall import index
from core.recall.files import is_chat_dump, markdown_files, origin_of
from core.recall.index import Origin, Row, Source
from core.recall.passages import Passage, conversation_passages, markdown_passages
from core.recall.redaction import Redactor, digest
from core.secrets import Values
from core.stamps import stamp_of
from core.text import cause_of, decode, md5
from core.wording import Message, Problem, problems
from core.world import World

_BATCH_SECONDS = 0.5  # of reading, between two writes; others can use the index meanwhile

Holder = Path | Agent  # a workspace with its Markdown, or an agent with its conversations
_Reading = Callable[[Redactor], tuple[Origin, list[Passage]]]


@dataclass(frozen=True)
class Corpus:
    id: int
    holder: Holder
    size: int  # in passages
    latest: date | None


@dataclass
class Upkeep:
    db: sqlite3.Connection
    world: World
    on_step: Callable[[str], None] = lambda place: None
    problems: list[Message] = field(default_factory=list)  # what could not be read

    def corpus(self, holder: Holder) -> Corpus:
        name = _name(holder)
        query = "SELECT id, stamp, size, latest FROM corpora WHERE name = ?"
        if not (row := self.db.execute(query, (name,)).fetchone()):
            self.db.execute("INSERT OR IGNORE INTO corpora (name) VALUES (?)", (name,))
            row = self.db.execute(query, (name,)).fetchone()
        try:
            stamp, sources = self._files(holder) if isinstance(holder, Path) else self._transcripts(holder)
            if stamp != row[1]:
                self._update(row[0], stamp, sources)
        except Problem as problem:
            self.problems.append(problem.message)
        number, _, size, latest = self.db.execute(query, (name,)).fetchone()
        return Corpus(number, holder, size, date.fromordinal(latest) if latest else None)

    def everything(self) -> list[Corpus]:
        """Also drops agents and workspaces that are gone."""
        holders: list[Holder] = [*self.world.workspaces, *self.world.installation.agents]
        names = set(map(_name, holders))
        for number, name in self.db.execute("SELECT id, name FROM corpora").fetchall():
            if name not in names:
                self._update(number, "", [])
        return [self.corpus(holder) for holder in holders]

    def _files(self, workspace: Path) -> tuple[str, Iterable[tuple[Source, _Reading]]]:
        found = [(name, stamp_of(status), status) for name, status in markdown_files(workspace, self.world.workspaces)]
        sources = (
            (
                Source(name, stamp, Origin.OTHER, day=self.world.day_of(status.st_mtime).toordinal() if status else 0),
                partial(_read_file, MemoryFile(workspace, name)),
            )
            for name, stamp, status in found
        )
        return md5("".join(name + stamp for name, stamp, _ in found)), sources

    def _transcripts(self, agent: Agent) -> tuple[str, Iterable[tuple[Source, _Reading]]]:
        world, owners = self.world, self.world.installation.owners
        reading = md5(f"{world.zone} {sorted(owners.listed)} {sorted(owners.allowed)} {sorted(owners.vouched)}")
        stamps = [reading, str(world.read_deleted), *stamps_of_stores(world.installation, agent)]

        def sources() -> Iterator[tuple[Source, _Reading]]:
            for one in sources_of(world.installation, agent, read_deleted=world.read_deleted):
                stamp = md5(f"{one.stamp or stamp_of(None)} {one.session} {reading}")
                source = Source(_storable(one.place), stamp, Origin.CONVERSATION, _storable(one.session.id))
                yield source, partial(self._read_transcript, one)

        return md5("".join(stamps)), sources()

    def _read_transcript(self, source: host.Source, redactor: Redactor) -> tuple[Origin, list[Passage]]:
        try:
            if not source.stamp:  # a pipe or the like, which could hold the search up for ever
                raise OSError("not a file")
            said = utterances(messages_in(source.lines()), source.session, self.world.installation.owners)
            return Origin.CONVERSATION, list(conversation_passages(redactor.conversation(said), self.world.zone))
        except (OSError, zstandard.ZstdError) as error:
            raise Problem(problems.UNREADABLE(path=source.place, cause=cause_of(error))) from error

    def _update(self, corpus: int, stamp: str, sources: Iterable[tuple[Source, _Reading]]) -> None:
        query = "SELECT place, stamp, id, session FROM documents WHERE corpus = ?"
        known = {place: rest for place, *rest in self.db.execute(query, (corpus,))}
        passwords = index.known_passwords(self.db)
        sessions, batch, learnt, due = set(), [], [], time.monotonic() + _BATCH_SECONDS
        for source, read in sources:
            sessions.add(source.session)
            if known.pop(source.place, [None])[0] == source.stamp:
                continue
            self.on_step(Path(source.place).name)
            redactor = Redactor(passwords)
            try:
                origin, passages = read(redactor)
            except Problem as problem:
                self.problems.append(problem.message)
                origin, passages, source, stamp = source.origin, [], replace(source, stamp=""), ""
            batch.append((replace(source, origin=origin), index.as_rows(passages)))
            learnt += redactor.passwords()
            passwords.update(map(digest, learnt))
            if time.monotonic() > due:
                with transaction(self.db):
                    self._write(corpus, batch, learnt)
                batch, learnt, due = [], [], time.monotonic() + _BATCH_SECONDS
        with transaction(self.db):
            for _, document, _ in known.values():
                index.drop(self.db, corpus, document)
            self._write(corpus, batch, learnt)
            if any(session and session not in sessions for _, _, session in known.values()):
                index.scrub(self.db)
            self.db.execute("UPDATE corpora SET stamp = ? WHERE id = ?", (stamp, corpus))

    def _write(self, corpus: int, batch: list[tuple[Source, list[Row]]], passwords: list[str]) -> None:
        known = Values(passwords)
        for source, rows in batch:
            safe = [row for row in rows if not known.within(row.text)]
            index.put(self.db, corpus, source, safe)
        index.add_passwords(self.db, passwords)
        totals = "(SELECT total(size), max(day) FROM documents WHERE corpus = ?1)"
        self.db.execute(f"UPDATE corpora SET (size, latest) = {totals} WHERE id = ?1", (corpus,))


def _read_file(file: MemoryFile, redactor: Redactor) -> tuple[Origin, list[Passage]]:
    text = decode(file.read() or b"")
    origin = origin_of(file.relative)
    if is_chat_dump(text):
        return origin, []
    return origin, list(markdown_passages(text, file.relative, redactor, long_term=origin is Origin.LONG_TERM))


def _name(holder: Holder) -> str:
    return _storable(str(holder)) if isinstance(holder, Path) else f"agent:{holder.id}"


def _storable(name: str) -> str:
    """A file's name need not be UTF-8."""
    return name.encode(errors="replace").decode()
