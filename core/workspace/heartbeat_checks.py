"""`heartbeat-state.json`: when each periodic check was last made, and so which are due."""

import json
import math
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path
from typing import Any

import pyjson5

from core.store.draft import Draft, MemoryFile
from core.text.strings import decode

FILE = "memory/heartbeat-state.json"
TEMPLATE = '{\n  "lastChecks": {}\n}\n'

_USUAL_MINUTES = 240
_MILLISECONDS_FROM = 10**11


@dataclass(frozen=True)
class Check:
    name: str
    last: datetime | None
    minutes: int
    due: bool


@dataclass(frozen=True)
class Checks:
    checks: list[Check]
    set_aside: MemoryFile | None


def look_over(draft: Draft, workspace: Path, now: datetime, done: str = "", minutes: int | None = None) -> Checks:
    """Read the checks, after marking the one that is `done`. A file that cannot be written back whole is set aside."""
    file, aside = MemoryFile(workspace, FILE), None
    text = decode(draft.read(file) or b"").strip().strip("`").removeprefix("json") or "{}"  # perhaps in a fence
    state, is_plain = _read(text)
    if state is None or (done and not is_plain):
        names = (MemoryFile(workspace, f"memory/heartbeat-state.broken-{number}.json") for number in count(1))
        aside = next(name for name in names if draft.read(name) is None)
        draft.write(aside, draft.read(file))
    state = state or {}
    last = state.setdefault("lastChecks", {})
    if done:
        done = next((name for name in last if name.casefold() == done.casefold()), done)
        last[done] = int(now.timestamp())
        if minutes:
            state.setdefault("everyMinutes", {})[done] = minutes
    if done or aside:
        draft.write(file, (json.dumps(state, ensure_ascii=False, indent=2) + "\n").encode(errors="backslashreplace"))
    every = state.get("everyMinutes", {})
    return Checks([_check(name, value, every.get(name), now) for name, value in last.items()], aside)


def _read(text: str) -> tuple[dict[str, Any] | None, bool]:
    """Return the state, and whether it is plain JSON and so holds no comment."""
    for is_plain, loads in (True, json.loads), (False, pyjson5.loads):
        with suppress(ValueError, RecursionError, pyjson5.Json5Exception):
            state = loads(text if is_plain else unicodedata.normalize("NFKC", text).replace("“", '"').replace("”", '"'))
            keys = "lastChecks", "everyMinutes"
            if isinstance(state, dict) and all(isinstance(state.get(key, {}), dict) for key in keys):
                return state, is_plain
    return None, False


def _check(name: str, value: object, every: object, now: datetime) -> Check:
    last, minutes = _time(value, now), _USUAL_MINUTES
    with suppress(ValueError, OverflowError):
        minutes = max(1, min(math.ceil(float(str(every))), 10**6))
    is_recent = last is not None and now - timedelta(minutes=minutes) < last <= now + timedelta(minutes=5)
    return Check(name, last, minutes, not is_recent)


def _time(value: object, now: datetime) -> datetime | None:
    """Agents write seconds, milliseconds and ISO times."""
    with suppress(ValueError, OverflowError, OSError):
        seconds = float(str(value))
        return datetime.fromtimestamp(seconds / 1000 if seconds > _MILLISECONDS_FROM else seconds, now.tzinfo)
    with suppress(ValueError, OverflowError):
        written = datetime.fromisoformat(str(value))
        return written.replace(tzinfo=written.tzinfo or now.tzinfo).astimezone(now.tzinfo)
    return None
