"""Grouping an agent's requests into tasks: cut where the subject changes, then join the parts that share one."""

import math
from collections.abc import Sequence

from msgspec import Struct

from core.diary.tasks import cues, weights
from core.diary.tasks.requests import Request, Terms, closeness, shared, together
from core.text.evidence import Signals, weigh

CUT_ABOVE = -1.25  # a doubtful cut is made, since the parts can be joined again
JOIN_ABOVE = 0.6
_WINDOW = 3  # requests on either side of a cut
_TASKS_COMPARED = 20  # the latest ones
_SAME_SITTING = 3 * 3600  # seconds


class Group(Struct, frozen=True):
    """Some requests in time order, with the terms of them all."""

    requests: Sequence[Request]
    places: Sequence[int]  # among the day's requests
    cut: float  # the score of the cut before the first
    said: Terms
    answered: Terms
    subject: Terms
    worked: Terms
    keys: Terms  # that both sides used


def group(requests: Sequence[Request]) -> list[Group]:
    groups: list[Group] = []
    for part in cut(requests):
        scores = [_join_score(earlier, part) for earlier in groups[-_TASKS_COMPARED:]]
        if scores and max(scores) > JOIN_ABOVE:
            earlier = groups.pop(scores.index(max(scores)) - len(scores))
            part = joined(earlier, part)
        groups.append(part)
    return groups


def joined(earlier: Group, later: Group) -> Group:
    requests, places = [*earlier.requests, *later.requests], [*earlier.places, *later.places]
    return _group([earlier, later], [len(earlier.places), len(later.places)], requests, places, earlier.cut)


def cut(requests: Sequence[Request]) -> list[Group]:
    """Cut the requests into runs on one subject."""
    runs: list[tuple[list[int], float]] = []
    for place in range(len(requests)):
        if not place:
            runs.append(([], 0))
        elif not _only_points_back(requests[place], requests[place - 1]):
            score = weigh(weights.NEW_SUBJECT, cut_signals(requests, place))
            if score > CUT_ABOVE:
                runs.append(([], score))
        runs[-1][0].append(place)
    members = [requests[places[0] : places[-1] + 1] for places, _ in runs]
    return [_group(run, (), run, places, score) for run, (places, score) in zip(members, runs, strict=True)]


def cut_signals(requests: Sequence[Request], place: int) -> Signals:
    """Return the evidence on whether the request at this place opens a new subject."""
    request, previous, text = requests[place], requests[place - 1], requests[place].text
    before, after = requests[max(place - _WINDOW, 0) : place], requests[place : place + _WINDOW]
    around = [late.closeness_to(early) ** 2 for early in before for late in after]
    work_before = together([earlier.worked for earlier in before])
    new_words, new_in_the_reply = set(request.said), set(request.answered)
    for earlier in before:
        new_words, new_in_the_reply = (
            new_words.difference(earlier.subject),
            new_in_the_reply.difference(earlier.subject),
        )
    uses = [request.answered, *(later.subject for later in after[1:])]
    taken_up = set[str]().union(*(new_words & terms.keys() for terms in uses))
    return {
        "always": 1,
        "length": math.log1p(request.words),
        "tiny": request.words <= 2,
        "goes_on": bool(cues.GOES_ON.match(text)),
        "shifts": bool(cues.SHIFTS.search(text[:40])),
        "asks": bool(cues.ASKS.search(text[:80])),
        "points": bool(cues.POINTS.search(text[:60])),
        "pause": _pause(previous, request),
        "other_session": request.turn.session != previous.turn.session,
        "after_a_question": any(mark in previous.answer.reply_end[-80:] for mark in "?？"),
        "after_no_answer": previous.is_unfinished,
        "after_success": bool(cues.SUCCESS.search(previous.answer.reply[:40].lower())),
        "repeats_the_owner": max(closeness(request.said, earlier.said) for earlier in before),
        "repeats_the_agent": closeness(request.said, previous.answered),
        "same_subject": request.closeness_to(previous),
        "same_subject_around": math.sqrt(math.fsum(around) / len(around)),
        "complains": bool(cues.COMPLAINS.search(text[:60])),
        "both_worked": bool(work_before and request.worked),
        "same_work": closeness(work_before, request.worked),
        "new_words_taken_up": math.hypot(*map(request.said.__getitem__, taken_up)),
        "new_words_in_the_reply": math.hypot(*map(request.answered.__getitem__, new_in_the_reply)) ** 2,
    }


def join_signals(earlier: Group, later: Group) -> Signals:
    """Return the evidence on whether a run of requests belongs to an earlier task."""
    return {**_quick_signals(earlier, later), "same_subject": closeness(earlier.subject, later.subject)}


def _join_score(earlier: Group, later: Group) -> float:
    """Weigh the `join_signals`. Subjects are slow to compare, so that is left out where it could not make a join."""
    is_a_return = later.places[0] > earlier.places[-1] + 1
    if is_a_return and not any(len(term) > 1 for term in later.said.keys() & earlier.said.keys()):
        return -math.inf  # an owner who returns to a task uses some word of it again
    score, most = weigh(weights.SAME_TASK, _quick_signals(earlier, later)), weights.SAME_TASK["same_subject"]
    return score + most * closeness(earlier.subject, later.subject) if score + most > JOIN_ABOVE else score


def _quick_signals(earlier: Group, later: Group) -> Signals:
    follows = later.places[0] == earlier.places[-1] + 1
    return {
        "always": 1,
        "repeats_the_owner": closeness(earlier.said, later.said),
        "repeats_the_agent": max(closeness(earlier.said, later.answered), closeness(earlier.answered, later.said)),
        "same_keys": closeness(earlier.keys, later.keys),
        "both_worked": bool(earlier.worked and later.worked),
        "same_work": closeness(earlier.worked, later.worked),
        "follows": follows,
        "cut": later.cut,
        "cut_from_it": later.cut if follows else 0,
        "between": math.log(later.places[0] - earlier.places[-1]),
        "smaller": math.log(min(len(earlier.requests), len(later.requests))),
        "larger": math.log(max(len(earlier.requests), len(later.requests))),
    }


def _only_points_back(request: Request, previous: Request) -> bool:
    """Whether it is a "??", a "2", thanks, "never mind" or a pasted error, in the same sitting."""
    is_a_reaction = request.words <= 4 and bool(cues.THANKS.match(request.text) or cues.GIVES_UP.search(request.text))
    is_bare = is_a_reaction or request.is_an_error or (bool(request.text) and not request.said)
    return is_bare and (request.turn.time - previous.turn.time).total_seconds() < _SAME_SITTING


def _pause(earlier: Request, later: Request) -> float:
    return math.log1p(max(later.turn.time.timestamp() - earlier.turn.time.timestamp(), 0) / 60)


def _group(
    parts: Sequence[Request | Group], sizes: Sequence[int], requests: Sequence[Request], places: list[int], cut: float
) -> Group:
    said, answered = together([part.said for part in parts], sizes), together([part.answered for part in parts], sizes)
    subject, worked = (
        together([part.subject for part in parts], sizes),
        together([part.worked for part in parts], sizes),
    )
    return Group(requests, places, cut, said, answered, subject, worked, shared(said, answered))
