"""A command as people type it in a chat."""

import re
import unicodedata
from difflib import SequenceMatcher

from bot.arguments import FREE_TEXT, POSITIONAL
from bot.table import BY_NAME, find_command
from bot.wording import usage
from core.text.strings import visible
from core.wording import UsageProblem

MAX_LINE = 4000

_MENTION = r"(?:@[^\s/／]{1,60}|<[@a-z][^<>]{1,120}>)"
_START = re.compile(
    rf"(?:\s*+{_MENTION})*+\s*+[/／]\s*+(?P<name>[记記]\S|[a-zａ-ｚＡ-Ｚ]++)(?:@\w++)?", re.I | re.ASCII
)
_NAMES = ("memory", "记忆", "記憶")
_CHINESE_NAMES = "|".join(sorted((name for name in BY_NAME if not name.isascii()), key=len, reverse=True))
# Chinese needs no space after a command, and people put a colon or a comma after any.
_COMMAND = re.compile(rf"^[\s：:，,]*+(?:({_CHINESE_NAMES})了?|([a-z]++)(?=\s*+[：:，,]))\s*+[：:，,]?", re.IGNORECASE)
_WORD = re.compile(r'(?:["“]([^"“”]++)["”]|「([^「」]++)」|(\S++))\s*+')
_DASHES = re.compile("^(?:[—–]{1,2}|--)(?=[a-z])")  # phones turn two hyphens into a dash


def words_in(line: str) -> list[str] | None:
    """Return a command's words, or None if the line is not for us. Free text comes after `--`, exactly as typed."""
    text = _spaced(line)
    start = _START.match(text)
    if not start:
        return None
    if (name := _name(start)) not in _NAMES:
        if name in BY_NAME or (name.isascii() and SequenceMatcher(None, name, "memory").ratio() < 0.75):
            return None
        raise UsageProblem(usage.DID_YOU_MEAN(name=f"/{name}", close="/memory" if name.isascii() else "/记忆"))
    if len(line) > MAX_LINE:
        raise UsageProblem(usage.LINE_TOO_LONG(limit=MAX_LINE))

    rest = _COMMAND.sub(r"\1\2 ", text[start.end() :]).lstrip("：:，, ")
    typed = list(re.finditer(r"\S+", rest))
    words = [_DASHES.sub("--", _plain(word[0])) for word in typed]
    command, at = find_command(words)
    fields = command.arguments.by_name() if command else {}
    if not any(FREE_TEXT in field.metadata for field in fields.values()):
        bare = (word.rstrip("。.!?,~") for word in words if not re.fullmatch(_MENTION, word))
        return [word for word in bare if word]
    leading = sum(POSITIONAL in field.metadata for field in fields.values()) - 1  # one word each, or a quoted phrase
    flags, values, rest = words[:at], list[str](), rest[typed[at].start() :] if at < len(typed) else ""
    while word := _WORD.match(rest):
        flag = _DASHES.sub("--", _plain(word[0].strip()))
        if flag == "--help" or (flag.startswith("--") and _field(flag) in fields):
            is_whole = "=" in flag or flag == "--help" or fields[_field(flag)].annotation is bool
            value = None if is_whole else _WORD.match(rest, word.end())
            flags += [flag, *([_unquoted(value)] if value else [])]
            rest = rest[(value or word).end() :]
        elif len(values) < leading:
            values.append(_unquoted(word) if any(word.groups()[:-1]) else word[0].strip().rstrip("：:，,"))
            rest = rest[word.end() :]
        else:
            break
    if rest.strip():
        values.append(rest.strip().removeprefix("-- "))  # as a tapped command has it
    return [*flags, "--", *values] if values else flags


def after_prefix(line: str) -> str:
    """Return what follows `/memory`, or the whole of a line that does not begin so."""
    start = _START.match(text := _spaced(line))
    if start and _name(start) in _NAMES:
        text = text[start.end() :].lstrip("：:，, ")
    return text.strip()


def _name(start: re.Match[str]) -> str:
    return _plain(start["name"]).lower()


def _spaced(line: str) -> str:
    return visible(line[: MAX_LINE + 1]).replace("\u3000", " ").replace("\u2005", " ").replace("\xa0", " ")


def _unquoted(word: re.Match[str]) -> str:
    """Return a word without its quotes. A quoted phrase or a link is left as it was typed."""
    text = next(filter(None, word.groups()))
    return text if "://" in text or not word[3] else _plain(text)


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKC", word)


def _field(flag: str) -> str:
    return flag[2:].partition("=")[0].replace("-", "_")
