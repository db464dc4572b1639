"""Sentences for people, each in Chinese and English."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from string import Formatter
from typing import Any, Literal

Lang = Literal["zh", "en"]


class _Counting(Formatter):
    """Adds one format: `{count:line|lines}` gives "1 line" or "2 lines"."""

    def format_field(self, value: Any, format_spec: str) -> Any:
        singular, bar, plural = format_spec.partition("|")
        return f"{value} {singular if value == 1 else plural}" if bar else format(value, format_spec)


_COUNTING = _Counting()


@dataclass(frozen=True)
class Phrase:
    """A template. Call it with its details to get a message whose language is chosen later."""

    zh: str
    en: str

    def __hash__(self) -> int:
        return hash(self.en)

    def __call__(self, **details: object) -> "Message":
        return Message(self, details)

    def say(self, lang: Lang, /, **details: object) -> str:
        said = {name: value.say(lang) if isinstance(value, Message) else value for name, value in details.items()}
        template = self.zh if lang == "zh" else self.en
        return _COUNTING.format(template, **said) if "|" in template else template.format_map(said)

    def wordings(self, first: Lang = "zh") -> tuple[str, str]:
        """A file may have been written in either language. For a phrase with no details."""
        return (self.zh, self.en) if first == "zh" else (self.en, self.zh)


@dataclass(frozen=True)
class Message:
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
