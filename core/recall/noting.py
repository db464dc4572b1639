"""Writing the owner's numbers, paths, settings and decisions down before the agent answers."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import partial
from itertools import groupby

from core.judge import clauses, cues
from core.judge.clauses import Clause, Role
from core.judge.patterns import SUPPOSING, either
from core.memory import working
from core.memory.journal import Operation
from core.memory.state import open_state
from core.openclaw.installation import Agent
from core.openclaw.utterances import Utterance
from core.recall.index import known_passwords, with_index
from core.recall.redaction import Redactor
from core.secrets import Secrets
from core.text import one_line
from core.world import World

_LONGEST = 240
_MOST_OF_ONE_MESSAGE = 8
_STATED = (Role.CONTENT, Role.ONE_OFF, Role.REPORT)
_PARTICULAR = either(
    r"\d|[二两三四五六七八九十百千][点号分秒元块万台岁]|(?:^|[^\w/])(?:~|\.{1,2})?/[\w.]|\w/\w+[/.]\w|[a-z]:\\",
    r"\w\.(?:[a-z]{2,5})\b|\w=\S|(?:^| )--[a-z]",
    r"决定|就[用选定按]|定[了为在]|[改换设切调][成为到用]|选[了用]|采用|[开关]启|关闭|关掉|打开|[禁启]用|不用.{1,20}了",
    r"\b(?:decided|(?:go|going|stick|sticking) with|let'?s use|we(?:'ll| will)? use|(?:switch|chang|mov"
    r"|set)\w* .{0,40}\bto"
    r"|(?:en|dis)abled?|turn(?:ed)? (?:on|off)|instead of|^use)\b",
)
# With no word beside it to say what it is, a value helps nobody, and may be the answer to "What is the password?".
_NAMES_IT = re.compile(
    r"(?:(?![就是的了吧啊用好对嗯])[^\x00-\x7f\W]){2}|(?<![\w-])(?!(?:its|the|use|try|yes|okay)\b)[a-z]{3,}(?![\w-])",
    re.I,
)


def note_down(
    world: World, agent: Agent, session_key: str, said: Iterable[Utterance], patience: float, *, late: bool
) -> None:
    """`said` holds the agent's turns too, since a question can make a secret of its answer."""
    redactor = Redactor(with_index(world.home, known_passwords, patience))
    oldest = (world.now - working.LOOK_BACK).timestamp()
    sayings = [
        working.Saying(text, datetime.fromtimestamp(one.seconds, world.zone), agent.id, session_key)
        for one in redactor.conversation(said)
        if one.by_owner and one.seconds >= oldest
        for text in particulars(one.text)
    ]
    if not sayings:
        return
    world.check_workspace(agent)
    plan = partial(
        working.note,
        workspace=agent.workspace,
        sayings=sayings,
        today=world.today,
        lang=world.lang,
        names_agent=len(world.sharers(agent.workspace)) > 1,
        late=late,
    )
    with open_state(world.home, writing=True) as db:
        world.writer(db, Operation("state", world.now, undoable=False), patience).apply(plan)


def particulars(text: str) -> list[str]:
    """The statements of a message that a summary would blur, in the owner's words."""
    found = []
    for run in _statements(clauses.split(text, Secrets())):
        whole = one_line(text[run[0].start : run[-1].end])
        parts = [whole] if len(whole) <= _LONGEST else [one_line(text[one.start : one.end]) for one in run]
        found += [part for part in parts if len(part) <= _LONGEST and _is_particular(part)]
    return found[:_MOST_OF_ONE_MESSAGE]


def _statements(split: list[Clause]) -> Iterator[list[Clause]]:
    for _, sentence in groupby(split, lambda clause: clause.sentence):
        own = list(sentence)
        if not any(SUPPOSING.search(clause.plain) for clause in own):
            yield from (list(run) for stated, run in groupby(own, lambda clause: clause.role in _STATED) if stated)


def _is_particular(text: str) -> bool:
    plain = text.lower()
    stated = _PARTICULAR.search(plain) or cues.kind_of(cues.found_in(plain)) in ("decision", "correction")
    return bool(stated and (_NAMES_IT.search(text) or "/" in text))
