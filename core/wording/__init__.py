"""Sentences for people, each in Chinese and English."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePath
from string import Formatter
from typing import Any, Literal, cast

from msgspec import Struct

Lang = Literal["zh", "en"]

INSTALLED_DOCS = Path(__file__).parents[2] / "clawdiary-docs"  # where a wheel puts `docs/`

_SHELL_COMMAND = (
    r"clawdiary (?:add-bot|cleanup|connect|confirm|day|demo|doctor|help|init|job|more|pair"
    r"|run|serve|service|status|undo|unpair|writer)(?![a-z])"
    r"|openclaw [a-z]|pip install|sudo |\b[Tt]erminal\b|终端"
)
_SENTENCE_END = r"(?<=[。？\n])|(?<=[.?] )"
_QUOTED = r'[「“"][^「」“”"]+[」”"]'


class _InChat(str):
    """A language that also tells a phrase that its reader is in a chat."""


class _InAgentsChat(_InChat):
    """As `_InChat`, where only a line that begins with `/memory` reaches us."""


def in_chat(lang: Lang, *, needs_prefix: bool = False) -> Lang:
    """Return the language for a reader who has no terminal. What is written into files never takes it."""
    return cast("Lang", _InAgentsChat(lang) if needs_prefix else _InChat(lang))


def _is_chat(lang: str) -> bool:
    return isinstance(lang, _InChat)


class _Counting(Formatter):
    """Adds one format: `{count:line|lines}` gives "1 line" or "2 lines"."""

    def format_field(self, value: Any, format_spec: str) -> Any:
        singular, bar, plural = format_spec.partition("|")
        return f"{value} {singular if value == 1 else plural}" if bar else format(value, format_spec)


_COUNTING = _Counting()


class Phrase(Struct, frozen=True):
    """A template. Call it with its details to get a message whose language is chosen later.

    In a chat, a path is cut to its last folder and name, and a sentence of the template that names a shell command
    gives way to one that says that the server needs attention. Give `chat` where other words serve better.
    Words in 「」, and their English in quotes, are for the reader to type; they get `/memory` where a chat needs it.
    """

    zh: str
    en: str
    chat: "Phrase | None" = None

    def __hash__(self) -> int:
        return hash(self.en)

    def __call__(self, **details: object) -> "Message":
        return Message(self, details)

    def say(self, lang: Lang, /, **details: object) -> str:
        said = {name: _detail(value, lang) for name, value in details.items()}
        template = self.template(lang)
        return _COUNTING.format(template, **said) if "|" in template else template.format_map(said)

    def template(self, lang: Lang) -> str:
        template = self.zh if lang == "zh" else self.en
        if not _is_chat(lang):
            return _with_installed_docs(template) if " docs/" in template else template
        if self.chat:
            return self.chat.template(lang)
        if isinstance(lang, _InAgentsChat) and "「" in self.zh:
            template = re.sub(_QUOTED, _with_prefix, template)
        if not re.search(_SHELL_COMMAND, template):
            return template
        kept = [sentence for sentence in re.split(_SENTENCE_END, template) if not re.search(_SHELL_COMMAND, sentence)]
        return ("" if lang == "zh" else " ").join(["".join(kept).strip(), ON_THE_SERVER.template(lang)]).strip()

    def wordings(self, first: Lang = "zh") -> tuple[str, str]:
        """A file may have been written in either language. For a phrase with no details."""
        return (self.zh, self.en) if first == "zh" else (self.en, self.zh)


ON_THE_SERVER = Phrase("这需要在服务器上处理。", "That needs attention on the server.")


def _with_installed_docs(template: str) -> str:
    """Give a page of the manual its whole path where there is no clone, whose `docs/` the template names."""
    if not INSTALLED_DOCS.is_dir():
        return template
    folder = str(INSTALLED_DOCS).replace("{", "{{").replace("}", "}}")
    return template.replace(" docs/", f" {folder}/")


def _with_prefix(quoted: re.Match[str]) -> str:
    mark, words = quoted[0][0], quoted[0][1:]
    is_to_type = words.startswith("{number}") or not words.startswith(("{", "/"))
    return f"{mark}/memory {words}" if is_to_type else quoted[0]


def _detail(value: object, lang: Lang) -> object:
    if isinstance(value, Message):
        return value.say(lang)
    if _is_chat(lang) and isinstance(value, PurePath) and value.is_absolute():
        return PurePath(value.parent.name, value.name)
    return value


class Message(Struct, frozen=True):
    phrase: Phrase
    details: Mapping[str, object]

    def say(self, lang: Lang) -> str:
        return self.phrase.say(lang, **self.details)


class Problem(Exception):
    """A failure that the owner can act on. Its message names the cause and the next step."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return self.message.say("en")


class UsageProblem(Problem):
    """The command or a setting is wrong, and nothing was tried."""


@contextmanager
def collecting(messages: list[Message]) -> Iterator[None]:
    """Add a problem to the list in place of raising it, so that one failure does not hold up the other work."""
    try:
        yield
    except Problem as problem:
        messages.append(problem.message)
