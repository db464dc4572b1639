"""Writing the owner's numbers, paths, settings and decisions down before the agent answers."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import groupby

from core.judge import clauses, cues
from core.judge.clauses import Clause, Role
from core.judge.patterns import SUPPOSING
from core.memory import session_state
from core.openclaw.installation import Agent
from core.search import index
from core.search.redaction import without_forgotten, without_secrets
from core.store.database import open_state, transaction
from core.store.draft import Draft
from core.store.erasure import known_passwords
from core.store.forgotten import forgotten_in
from core.store.journal import Operation
from core.text.patterns import either
from core.text.secrets import Secrets
from core.text.strings import one_line
from core.text.words import folded
from core.transcripts.turns import Utterance
from core.world import World

_LONGEST = 240
_MOST_OF_ONE_MESSAGE = 8
_BARE_ANSWER = 12  # characters
_QUESTION = re.compile(r"(?:^|[。！？!?\n]|\. )([^。！？!?\n]{2,60}[?？])$")
_NOT_AN_ANSWER = re.compile("[?？吗]")
_STATED = (Role.CONTENT, Role.ONE_OFF, Role.REPORT)
_PARTICULAR = either(
    r"\d|[二两三四五六七八九十][点号元块台岁]|[一二两三四五六七八九十][百千万](?![别不要记])|~/|(?:^|[^\w/])\.{0,2}/[\w.]",
    r"\w/\w+[/.]\w|[a-z]:\\",
    r"\w\.(?:[a-z]{2,5})\b|\w=\S|(?:^| )--[a-z]",
    r"决定|就[用选定按]|定[了为在]|[改换设切调][成为到用]|选[了用]|采用|开启|关闭|[禁启]用|不用.{1,20}了",
    r"\b(?:decided|(?:go|going|stick|sticking) with|let'?s use|we(?:'ll| will)? use"
    r"|(?:switch|chang|mov|set)\w* .{0,40}\bto|(?:en|dis)abled?|turn(?:ed)? (?:on|off)|instead of|^use)\b",
)
# With no word beside it to say what it is, a value helps nobody, and may be the answer to "What is the password?".
_NAMES_IT = re.compile(
    r"(?:(?![就是的了吧啊用好对嗯])[^\x00-\x7f\W]){2}|(?<![\w-])(?!(?:its|the|use|try|yes|okay)\b)[a-z]{3,}(?![\w-])",
    re.I,
)


def note_down(
    world: World, agent: Agent, session_key: str, said: Sequence[Utterance], patience: float, *, late: bool
) -> None:
    """Add the owner's particulars to the working state. The agent's questions in `said` can make an answer secret."""
    with open_state(world.home, writing=False) as state:
        known, forgotten = known_passwords(state), forgotten_in(Draft(state, world.guard), agent.workspace)

    def redacted(db: sqlite3.Connection) -> list[Utterance]:
        secrets = Secrets(known | index.known_passwords(db))
        clean = list(without_forgotten(without_secrets(said, secrets), "", forgotten))
        if passwords := secrets.new_passwords():  # the next message may repeat one without its label
            with transaction(db):
                index.add_passwords(db, passwords)
        return clean

    clean = index.with_index(world.home, redacted, patience)
    oldest = (world.now - session_state.LOOK_BACK).timestamp()
    sayings = [
        session_state.Saying(text, datetime.fromtimestamp(message.seconds, world.zone), agent.id, session_key)
        for before, message in zip([None, *clean], clean, strict=False)
        if message.by_owner and message.seconds >= oldest
        for text in particulars(message.text, before.text if before and not before.by_owner else "")
    ]
    if not sayings:
        return
    world.check_workspace(agent)
    plan = partial(
        session_state.note, memory=world.memory_of(agent.workspace), sayings=sayings, today=world.today, late=late
    )
    with open_state(world.home, writing=True) as db:
        world.writer(db, Operation("state", world.now, undoable=False), patience).apply(plan)


def particulars(text: str, before: str = "") -> list[str]:
    """Return the statements that a summary would blur, in the owner's words. A bare answer brings its question."""
    asked = _QUESTION.search(before[-200:].strip()) if len(text) <= _BARE_ANSWER else None
    if asked and _PARTICULAR.search(folded(text)) and not _NOT_AN_ANSWER.search(folded(text)):
        return [f"({asked[1].strip()}) {one_line(text)}"]
    statements = []
    for run in _statements(clauses.split(text, Secrets())):
        whole = one_line(text[run[0].start : run[-1].end])
        parts = [whole] if len(whole) <= _LONGEST else [one_line(text[clause.start : clause.end]) for clause in run]
        statements += [part for part in parts if len(part) <= _LONGEST and _is_particular(part)]
    return statements[:_MOST_OF_ONE_MESSAGE]


def _statements(split: list[Clause]) -> Iterator[list[Clause]]:
    for _, group in groupby(split, lambda clause: clause.sentence):
        sentence = list(group)
        if not any(SUPPOSING.search(clause.plain) for clause in sentence):
            runs = groupby(sentence, lambda clause: clause.role in _STATED)
            yield from (list(run) for stated, run in runs if stated)


def _is_particular(text: str) -> bool:
    plain = folded(text)
    stated = _PARTICULAR.search(plain) or cues.kind_of(cues.found_in(plain)) in ("decision", "correction")
    return bool(stated and (_NAMES_IT.search(text) or "/" in text))
