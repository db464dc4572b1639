"""The items of one exchange: the owner's statements, judged by their words and by what the agent made of them."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from core.judge import cues, pointers
from core.judge.circumstances import circumstances_of, of_the_message
from core.judge.clauses import Clause, split
from core.judge.grades import BESIDE, LEANS, NOTE_FROM, grade, points
from core.judge.pointers import Candidate
from core.judge.reaction import Reaction
from core.judge.statements import Statement, statements_in
from core.judge.wishes import calls_in
from core.store.items import Item, Kind, Verdict
from core.text.secrets import Secrets
from core.text.strings import one_line
from core.transcripts.turns import Turn

_MOST_RULES = 6  # in one message


class Weighed(Struct, frozen=True):
    statement: Statement
    text: str
    evidence: frozenset[str]


def judge(turn: Turn, clauses: list[Clause], agent: str, secrets: Secrets) -> Iterator[Item]:
    """Yield the items of the owner's message, then what it points at in the turn before."""
    reaction = Reaction(turn, secrets)

    def as_item(candidate: Candidate) -> Item:
        evidence = tuple(sorted(candidate.evidence))
        source = (agent, turn.session, turn.entry, turn.time, turn.sender)
        saved_in = reaction.saved_in(candidate.text)
        return Item(candidate.text, candidate.kind, grade(evidence), evidence, *source, candidate.pointer, saved_in)

    statements, loose = statements_in(clauses)
    chosen = _best_apart(list(weighed(turn.text, clauses, statements, reaction)))
    items = [as_item(_standing_alone(statement, reaction)) for statement in chosen]
    yield from items
    if any(item.verdict is Verdict.KEEP for item in items):
        return
    if loose and not calls_in(turn.text):
        yield from map(as_item, _pointed_at(loose, clauses, reaction))
    elif all(item.verdict is Verdict.NOTE for item in items) and (
        fix := pointers.confirmed_fix(turn, clauses, secrets)
    ):
        yield as_item(fix._replace(pointer=one_line(turn.text[clauses[0].start : clauses[0].end])))


def weighed(message: str, clauses: list[Clause], statements: list[Statement], reaction: Reaction) -> Iterator[Weighed]:
    """Yield each statement with all of its evidence."""
    if not statements:
        return
    texts = [one_line(message[statement.start : statement.end]) for statement in statements]
    shared = {"statement", *of_the_message(message, clauses)}
    uptakes = list(map(reaction.uptake, texts)) if len(texts) > 1 else [0]
    for statement, text, uptake in zip(statements, texts, uptakes, strict=True):
        evidence = statement.evidence | circumstances_of(statement, clauses) | reaction.signs_for(text) | shared
        if 2 * uptake >= max(uptakes):  # else the agent was reacting to another part of the message
            evidence |= reaction.signs
        else:
            evidence = evidence - {"had_to_repeat"} | {"passed_over"}
        yield Weighed(statement, text, frozenset(evidence))


def _best_apart(candidates: list[Weighed]) -> list[Weighed]:
    """Return those worth a note. Of two that overlap only the better, and the lesser ones count for less."""
    chosen: list[Weighed] = []
    for candidate in sorted(candidates, key=lambda candidate: -points(candidate.evidence)):
        if any(candidate.statement.overlaps(other.statement) for other in chosen):
            continue
        if chosen and not (_is_a_rule_of_its_own(candidate) and len(chosen) < _MOST_RULES):
            candidate = replace(candidate, evidence=candidate.evidence | {BESIDE})
        if points(candidate.evidence) >= (NOTE_FROM if cues.kind_of(candidate.evidence) else 0):
            chosen.append(candidate)
    return sorted(chosen, key=lambda candidate: candidate.statement.start)


def _is_a_rule_of_its_own(candidate: Weighed) -> bool:
    is_on_a_list = candidate.statement.clauses[0].listed and cues.is_firm(candidate.evidence)
    return (
        is_on_a_list
        or cues.is_firm(candidate.evidence - {"write_down", "said_before"})
        or "agent_saved_it" in candidate.evidence
    )


def _standing_alone(weighed: Weighed, reaction: Reaction) -> Candidate:
    """Return the owner's words. Where they lean on the chat, fill in the option meant, or take the agent's words."""
    text, evidence = weighed.text, set(weighed.evidence)
    kind = cues.kind_of(evidence) or (Kind.RULE if evidence & {"directive", "you_should"} else Kind.FACT)
    if "dangling" not in evidence:
        return Candidate(text, kind, evidence)
    turn = reaction.turn
    if spelt_out := pointers.with_option(text, turn, reaction.secrets):
        return Candidate(spelt_out, kind, evidence - {"dangling"})
    if restated := reaction.restatement(f"{text}\n{turn.before_text}\n{turn.before}"):
        return Candidate(restated, kind, evidence - {"dangling"} | {"restated"}, text)
    return Candidate(text, kind, evidence | {LEANS})


def _pointed_at(marker: Clause, clauses: list[Clause], reaction: Reaction) -> Iterator[Candidate]:
    """Yield what "remember that" or "always do it like that" means."""
    turn, secrets = reaction.turn, reaction.secrets
    pointer = one_line(turn.text[marker.start : marker.end])
    if restated := reaction.restatement(f"{turn.text}\n{turn.before_text}\n{turn.before}"):
        yield Candidate(restated, pointers.kind_of_text(restated), {"pointed_at", "restated", *marker.marks}, pointer)
        return
    if not pointers.points_back(marker, clauses):
        return
    meant = pointers.meant_in_quote(turn, secrets) if turn.quote else pointers.meant_in_reply(turn, marker, secrets)
    if meant:
        yield meant._replace(pointer=pointer)
    elif "write_down" in marker.marks and not (turn.quote or turn.before_recalls or turn.before_foreign):
        # The agent only said "OK", so the owner means their own last message.
        earlier = split(turn.before_text, secrets)
        statements = [statement for statement in statements_in(earlier)[0] if statement.is_plain]
        for statement in statements:
            statement.marks.update(marker.marks)
        for candidate in _best_apart(list(weighed(turn.before_text, earlier, statements, reaction))):
            if "dangling" not in candidate.evidence:
                yield _standing_alone(candidate, reaction)
