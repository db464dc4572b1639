"""Bringing the index up to date. It happens before every search, and reads only what has changed.

Mostly nothing has, so the modules that read are imported where they are used.
"""

import math
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, field, structs

from core.openclaw.installation import Agent
from core.openclaw.stamps import stamp_of, stamps_of_stores
from core.search import index
from core.search.files import is_chat_dump, markdown_files, origin_of
from core.search.index import Document, Origin, Row
from core.search.passages import Passage
from core.search.scope import Holder, Scope
from core.store.database import open_state, transaction
from core.store.draft import Draft, MemoryFile
from core.store.forgotten import Forgotten, forgotten_in
from core.text.secrets import ANNOUNCEMENT_LASTS, Secrets, announces, digest_of, likely_values
from core.text.secrets.values import Values
from core.text.strings import decode, md5
from core.wording import Message, Problem, collecting
from core.world import World

if TYPE_CHECKING:
    from core.openclaw.sources import Source
    from core.transcripts.turns import Utterance


_BATCH_SECONDS = 0.5  # of reading, between two writes; others can use the index meanwhile
# Finding tasks doubles the time of reading. What a search leaves is marked in its stamp, and is read again at night.
_TASKS_IN_A_SEARCH = 1500  # exchanges
_WITHOUT_TASKS = "-"

_Listing = Iterable[tuple[Document, Callable[[Secrets], Iterable[Passage]]]]  # each with the way to read it


class Indexer(Struct):
    db: sqlite3.Connection
    state: sqlite3.Connection
    world: World
    on_step: Callable[[str], None] = lambda place: None
    problems: list[Message] = field(default_factory=list)  # what could not be read
    task_room: float = _TASKS_IN_A_SEARCH  # how many more exchanges may be sorted into tasks
    _ends: "list[tuple[Utterance, Utterance]]" = field(default_factory=list)  # the owner's, in each new transcript

    def refresh(self, holders: Iterable[Holder]) -> Scope:
        corpora = {}
        for holder in dict.fromkeys(holders):
            name, query = _name(holder), "SELECT id, stamp FROM corpora WHERE name = ?"
            while not (row := self.db.execute(query, (name,)).fetchone()):
                self.db.execute("INSERT OR IGNORE INTO corpora (name) VALUES (?)", (name,))
            corpus, old_stamp = row
            corpora[corpus] = holder
            with collecting(self.problems):
                stamp, listing = self._files(holder) if isinstance(holder, Path) else self._transcripts(holder)
                if not self._is_current(old_stamp, stamp):
                    self.update(corpus, stamp, listing)
        return Scope(self.db, corpora)

    def _is_current(self, stored: str | None, stamp: str) -> bool:
        return stored == stamp or (stored == stamp + _WITHOUT_TASKS and self.task_room < math.inf)

    def _files(self, workspace: Path) -> tuple[str, _Listing]:
        files = [(name, stamp_of(status), status) for name, status in markdown_files(workspace, self.world.workspaces)]

        def listing() -> _Listing:
            for name, stamp, status in files:
                day = self.world.day_of(status.st_mtime).toordinal() if status else 0
                document = Document(name, stamp, origin_of(name), day=day)
                yield document, partial(self._read_file, MemoryFile(workspace, name), document.origin)

        return md5("".join(name + stamp for name, stamp, _ in files)), listing()

    def _read_file(self, file: MemoryFile, origin: Origin, secrets: Secrets) -> Iterable[Passage]:
        from core.search.markdown import markdown_passages

        text = decode(file.read() or b"")
        if is_chat_dump(text):
            return []
        long_term = origin is Origin.LONG_TERM
        return markdown_passages(text, file.relative, secrets, long_term=long_term, lang=self.world.lang)

    def _transcripts(self, agent: Agent) -> tuple[str, _Listing]:
        world = self.world
        forgotten = forgotten_in(Draft(self.state, world.guard), agent.workspace)
        settings = md5(f"{world.zone} {world.lang} {world.installation.owners.stamp} {forgotten}")

        def listing() -> _Listing:
            from core.openclaw.stores import sources_of

            for source in sources_of(world.installation, agent, read_deleted=world.read_deleted):
                stamp = md5(f"{source.stamp or stamp_of(None)} {source.session} {settings}")
                document = Document(_storable(source.place), stamp, Origin.CONVERSATION, _storable(source.session.id))
                yield document, partial(self._read_transcript, source, forgotten)

        return md5(f"{settings} {world.read_deleted} {''.join(stamps_of_stores(world.installation, agent))}"), listing()

    def _read_transcript(self, source: "Source", forgotten: list[Forgotten], secrets: Secrets) -> Iterable[Passage]:
        from core.openclaw.utterances import read_utterances
        from core.search.exchanges import conversation_passages, exchanges_in, tasks_in
        from core.search.redaction import without_forgotten, without_secrets

        said = read_utterances(source, self.world.installation.owners)
        if owners := [utterance for utterance in said if utterance.by_owner]:
            self._ends.append((owners[0], owners[-1]))
        kept = without_secrets(without_forgotten(said, source.session.id, forgotten), secrets)
        exchanges = exchanges_in(kept)
        self.task_room -= len(exchanges)
        tasks = tasks_in(exchanges, self.world.zone, self.world.lang) if self.task_room >= 0 else ()
        return conversation_passages(exchanges, tasks, self.world.zone)

    def update(self, corpus: int, stamp: str, listing: _Listing) -> None:
        """Read the documents that have changed, and drop those that are no longer listed."""
        from core.store.erasure import known_passwords

        stored = index.documents_in(self.db, corpus)
        stamps = {document.place: document.stamp for document in stored.values()}
        passwords = index.known_passwords(self.db) | known_passwords(self.state)
        sessions, batch, learnt, due = {""}, [], [], time.monotonic() + _BATCH_SECONDS
        for document, read in listing:
            sessions.add(document.session)
            if self._is_current(stamps.pop(document.place, None), document.stamp):
                continue
            self.on_step(Path(document.place).name)
            secrets = Secrets(passwords)
            try:
                rows = list(index.as_rows(read(secrets)))
                mark = _WITHOUT_TASKS if document.origin is Origin.CONVERSATION and self.task_room < 0 else ""
                batch.append((structs.replace(document, stamp=document.stamp + mark), rows))
            except Problem as problem:
                self.problems.append(problem.message)
                batch.append((structs.replace(document, stamp=""), []))
                stamp = ""  # so that it is tried, and named, each time
            new_passwords = secrets.new_passwords()
            learnt += new_passwords
            passwords.update(map(digest_of, new_passwords))
            if time.monotonic() > due:
                with transaction(self.db):
                    self._write(corpus, batch, learnt)
                batch, learnt, due = [], [], time.monotonic() + _BATCH_SECONDS
        gone = [key for key, document in stored.items() if document.place in stamps]
        with transaction(self.db):
            for key in gone:
                index.drop(self.db, key)
            self._write(corpus, batch, [*learnt, *self._announced(corpus)])
            if any(stored[key].session not in sessions for key in gone):
                index.scrub(self.db)
            documents = index.documents_in(self.db, corpus).values()
            if any(document.stamp.endswith(_WITHOUT_TASKS) for document in documents):
                stamp += _WITHOUT_TASKS
            self.db.execute("UPDATE corpora SET stamp = ? WHERE id = ?", (stamp, corpus))

    def _announced(self, corpus: int) -> Iterator[str]:
        """Yield the passwords that were announced at the end of one conversation, and given at the start of another."""
        ends, self._ends = self._ends, []
        announced = [(corpus, last.seconds) for _, last in ends if announces(last.text)]
        self.db.executemany("INSERT OR IGNORE INTO announcements VALUES (?, ?)", announced)
        query = "SELECT 1 FROM announcements WHERE corpus = ?1 AND seconds < ?2 AND seconds >= ?2 - ?3"
        for first, _ in ends:
            if self.db.execute(query, (corpus, first.seconds, ANNOUNCEMENT_LASTS)).fetchone():
                yield from (find.value for find in likely_values(first.text))

    def _write(self, corpus: int, batch: list[tuple[Document, list[Row]]], passwords: list[str]) -> None:
        known = Values(passwords)
        for document, rows in batch:
            index.put(self.db, corpus, document, list(index.without_passwords(rows, known)))
        index.add_passwords(self.db, passwords)


def catch_up(world: World, on_step: Callable[[str], None]) -> None:
    """Index everything, so that the day's first search has little to do, and drop agents that are gone."""

    def work(db: sqlite3.Connection) -> None:
        holders: list[Holder] = [*world.workspaces, *world.installation.agents]
        with open_state(world.home, writing=False) as state:
            indexer = Indexer(db, state, world, on_step, task_room=math.inf)
            for name, corpus in _corpora(db).items():
                if name not in map(_name, holders):
                    indexer.update(corpus, "", [])
            scope = indexer.refresh(holders)
        if world.embedder:
            from core.search import vectors

            vectors.fill(scope, world.embedder, world.limits.step_seconds, on_step)

    with suppress(Problem, ImportError):  # the next search reports it
        index.with_index(world.home, work, world.limits.step_seconds)


def refresh_and_scrub(state: sqlite3.Connection, world: World, holders: Iterable[Holder]) -> None:
    """Erase from the index the words that were just taken out of memory, without waiting for a search."""

    def work(db: sqlite3.Connection) -> None:
        if indexed := [holder for holder in holders if _name(holder) in _corpora(db)]:
            Indexer(db, state, world).refresh(indexed)
        with transaction(db):
            index.scrub(db)

    if (world.home / "index.db").exists():
        with suppress(Problem):  # the next search reports it
            index.with_index(world.home, work, world.limits.step_seconds)


def _corpora(db: sqlite3.Connection) -> dict[str, int]:
    return dict(db.execute("SELECT name, id FROM corpora"))


def _name(holder: Holder) -> str:
    return _storable(str(holder)) if isinstance(holder, Path) else f"agent:{holder.id}"


def _storable(name: str) -> str:
    """Replace what SQLite would refuse: a file's name need not be UTF-8."""
    return name.encode(errors="replace").decode()
