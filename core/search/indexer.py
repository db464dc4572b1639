"""Bringing the index up to date. It happens before every search, and reads only what has changed."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from pathlib import Path

import zstandard

from core.openclaw import sources as host
from core.openclaw.installation import Agent
from core.openclaw.stamps import stamp_of
from core.openclaw.stores import sources_of, stamps_of_stores
from core.search import index
from core.search.files import is_chat_dump, markdown_files, origin_of
from core.search.index import Origin, Row, Source
from core.search.passages import Passage, conversation_passages, markdown_passages
from core.search.redaction import without_forgotten, without_secrets
from core.store.database import transaction
from core.store.draft import Draft, MemoryFile
from core.store.erasure import known_passwords
from core.store.forgotten import Forgotten, forgotten_in
from core.text.secrets import ANNOUNCEMENT_LASTS, Secrets, announces, digest_of, likely_values
from core.text.secrets.values import Values
from core.text.strings import cause_of, decode, md5
from core.transcripts.utterances import Utterance, messages_in, utterances
from core.wording import Lang, Message, Problem, problems
from core.world import World

_BATCH_SECONDS = 0.5  # of reading, between two writes; others can use the index meanwhile

Holder = Path | Agent  # a workspace with its Markdown, or an agent with its conversations
_Reading = Callable[[Secrets], tuple[Origin, list[Passage]]]


@dataclass(frozen=True)
class Corpus:
    id: int
    holder: Holder
    size: int  # in passages
    latest: date | None


@dataclass
class Upkeep:
    db: sqlite3.Connection
    state: sqlite3.Connection
    world: World
    on_step: Callable[[str], None] = lambda place: None
    problems: list[Message] = field(default_factory=list)  # what could not be read
    _ends: list[tuple[Utterance, Utterance]] = field(default_factory=list)  # the owner's, of each transcript just read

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
                partial(_read_file, MemoryFile(workspace, name), self.world.lang),
            )
            for name, stamp, status in found
        )
        return md5("".join(name + stamp for name, stamp, _ in found)), sources

    def _transcripts(self, agent: Agent) -> tuple[str, Iterable[tuple[Source, _Reading]]]:
        world, owners = self.world, self.world.installation.owners
        forgotten = forgotten_in(Draft(self.state, world.guard), agent.workspace)
        reading = md5(f"{world.zone} {owners.stamp} {forgotten}")
        stamps = [reading, str(world.read_deleted), *stamps_of_stores(world.installation, agent)]

        def sources() -> Iterator[tuple[Source, _Reading]]:
            for one in sources_of(world.installation, agent, read_deleted=world.read_deleted):
                stamp = md5(f"{one.stamp or stamp_of(None)} {one.session} {reading}")
                source = Source(_storable(one.place), stamp, Origin.CONVERSATION, _storable(one.session.id))
                yield source, partial(self._read_transcript, one, forgotten)

        return md5("".join(stamps)), sources()

    def _read_transcript(
        self, source: host.Source, forgotten: list[Forgotten], secrets: Secrets
    ) -> tuple[Origin, list[Passage]]:
        try:
            if not source.stamp:  # a pipe or the like, which could hold the search up for ever
                raise OSError("not a file")
            said = list(utterances(messages_in(source.lines()), source.session, self.world.installation.owners))
            if owners := [utterance for utterance in said if utterance.by_owner]:
                self._ends.append((owners[0], owners[-1]))
            kept = without_secrets(without_forgotten(said, source.session.id, forgotten), secrets)
            return Origin.CONVERSATION, list(conversation_passages(kept, self.world.zone))
        except (OSError, zstandard.ZstdError) as error:
            raise Problem(problems.UNREADABLE(path=source.place, cause=cause_of(error))) from error

    def _update(self, corpus: int, stamp: str, sources: Iterable[tuple[Source, _Reading]]) -> None:
        query = "SELECT place, stamp, id, session FROM documents WHERE corpus = ?"
        known = {place: rest for place, *rest in self.db.execute(query, (corpus,))}
        passwords = index.known_passwords(self.db) | known_passwords(self.state)
        sessions, batch, learnt, due = set(), [], [], time.monotonic() + _BATCH_SECONDS
        for source, read in sources:
            sessions.add(source.session)
            if known.pop(source.place, [None])[0] == source.stamp:
                continue
            self.on_step(Path(source.place).name)
            secrets = Secrets(passwords)
            try:
                origin, passages = read(secrets)
            except Problem as problem:
                self.problems.append(problem.message)
                origin, passages, source, stamp = source.origin, [], replace(source, stamp=""), ""
            batch.append((replace(source, origin=origin), index.as_rows(passages)))
            learnt += (new := secrets.new_passwords())
            passwords.update(map(digest_of, new))
            if time.monotonic() > due:
                with transaction(self.db):
                    self._write(corpus, batch, learnt)
                batch, learnt, due = [], [], time.monotonic() + _BATCH_SECONDS
        with transaction(self.db):
            for _, document, _ in known.values():
                index.drop(self.db, corpus, document)
            self._write(corpus, batch, [*learnt, *self._announced(corpus)])
            if any(session and session not in sessions for _, _, session in known.values()):
                index.scrub(self.db)
            self.db.execute("UPDATE corpora SET stamp = ? WHERE id = ?", (stamp, corpus))

    def _announced(self, corpus: int) -> Iterator[str]:
        """The passwords that were announced at the end of one conversation, and given at the start of the next."""
        ends, self._ends = self._ends, []
        announced = [(corpus, last.seconds) for _, last in ends if announces(last.text)]
        self.db.executemany("INSERT OR IGNORE INTO announcements VALUES (?, ?)", announced)
        query = "SELECT 1 FROM announcements WHERE corpus = ?1 AND seconds < ?2 AND seconds >= ?2 - ?3"
        for first, _ in ends:
            if self.db.execute(query, (corpus, first.seconds, ANNOUNCEMENT_LASTS)).fetchone():
                yield from (find.value for find in likely_values(first.text))

    def _write(self, corpus: int, batch: list[tuple[Source, list[Row]]], passwords: list[str]) -> None:
        known = Values(passwords)
        for source, rows in batch:
            safe = [row for row in rows if not known.within(row.text)]
            index.put(self.db, corpus, source, safe)
        index.add_passwords(self.db, passwords)
        totals = "(SELECT total(size), max(day) FROM documents WHERE corpus = ?1)"
        self.db.execute(f"UPDATE corpora SET (size, latest) = {totals} WHERE id = ?1", (corpus,))


def refresh_and_scrub(state: sqlite3.Connection, world: World, holders: Iterable[Holder]) -> None:
    """After words have been taken out of memory, so that none stays in the index until the next search."""

    def work(db: sqlite3.Connection) -> None:
        indexed = {name for (name,) in db.execute("SELECT name FROM corpora")}
        for holder in holders:
            if _name(holder) in indexed:
                Upkeep(db, state, world).corpus(holder)
        with transaction(db):
            index.scrub(db)

    if (world.home / "index.db").exists():
        with suppress(Problem):  # the next search reports it
            index.with_index(world.home, work, world.limits.step_seconds)


def _read_file(file: MemoryFile, lang: Lang, secrets: Secrets) -> tuple[Origin, list[Passage]]:
    text = decode(file.read() or b"")
    origin = origin_of(file.relative)
    if is_chat_dump(text):
        return origin, []
    return origin, list(
        markdown_passages(text, file.relative, secrets, long_term=origin is Origin.LONG_TERM, lang=lang)
    )


def _name(holder: Holder) -> str:
    return _storable(str(holder)) if isinstance(holder, Path) else f"agent:{holder.id}"


def _storable(name: str) -> str:
    """A file's name need not be UTF-8."""
    return name.encode(errors="replace").decode()
