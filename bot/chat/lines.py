"""A command as people type it in a chat."""

import re
import unicodedata
from difflib import SequenceMatcher

from bot.arguments import FREE_TEXT
from bot.table import BY_NAME, find_command
from bot.wording import usage
from core.text import visible
from core.wording import UsageProblem

MAX_LINE = 4000

_MENTIONS = r"(?:\s*+(?:@[^\s/／]{1,60}|<[@a-z][^<>]{1,120}>))*+\s*+"
_START = re.compile(rf"{_MENTIONS}[/／]\s*+(?P<name>记忆|記憶|[a-zａ-ｚ]++)(?:@\w++)?", re.IGNORECASE | re.ASCII)
_NAMES = ("memory", "记忆", "記憶")
_UNSPACED = re.compile(rf"^\s*+({'|'.join(name for name in BY_NAME if not name.isascii())})[：:，,]?")
_DASHES = re.compile("^(?:[—–]{1,2}|--)(?=[a-z])")  # phones turn two hyphens into a dash


def words_in(line: str) -> list[str] | None:
    """None where the line is not meant for us. Free text comes after `--`, exactly as it was typed."""
    text = visible(line[: MAX_LINE + 1]).replace("\u3000", " ").replace("\u2005", " ").replace("\xa0", " ")
    start = _START.match(text)
    if not start:
        return None
    if (name := _plain(start["name"]).lower()) not in _NAMES:
        if SequenceMatcher(None, name, "memory").ratio() < 0.75:
            return None
        raise UsageProblem(usage.DID_YOU_MEAN(name=f"/{name}", close="/memory"))
    if len(line) > MAX_LINE:
        raise UsageProblem(usage.LINE_TOO_LONG(limit=MAX_LINE))

    rest = _UNSPACED.sub(r"\1 ", text[start.end() :])
    found = list(re.finditer(r"\S+", rest))
    words = [_DASHES.sub("--", _plain(word[0])) for word in found]
    command, at = find_command(words)
    fields = command.arguments.model_fields if command else {}
    if not any(FREE_TEXT in field.metadata for field in fields.values()):
        return words
    while at < len(words) and (words[at] == "--help" or (words[at].startswith("--") and _field(words[at]) in fields)):
        at += 1 if "=" in words[at] or words[at] == "--help" else 2
    return [*words[:at], "--", rest[found[at].start() :].strip()] if at < len(words) else words


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKC", word)


def _field(flag: str) -> str:
    return flag[2:].partition("=")[0].replace("-", "_")
