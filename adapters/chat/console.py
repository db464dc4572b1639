"""The terminal: replies on standard output, progress on standard error."""

import io
import json
import select
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, cast

from adapters.chat.reply import Reply
from core.text.patterns import lazy

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 1.0  # a short run shows no progress at all
_PIPE_SECONDS = 2  # a pipe that stays silent so long has no answers
_DEPTH_OF_AN_ITEM = 4  # in the JSON of a run
_as_json = json.JSONEncoder(ensure_ascii=False).encode
_CONTROLS = lazy("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def use_utf8() -> None:
    """Set the standard streams to UTF-8. Cron and service managers often start programs in an ASCII locale."""
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _json_pieces(value: object, depth: int) -> Iterator[str]:
    """A year's items, as one string, would take more memory than the run. `json.dump` is five times as slow as this."""
    if depth and value and isinstance(value, list):
        for place, member in enumerate(value):
            yield ", " if place else "["
            yield from _json_pieces(member, depth - 1)
        yield "]"
    elif depth and value and isinstance(value, dict) and all(isinstance(key, str) for key in value):
        for place, (key, member) in enumerate(value.items()):
            yield f"{', ' if place else '{'}{_as_json(key)}: "
            yield from _json_pieces(member, depth - 1)
        yield "}"
    else:
        yield _as_json(value)


def show(reply: Reply, *, as_json: bool) -> None:
    if not reply.text:  # the command has done its own talking
        return
    if as_json:
        sys.stdout.writelines(_json_pieces(reply.as_json(), _DEPTH_OF_AN_ITEM))
        print(flush=True)
    if "error" in reply.data:
        print(_CONTROLS.sub("", reply.text), file=sys.stderr)
    elif not as_json:
        print(_printed(reply), flush=True)


def _printed(reply: Reply) -> str:
    """A terminal shows no picture, so it gets the path."""
    return _CONTROLS.sub("", f"{reply.text}\n\n📊 {reply.picture}" if reply.picture else reply.text)


def typed_lines(greeting: str) -> Iterator[str]:
    """Yield each typed line that is not blank, until the input ends."""
    prompt = "> " if sys.stdin.isatty() else ""
    print(f"{greeting}\n{prompt}" if prompt else "", end="", file=sys.stderr, flush=True)
    for line in sys.stdin:
        if line.strip():
            yield line.strip()
        print(prompt, end="", file=sys.stderr, flush=True)


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def has_answers() -> bool:
    """Whether questions would be answered: by a person at a terminal, or by input that is piped in."""
    try:
        if sys.stdin.isatty():
            return sys.stdout.isatty()
        is_ready = select.select([sys.stdin], [], [], _PIPE_SECONDS)[0]
        return bool(is_ready and cast(io.BufferedReader, sys.stdin.buffer).peek(1))
    except (AttributeError, OSError, ValueError):  # the input is closed, or is no file
        return False


def tell(text: str) -> None:
    print(f"\n{_CONTROLS.sub('', text)}", flush=True)


def ask(question: str, *, hidden: bool = False) -> str:
    """Return the answer to a question. The end of input counts as Ctrl-C."""
    from getpass import getpass

    question, is_typed = _CONTROLS.sub("", question), sys.stdin.isatty()
    try:
        typed = getpass(question) if hidden and is_typed else input(f"\n{question}")
    except EOFError:
        raise KeyboardInterrupt from None
    if not is_typed:  # nobody's Enter has ended the line
        print()
    return _CONTROLS.sub("", typed).strip()


def answer(reply: Reply, *, as_json: bool) -> None:
    """Print a reply as in a chat, where a refusal is an answer like any other and goes to standard output too."""
    print(json.dumps(reply.as_json()) if as_json else _printed(reply), flush=True)


@contextmanager
def progress() -> Iterator[Callable[[int, int, str], None]]:
    """Yield a function that draws a progress bar. A log or a pipe gets none."""
    due = time.monotonic() + _QUIET_SECONDS
    is_watched = sys.stderr.isatty()
    bar: Progress | None = None

    def update(done: int, total: int, doing: str) -> None:
        nonlocal due, bar
        if not is_watched or time.monotonic() < due:
            return
        due, bar = time.monotonic() + 0.1, bar or _start_bar()
        description = _CONTROLS.sub("", doing)[:50]
        bar.update(bar.task_ids[0], completed=done, total=total, description=description, refresh=True)

    try:
        yield update
    finally:
        if bar:
            bar.stop()


def _start_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (BarColumn(20), MofNCompleteColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False))
    # Without its refresh thread, so that workers can still be forked.
    bar = Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
    bar.add_task("")
    bar.start()
    return bar
