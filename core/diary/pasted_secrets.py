"""Secrets that the owner pasted into a chat. The diary says where each lies, once, and never what it is."""

from collections.abc import Iterator, Sequence

from core.judge import markers, scope
from core.judge.clauses import Clause, Role
from core.store.exposures import Exposure
from core.text.secrets import Find, Sort, digest_of
from core.text.strings import md5
from core.transcripts.turns import Turn

_MOST_CLAUSES = 30  # a longer message was pasted, and its "remember" is about something else


def exposures_in(turn: Turn, clauses: Sequence[Clause], agent: str, finds: Sequence[Find]) -> Iterator[Exposure]:
    """The passwords and keys in a turn. A number or a guess is told only where the owner asked us to keep it."""
    for find in finds:
        if find.sort in (Sort.PASSWORD, Sort.KEY):
            yield Exposure(digest_of(find.value).hex(), find.sort, agent, turn.session, turn.time)
    if any(_was_to_be_kept(clause, clauses) for clause in clauses if clause.role is Role.SECRET):
        sort = min((find.sort for find in finds), key=list(Sort).index, default=Sort.PASSWORD)
        yield Exposure(md5(f"{agent} {turn.identity}"), sort, agent, turn.session, turn.time, was_to_be_kept=True)


def _was_to_be_kept(secret: Clause, clauses: Sequence[Clause]) -> bool:
    if len(clauses) > _MOST_CLAUSES:
        return False
    is_marked = any("write_down" in clause.marks for clause in clauses)
    return is_marked or bool(markers.WRITE_DOWN.search(secret.plain) or scope.FROM_NOW_ON.search(secret.plain))
