"""Loading openclaw.json (JSON5, with `$include`), and looking into the host's JSON, whose shape is never certain."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from core.text.strings import cause_of, decode
from core.wording import Message, UsageProblem, problems

MAX_BYTES = 2 * 1024 * 1024
MAX_DEPTH = 10


def load_config(path: Path, include_roots: Sequence[Path]) -> dict[str, Any]:
    config = _load(path, [root.resolve() for root in (path.parent, *include_roots)], depth=0)
    if not isinstance(config, dict):
        raise _bad(path, problems.NOT_AN_OBJECT())
    return config


def lookup(config: object, *keys: str) -> Any:
    """The value under these keys, or None where the way there is missing or not an object."""
    for key in keys:
        config = config.get(key) if isinstance(config, dict) else None
    return config


def lookup_text(config: object, *keys: str) -> str:
    value = lookup(config, *keys)
    return value.strip() if isinstance(value, str) else ""


def lookup_list(config: object, *keys: str) -> list[Any]:
    value = lookup(config, *keys)
    return value if isinstance(value, list) else []


def lookup_dict(config: object, *keys: str) -> dict[str, Any]:
    value = lookup(config, *keys)
    return value if isinstance(value, dict) else {}


def optional_json(source: Path | str) -> Any:
    """The JSON in a file or a string, or None where it cannot be read."""
    try:
        return msgspec.json.decode(source.read_bytes() if isinstance(source, Path) else source)
    except (OSError, ValueError, TypeError, RecursionError, msgspec.DecodeError):
        return None


def whole_number(value: object) -> int | None:
    """Read an integer, which JavaScript may have written as a float, or a person in quotes."""
    if isinstance(value, int):
        return value
    match = re.fullmatch(r"(-?\d{1,12})(?:\.0+)?", str(value).strip()) if isinstance(value, float | str) else None
    return int(match[1]) if match else None


def channel_accounts(config: object) -> Iterator[tuple[str, object]]:
    """Each chat channel's name with its settings, and again with those of each of its accounts."""
    for name, channel in lookup_dict(config, "channels").items():
        for account in channel, *lookup_dict(channel, "accounts").values():
            yield name, account


def agent_entries(config: object) -> list[tuple[str, dict[str, Any]]]:
    """Each agent's id, as it was typed, with its settings."""
    listed = [(lookup_text(entry, "id"), entry) for entry in lookup_list(config, "agents", "list")]
    pairs = lookup_dict(config, "agents", "entries").items() or listed
    return [(name, entry) for name, entry in pairs if isinstance(entry, dict)]


def _load(path: Path, roots: list[Path], depth: int) -> Any:
    import pyjson5  # workers use only the look-ups above

    if depth > MAX_DEPTH:
        raise _bad(path, problems.INCLUDE_TOO_DEEP())
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise _bad(path, cause_of(error)) from error
    if len(data) > MAX_BYTES:
        raise _bad(path, problems.CONFIG_TOO_LARGE())
    text = decode(data)
    try:
        value = pyjson5.decode(text, maxdepth=100) if text.strip() else {}
    except pyjson5.Json5Exception as error:
        # The parser's own message quotes the file, which holds credentials.
        near = re.search(r"near (\d+)", str(error.message))
        line = text.count("\n", 0, int(near[1]) if near else len(text)) + 1
        raise _bad(path, problems.NOT_JSON5(line=line)) from None
    return _expand(value, path, roots, depth)


def _expand(value: Any, path: Path, roots: list[Path], depth: int) -> Any:
    if isinstance(value, list):
        return [_expand(member, path, roots, depth) for member in value]
    if not isinstance(value, dict):
        return value
    siblings = {key: _expand(member, path, roots, depth) for key, member in value.items() if key != "$include"}
    if "$include" not in value:
        return siblings
    names = value["$include"] if isinstance(value["$include"], list) else [value["$include"]]
    merged: Any = {}
    for name in names:
        if not isinstance(name, str) or "\0" in name:
            raise _bad(path, problems.INCLUDE_SHAPE())
        target = path.parent / name
        if not any(target.resolve().is_relative_to(root) for root in roots):
            raise _bad(path, problems.INCLUDE_OUTSIDE(target=target))
        merged = _merge(merged, _load(target, roots, depth + 1))
    return _merge(merged, siblings) if siblings else merged


def _merge(base: Any, over: Any) -> Any:
    """As the host merges: objects by key, lists end to end, and otherwise the later value."""
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: _merge(base.get(key), value) for key, value in over.items()}
    if isinstance(base, list) and isinstance(over, list):
        return base + over
    return over


def _bad(path: Path, cause: Message | str) -> UsageProblem:
    return UsageProblem(problems.BAD_CONFIG(path=path, cause=cause))
