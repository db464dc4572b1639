"""The slash command `/memory`: its tree, and what a use of it stands for."""

from collections.abc import Sequence
from typing import Any

from adapters.chat.platform import NativeCommand
from core.text.strings import shorten
from core.wording import Phrase

ROOT = "memory"
_SUBCOMMAND, _GROUP, _STRING, _BOOLEAN = 1, 2, 3, 5
_ABOUT_LENGTH = 100
# A command that has children takes no words of its own, so plain words need a child too.
_SAY = "say"
_SAY_ABOUT = Phrase("直接说，或按序号回答", "Say it in your own words, or answer by number")
_SAY_EXAMPLE = Phrase("如：昨天干了啥，或：1 3 要", "Such as: what happened yesterday, or: keep 1 3")


def tree(commands: Sequence[NativeCommand]) -> Any:
    """Return the root command. Discord allows it 25 children, and 8000 characters of names and descriptions."""
    words = _in_both_languages(_STRING, "words", "内容", _SAY_EXAMPLE, required=True)
    children = {_SAY: _in_both_languages(_SUBCOMMAND, _SAY, "说", _SAY_ABOUT, options=[words])}
    for command in commands:
        first, *rest = _path(command)
        options = [
            _node(_BOOLEAN if option.switch else _STRING, option.name, option.about, required=option.required)
            for option in sorted(command.options, key=lambda option: not option.required)
        ]
        leaf = _node(_SUBCOMMAND, command.words[-1], command.about, options=options)
        if rest:
            children.setdefault(first, _node(_GROUP, first, first, options=[]))["options"].append(leaf)
        else:
            children[first] = leaf
    return _node(1, ROOT, "clawdiary", name_localizations={"zh-CN": "记忆"}, options=list(children.values()))


def typed(options: list[dict[str, Any]], commands: Sequence[NativeCommand]) -> tuple[str, tuple[str, ...]]:
    """Return the plain words that were said, or else the command as it would be typed in the terminal."""
    path: tuple[str, ...] = ()
    while options and options[0]["type"] in (_SUBCOMMAND, _GROUP):
        path, options = (*path, options[0]["name"]), options[0].get("options") or []
    values = {option["name"]: option.get("value") for option in options}
    if path == (_SAY,):
        text = str(values.get("words") or "").strip()
        return text, () if text else ("help",)
    # An app may still show the menu of an earlier release, in which the command sat in no group.
    command = next((command for command in commands if path in (_path(command), command.words)), None)
    if command is None:
        return "", path or ("help",)
    words, positionals = list(command.words), []
    for option in command.options:
        value = values.get(option.name)
        if value and option.positional:
            positionals.append(str(value))
        elif value:
            words.append(f"--{option.name}" if option.switch else f"--{option.name}={value}")
    return "", (*words, "--", *positionals) if positionals else tuple(words)


def _path(command: NativeCommand) -> tuple[str, ...]:
    return (*command.menu.split(), *command.words)


def _in_both_languages(kind: int, name: str, chinese: str, about: Phrase, **fields: object) -> dict[str, Any]:
    fields |= {"name_localizations": {"zh-CN": chinese}, "description_localizations": {"zh-CN": about.zh}}
    return _node(kind, name, about.en, **fields)


def _node(kind: int, name: str, about: str, **fields: object) -> dict[str, Any]:
    return {"type": kind, "name": name, "description": shorten(about, _ABOUT_LENGTH), **fields}
