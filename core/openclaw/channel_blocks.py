"""The blocks of other people's text that known channel plugins put inside the owner's message."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

from core.text.patterns import lazy


class Content(Enum):
    QUOTE = auto()  # the message that the owner replies to, and may point at
    HISTORY = auto()  # what a group said before
    CARRIED = auto()  # a forward or an attachment, which the owner may point at too
    OTHER = auto()  # a plugin's orders, recalled memory


class Block(Struct, frozen=True):
    """A span of a message, with its markers."""

    start: int
    end: int
    content: Content
    text: str  # between the markers


class _Wrapper(NamedTuple):
    content: Content
    marker: re.Pattern[str]  # anywhere, which is far quicker to look for, so long as it opens with plain text
    opens: re.Pattern[str]
    closes: re.Pattern[str]


def _wrapper(content: Content, opening: str, closing: str = "") -> _Wrapper:
    """An opening marker begins a line, or follows a speaker's label. With no closing one, a block runs to the end."""
    patterns = opening, rf"(?:^|(?<=\] )|(?<=: ))(?:{opening})", closing or r"\Z"
    return _Wrapper(content, *(lazy(pattern, re.MULTILINE) for pattern in patterns))


_WRAPPERS = (
    # QQ
    _wrapper(Content.QUOTE, r"\[Quoted message begins\]", r"\[Quoted message ends\]"),
    _wrapper(Content.QUOTE, r"\[Reference message begins\]", r"\[Reference message ends\]"),
    _wrapper(Content.QUOTE, r"\[引用消息开始\]", r"\[引用消息结束\]"),
    _wrapper(Content.HISTORY, r"\[Chat history begins\]", r"\[Chat history ends\]"),
    _wrapper(Content.HISTORY, r"\[Merged messages begins\]", r"\[Merged messages ends\]"),
    _wrapper(
        Content.HISTORY, r"\[(?:上次回复后的聊天消息|以下是合并消息) - 作为上下文\]", r"\[当前消息 - [^\]\n]{1,20}\]"
    ),
    _wrapper(
        Content.HISTORY,
        r"\[(?:Chat messages since your last reply|Merged earlier messages) — CONTEXT ONLY\]",
        r"\[CURRENT MESSAGE — [^\]\n]{1,40}\]",
    ),
    _wrapper(Content.OTHER, r"你正在通过 QQ 与用户对话。", r"以下是用户输入】"),
    # WeChat, WeCom and Yuanbao. The quotes that begin with `>` are found as any such quote is.
    _wrapper(Content.QUOTE, r"\[引用: ", r"\]\n"),
    _wrapper(Content.OTHER, r"\[WeCom agent rules\]", r"\n\n(?=\[Enterprise WeChat )"),
    # DingTalk
    _wrapper(Content.QUOTE, r"\[引用\] (?<=\n\[引用\] )"),
    _wrapper(Content.CARRIED, r"\[(?:聊天记录(?:内容|摘要)|附件内容摘录)\]"),
    # Feishu and Discord
    _wrapper(
        Content.CARRIED,
        r"\[Merged and Forwarded Messages\]|\[Forwarded from |\[Forwarded message(?: from @[^\n]{1,80})?\]",
    ),
    _wrapper(Content.CARRIED, r"<forwarded_messages>", r"</forwarded_messages>"),
    # openclaw-china
    _wrapper(Content.OTHER, r"When creating or updating a cron task, always store a fixed delivery target"),
    # The host
    _wrapper(
        Content.HISTORY,
        r"\[Chat messages since your last reply - for context\]",
        r"\[Current message - respond to this\]",
    ),
    _wrapper(Content.OTHER, r"Conversation context \([^)\n]{0,80}\):", r"^#\w{1,40} .*\n\n"),
    _wrapper(Content.QUOTE, r'\[Replying to: "', r'"\]'),
    _wrapper(Content.QUOTE, r'\[Replying to (?!.*")[^\n]{0,200}\]\n', r"\[/Replying\]"),
    _wrapper(
        Content.OTHER, r"Untrusted context \([^)\n]{0,80}\):\s*<active_memory_plugin>", r"</active_memory_plugin>"
    ),
    _wrapper(
        Content.OTHER,
        r"Untrusted context \((?![^)\n]{0,80}\):\s*<active_memory_plugin>)|Context: ⟦openclaw:ctx⟧"
        r"|Description:$(?<=^Description:)",
    ),
)


def channel_blocks(text: str) -> Iterator[Block]:
    """The blocks, which may overlap. Each runs to its last closing marker, since its text can hold one too."""
    for content, marker, opens, closes in _WRAPPERS:
        if marker.search(text) and (opening := opens.search(text)):
            closings = list(closes.finditer(text, opening.end()))
            inner_end, end = closings[-1].span() if closings else (len(text), len(text))
            yield Block(opening.start(), end, content, text[opening.end() : inner_end].strip())


def without(text: str, blocks: list[Block]) -> str:
    kept, at = [], 0
    for block in sorted(blocks, key=lambda block: block.start):
        kept.append(text[at : block.start])
        at = max(at, block.end)
    return "\n".join([*kept, text[at:]])
