"""A refilling pool of worker processes. A thread cannot be stopped, so each running job has a process of its own."""

import math
import multiprocessing
import os
import shutil
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from msgspec import Struct

from core.options import Limits
from core.wording import Message, Problem, problems

T = TypeVar("T")
OnStep = Callable[[str], bool | None]  # takes the name of a step, and says whether a core is free to help
_Jobs = Mapping[str, Callable[[OnStep], object]]

_GRACE_SECONDS = 5
_STEPS_AT_ONCE = 100
_NAP_SECONDS = 0.01  # waking for each step of each worker costs more than many of the steps
_PRELOADED = ["core.nightly.preload"]


class Stopped(Struct, frozen=True):
    message: Message
    timed_out: bool = False


class _Step(Struct, frozen=True):
    name: str


class _Worker(Struct):
    name: str
    process: BaseProcess
    started: float
    stepped: float
    step: Message | str
    may_share: bool = False


def run_pool(
    jobs: Mapping[str, Callable[[OnStep], T]], limits: Limits, on_step: Callable[[str, str], None]
) -> Iterator[tuple[str, T | Stopped]]:
    """Each job's result as it comes. Jobs must write nothing, since any of them may be killed."""
    began = time.monotonic()
    waiting = deque(jobs)
    running: dict[Connection, _Worker] = {}

    def deadline(worker: _Worker) -> tuple[float, float, str]:
        return min(
            (began + limits.run_seconds, limits.run_seconds, "CLAWDIARY_RUN_TIMEOUT"),
            (worker.started + limits.agent_seconds, limits.agent_seconds, "CLAWDIARY_AGENT_TIMEOUT"),
            (worker.stepped + limits.step_seconds, limits.step_seconds, "CLAWDIARY_STEP_TIMEOUT"),
        )

    def is_late() -> bool:
        return time.monotonic() >= began + limits.run_seconds

    def assign(pipe: Connection, process: BaseProcess) -> None:
        running[pipe] = _Worker(waiting.popleft(), process, time.monotonic(), time.monotonic(), problems.NOT_STARTED())
        with suppress(OSError):  # it has died, which reading from it reports
            pipe.send(running[pipe].name)

    try:
        while waiting or running:
            while waiting and len(running) < limits.workers:
                if is_late():
                    late = _timed_out(limits.run_seconds, "CLAWDIARY_RUN_TIMEOUT", problems.NOT_STARTED())
                    yield waiting.popleft(), late
                else:
                    assign(*_start(jobs, limits))
            if not waiting and 2 * len(running) <= min(limits.workers, _cores()):
                _offer_help(running)
            soonest = min((deadline(worker)[0] for worker in running.values()), default=0)
            if not wait(list(running), 0):
                time.sleep(min(_NAP_SECONDS, (time.monotonic() - began) / 20))  # a short run is not held up
                wait(list(running), max(0, soonest - time.monotonic()))
            for pipe, worker in list(running.items()):
                result = _receive(pipe, worker, on_step)
                due, seconds, setting = deadline(worker)
                if result is None and time.monotonic() >= due:
                    result = _timed_out(seconds, setting, worker.step)
                if result is None:
                    continue
                if waiting and not isinstance(result, Stopped) and not is_late():
                    assign(pipe, worker.process)
                else:
                    _stop(pipe, running.pop(pipe))
                yield worker.name, result
    finally:
        for pipe, worker in running.items():
            _stop(pipe, worker)


@contextmanager
def kept_warm() -> Iterator[None]:
    """For a process that will have threads: starts the helper that forks its workers, before anybody is waiting."""
    from multiprocessing import forkserver, util

    forkserver.set_forkserver_preload(_PRELOADED)
    forkserver.ensure_running()
    try:
        yield
    finally:
        shutil.rmtree(util.get_temp_dir(), ignore_errors=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _offer_help(running: Mapping[Connection, _Worker]) -> None:
    """Tell each worker that no job follows its own, so that it may use a second core."""
    for pipe, worker in running.items():
        if not worker.may_share:
            worker.may_share = True
            with suppress(OSError):
                pipe.send(None)


def _start(jobs: _Jobs, limits: Limits) -> tuple[Connection, BaseProcess]:
    # Forking is safe only on Linux and in a process without threads; otherwise a clean helper process does it.
    forking = sys.platform == "linux" and threading.active_count() == 1
    multiprocessing.set_forkserver_preload(_PRELOADED)
    try:
        return _start_by("fork" if forking else "forkserver", jobs, limits)
    except OSError:  # systems sweep their temporary folder, and the helper's socket with it
        return _start_by("spawn", jobs, limits)


def _start_by(method: str, jobs: _Jobs, limits: Limits) -> tuple[Connection, BaseProcess]:
    pipe, other_end = multiprocessing.Pipe()
    context: Any = multiprocessing.get_context(method)
    arguments = (jobs, other_end, pipe if method == "fork" else None, limits.agent_seconds)
    process = context.Process(target=_work, args=arguments, daemon=True)
    with other_end:
        process.start()
    return pipe, process


def _work(jobs: _Jobs, pipe: Connection, inherited: Connection | None, seconds: float) -> None:
    """Does each job whose name it is sent."""
    if inherited:
        inherited.close()  # so that sending fails, rather than waits, once the parent is gone
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, and ends us
    signal.signal(signal.SIGALRM, signal.SIG_DFL)

    def on_step(name: str) -> bool:
        pipe.send(_Step(name))
        return pipe.poll()

    with suppress(EOFError, OSError):
        while (name := pipe.recv()) is not None:
            signal.alarm(math.ceil(seconds) + _GRACE_SECONDS)  # in case the parent is killed while we are stuck
            pipe.send(result_of(partial(jobs[name], on_step)))


def result_of(job: Callable[[], object]) -> object:
    try:
        return job()
    except Problem as problem:
        return Stopped(problem.message)
    except Exception as error:
        # An exception's text can quote a transcript, so only its type and place leave the worker.
        place = traceback.extract_tb(error.__traceback__)[-1]
        return Stopped(problems.WORKER_DIED(cause=f"{type(error).__name__} in {place.name}:{place.lineno}"))


def _receive(pipe: Connection, worker: _Worker, on_step: Callable[[str, str], None]) -> Any:
    """The job's result, or None while it goes on."""
    for _ in range(_STEPS_AT_ONCE):
        if not pipe.poll():
            break
        try:
            sent = pipe.recv()
        except (EOFError, OSError):
            worker.process.join(_GRACE_SECONDS)
            return Stopped(problems.WORKER_DIED(cause=f"exit {worker.process.exitcode}"))
        if not isinstance(sent, _Step):
            return sent
        worker.stepped, worker.step = time.monotonic(), sent.name
        on_step(worker.name, sent.name)
    return None


def _stop(pipe: Connection, worker: _Worker) -> None:
    worker.process.kill()
    worker.process.join(_GRACE_SECONDS)
    pipe.close()


def _timed_out(seconds: float, setting: str, step: Message | str) -> Stopped:
    return Stopped(problems.TIMED_OUT(seconds=seconds, setting=setting, step=step), timed_out=True)
