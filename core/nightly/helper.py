"""Sharing the rest of a worker's job with a copy of the worker, once a core has nothing else to do."""

import math
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import chain
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Generic, NamedTuple, TypeVar

from core.nightly.pool import OnStep, Stopped, result_of
from core.wording import Problem, problems

T = TypeVar("T")


class Step(NamedTuple, Generic[T]):
    name: str
    do: Callable[[], T]


def do_steps(steps: Iterable[Step[T]], sizes: Sequence[int], worth_sharing: int, on_step: OnStep) -> list[T]:
    """Return the result of each step, in order. A helper takes half of those left, if that half is `worth_sharing`.

    Both go through all the `steps`, so making a step may depend on having made the earlier ones, but not on doing them.
    """
    results: dict[int, T] = {}
    theirs: Set[int] = set()
    helper = None
    numbered = enumerate(steps)
    for place, step in numbered:
        if on_step(step.name) and not helper and sys.platform == "linux":
            half = _lighter_half(sizes, place)
            if sum(sizes[other] for other in half) >= worth_sharing:
                helper = _fork(chain([(place, step)], numbered), half)
                theirs = half if helper else theirs
        if place not in theirs:
            results[place] = step.do()
    if helper:
        results |= _collect(*helper)
    return [results[place] for place in sorted(results)]


def _lighter_half(sizes: Sequence[int], first: int) -> set[int]:
    totals, halves = [0, 0], (set[int](), set[int]())
    for place in sorted(range(first, len(sizes)), key=sizes.__getitem__, reverse=True):
        lighter = totals.index(min(totals))
        totals[lighter] += sizes[place]
        halves[lighter].add(place)
    return halves[totals[1] <= totals[0]]


def _fork(steps: Iterator[tuple[int, Step[T]]], places: Set[int]) -> tuple[int, Connection] | None:
    """Start a helper, unless the system has no room for one. It ends with the worker, or at the worker's alarm."""
    worker, seconds = os.getpid(), math.ceil(signal.getitimer(signal.ITIMER_REAL)[0])
    try:
        pipe, other_end = Pipe(duplex=False)
        helper = os.fork()
    except OSError:
        return None
    if helper:
        other_end.close()
        return helper, pipe
    try:
        signal.alarm(seconds)
        os.closerange(0, other_end.fileno())  # the pool knows that a worker has died by its pipe closing
        os.closerange(other_end.fileno() + 1, os.sysconf("SC_OPEN_MAX"))
        wanted = (pair for pair in steps if pair[0] in places and os.getppid() == worker)
        other_end.send(result_of(lambda: {place: step.do() for place, step in wanted}))
    finally:
        os._exit(0)


def _collect(helper: int, pipe: Connection) -> dict[int, T]:
    try:
        with pipe:
            results: dict[int, T] | Stopped = pipe.recv()
    except (EOFError, OSError):
        code = os.waitstatus_to_exitcode(os.waitpid(helper, 0)[1])
        raise Problem(problems.WORKER_DIED(cause=f"exit {code}")) from None
    os.waitpid(helper, 0)
    if isinstance(results, Stopped):
        raise Problem(results.message)
    return results
