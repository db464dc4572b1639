"""Peeling what the host, its channels and its plugins wrap around a message."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

import msgspec
from msgspec import Struct

from core.openclaw.channel_blocks import Block, Content, channel_blocks, without
from core.openclaw.config import lookup_text
from core.openclaw.marked_blocks import marked_blocks
from core.text.patterns import lazy
from core.text.strings import visible
from core.transcripts.turns import NOBODY

_HEADING = r"^(?P<title>[A-Z][\w ,-]{2,60}?)(?: \(untrusted[^)\n]{0,40}\):|: ⟦openclaw:ctx⟧)[ \t]*\n"
_ENVELOPE = lazy(_HEADING + r"```(?:json)?\n(?P<json>(?:(?!```).*\n)*+)```[ \t]*$", re.MULTILINE)
_QUEUE = lazy(r"^\[Queued messages while agent was busy\]", re.MULTILINE)
_QUEUE_ITEM = lazy(r"^---\n{1,3}Queued #\d+(?: \(from (.{1,80})\))?[ \t]*\n?", re.MULTILINE)
_TIME = r"\[(?:[A-Z][a-z]{2} )?\d{4}-\d\d-\d\d[ T]\d\d:\d\d[^\]\n]{0,30}\]"
# Older releases store a plugin's untagged context in front of whatever the host or the channel wrote first.
_HOSTS_OWN_START = lazy(
    r"\n\n(?=\[[A-Z][a-z]{2} \d{4}-\d\d-\d\d \d\d:\d\d [^\]\n]{1,20}\] |\[QQBot\] to=|\[message_id: [^\]\n]{1,200}\]\n."
    r"|\[cron:|\[Subagent Context\]|\[OpenClaw |\[Inter-session"
    r"|Read HEARTBEAT\.md|A new session was started|Pre-compaction)"
)
_RECALL_END = lazy(r"user ?原始 ?query ?[:：]", re.IGNORECASE)
_INTERNAL = ("<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>", "<<<END_OPENCLAW_INTERNAL_CONTEXT>>>")
_INJECTED_TAG = lazy(
    r"<((?=file name=|[\w-]{0,40}(?:memor|recall|context|clawdiary|plugin|reminder))[\w-]{1,60})(?: [^<>\n]{0,200})?>",
    re.IGNORECASE,
)
_SCHEDULERS_CLOCK = lazy(r"\nCurrent time: [^\n]{0,80}\d:\d\d[^\n]{0,120}(?:\nReference UTC: .{0,60})?\s*\Z")
_SPOKEN = lazy(r'\[Audio transcript[^\]\n]{0,60}\]: ("(?:[^"\\]|\\.)*+")')

# Each of these can stand in front of the words, in any order and any number.
_FRONT = lazy(
    r"\s*+(?:"
    + "|".join(
        (
            rf"System(?: \(untrusted\))?: \[.*\n?(?:(?!{_TIME}|\[message_id).+\n?)*+",
            rf"(?P<time>{_TIME})",
            r"\[(?P<channel>Telegram|Discord|Slack|WhatsApp|Signal|iMessage|Feishu|DingTalk|Enterprise WeChat|qqbot) "
            r"(?P<about>[^\]\n]{1,200}\d\d:\d\d[^\]\n]{0,20})\]",
            r"\[QQBot\] to=qqbot:(?P<qq_kind>\w+):(?P<qq_id>\S+).*",
            r"- (?:Images|Voice|ASR):.*",
            r"(?P<member>\[[^\n]{1,64}? \([0-9A-F]{8,40}\)\])(?=\s)",
            r"\[Current message\]|Current message:\n|#\d{1,20}: ",
            r"\[(?:Voice message(?: \([\d.]{1,6}s\))?|Voice \d|语音消息(?:转写)?)\]|\[用户发送了一条语音\]\s*+转写: ",
            r"\[message_id: ?[^\]\n]{1,200}\](?:\s*+(?P<speaker>[^\n:：\[]{1,64}):(?: |$))?",
            r"(?P<open_id>ou_\w{1,64}): ",
            r"\[media attached[^\n]*|\[(?:Image|Video|Audio)[ \d/]{0,6}\]\n|(?:User text|Transcript):\n",
            r"To send an image back.*",
            r'\{\s*"(?:file|image)_key"[^{}]*\}|<media:\w+>(?: \([^)\n]*\))?',
            r"Note: The previous agent run was aborted.*",
            r"@[\w.-]{1,40}[ \u2005]|<@[!&]?\w{1,40}>|<at [^<>]{1,100}>[^<>]{0,60}</at>",
        )
    )
    + ")"
)
_ANYWHERE = lazy(
    r"^\[Bootstrap truncation warning\]\n?(?:.+\n?)*+"
    r"|^\[(?:message_id|from|media attached|media_path|media_type)[: ].*|^Current time: .*| \(@(?:you|你)\)$"
    r"|(?:^|(?<= ))\[System: [\s\S]*",
    re.MULTILINE,
)
# Every wrapper above holds one of these.
_MAY_BE_WRAPPED = lazy(
    r"[\n\[<{@:(【⟦〔〖［「（>＞]|(?i:query)|EXTERNAL_|To send an image|When creating or|你正在通过"
    r"|^\s*+(?:[^\w\s]|_|语音)"
)
_GROUP_NOTICE = lazy(r"^System: \[.{0,200}? message in group ", re.MULTILINE)

_REPLY_SIGNS = ("<think", "final>", "[[", "MEDIA:", "NO_REPLY", "_OK", "_SKIP")  # each of the marks below holds one
_UP_TO_LAST_THOUGHT = lazy(r"(?:[\s\S]*</think(?:ing)?>)?")
_THOUGHT = lazy(r"<think(?:ing)?>[\s\S]*?</think(?:ing)?>")
_REPLY_MARKS = lazy(
    r"<think(?:ing)?>[\s\S]*?(?=<final>|\Z)|</?final>"
    r"|\[\[ ?(?:reply_to[^\]\n]{0,80}|audio_as_voice ?)\]\]|^MEDIA:.*"
    r"|\b(?:NO_REPLY|HEARTBEAT_OK|ANNOUNCE_SKIP|REPLY_SKIP)\b",
    re.MULTILINE,
)


class Peeled(Struct):
    """One message's own words, and what its wrappers said about it."""

    text: str = ""
    lead: str = ""  # what stood before the envelope; it may show that a machine wrote the whole
    opening: str = ""  # with any marker that we do not know, which may show the same
    senders: list[str] = []  # every id claimed, since a sender can type an envelope too
    name: str = ""  # as a queue gives it
    nickname: str = ""
    channel: str = ""
    group: bool = False
    wrapped: bool = False  # a channel or client vouched for it
    stamped: bool = False
    forwarded: bool = False
    anonymous: bool = False  # the first wrapper named a group and no sender, so a later envelope was typed
    external: bool = False  # it holds an e-mail or a webhook's text
    scheduled: bool = False  # it ends with the time, as the host's heartbeat and cron prompts do
    quote: str = ""  # the message that it replies to, or else what it forwards or attaches
    foreign: str = ""  # all that stood in it and is not the sender's own: quotes, forwards, recalled memory


def peel(raw: str) -> list[Peeled]:
    """Take the wrappers off. A queue gives one result for each of its messages."""
    text = visible(raw)
    if not _MAY_BE_WRAPPED.search(text):
        return [Peeled(text.strip(), opening=text.strip())]
    queue = _QUEUE.search(text) if "[Queued" in text else None
    parts = _QUEUE_ITEM.split(text[queue.end() :]) if queue else []
    if not queue or len(parts) < 3:
        return [_peel_one(text, Peeled())]
    outer = _peel_one(text[: queue.start()], Peeled())
    messages = []
    for name, part in zip(parts[1::2], parts[2::2], strict=True):
        inherited = Peeled(senders=list(outer.senders), name=name or "", group=outer.group, wrapped=outer.wrapped)
        messages.append(_peel_one(part, inherited))
        messages[-1].lead = outer.lead or outer.opening or messages[-1].lead
    return messages


def peel_reply(raw: str) -> str:
    """An assistant's visible words, without leaked thinking, delivery tags or silence tokens."""
    text = visible(raw)
    if has_recall(text):
        text, _ = _without_injections(text)
    # Only where an end is sure to be found, or each start would be followed through the whole text.
    if "</think" in text and (closed := _UP_TO_LAST_THOUGHT.match(text)):
        text = _THOUGHT.sub("", closed[0]) + text[closed.end() :]
    return (_REPLY_MARKS.sub("", text) if any(map(text.__contains__, _REPLY_SIGNS)) else text).strip()


def has_recall(reply: str) -> bool:
    """Whether the agent repeated a block of memory that a plugin had put in its prompt."""
    return "<" in reply and any(
        f"</{tag[1]}>" in reply or reply[tag.end() :].startswith("\n")
        for tag in islice(_INJECTED_TAG.finditer(reply), 20)
    )


def _peel_one(text: str, peeled: Peeled) -> Peeled:
    # Senders are collected before anything is cut, so that no typed marker can cut a guest's real envelope away.
    _strip_front(text, peeled)
    starts_plainly = not peeled.stamped and not peeled.channel
    for envelope in _envelopes(text):
        _note_envelope(envelope["title"], envelope["json"], peeled)
    peeled.group |= " in group " in text and bool(_GROUP_NOTICE.search(text))
    peeled.scheduled = "Current time: " in text and bool(_SCHEDULERS_CLOCK.search(text))

    # Other people's text goes first, since it can hold any marker from which the owner's words would be counted.
    text = _without_envelopes(text, "Envelope: ⟦openclaw:ctx⟧\n```\n```")
    text, injected = _without_injections(_take_out(text, list(channel_blocks(text)), peeled))
    start = max((match.end() for match in (*_envelopes(text), *_RECALL_END.finditer(text))), default=0)
    if not start and starts_plainly and (gap := _HOSTS_OWN_START.search(text)):
        start = gap.end()
    lead = _strip_front(_without_envelopes(text[:start], ""), Peeled())
    peeled.lead = lead[:200]
    peeled.foreign += injected + lead
    text = _SPOKEN.sub(_as_spoken, _ANYWHERE.sub("", _strip_front(text[start:], peeled))).strip()
    peeled.opening, peeled.external = text[:300], "EXTERNAL_UNTRUSTED" in text
    peeled.text = _strip_front(_take_out(text, marked_blocks(text), peeled), Peeled()).strip()
    return peeled


def _envelopes(text: str) -> Iterable[re.Match[str]]:
    return _ENVELOPE.finditer(text) if "\n```" in text else ()


def _without_envelopes(text: str, stand_in: str) -> str:
    return _ENVELOPE.sub(stand_in, text) if "\n```" in text else text


def _without_injections(text: str) -> tuple[str, str]:
    """The text without injected blocks, and those blocks. A block that is never closed runs to the end."""
    first, *blocks = text.split(_INTERNAL[0])
    text = first + "".join(block.partition(_INTERNAL[1])[2] for block in blocks)
    kept, injected, at = [], [], 0
    while tag := _INJECTED_TAG.search(text, at):
        kept.append(text[at : tag.start()])
        end = text.find(f"</{tag[1]}>", tag.end())
        at = end + len(tag[1]) + 3 if end >= 0 else len(text)
        injected.append(text[tag.end() : at])
    return "".join([*kept, text[at:]]), "\n".join(injected)


def _take_out(text: str, blocks: list[Block], peeled: Peeled) -> str:
    for block in blocks:
        peeled.group |= block.content is Content.HISTORY
        peeled.foreign += f"{block.text}\n" if block.text else ""
    quotes = (block.text for kind in (Content.QUOTE, Content.CARRIED) for block in blocks if block.content is kind)
    peeled.quote = peeled.quote or next(filter(None, quotes), "")
    return without(text, blocks)


def _as_spoken(match: re.Match[str]) -> str:
    try:
        return msgspec.json.decode(match[1], type=str)
    except msgspec.DecodeError:
        return match[1].strip('"')


def _strip_front(text: str, peeled: Peeled) -> str:
    at = 0
    while match := _FRONT.match(text, at):
        at = match.end()
        peeled.stamped |= bool(match["time"])
        if match["qq_id"]:
            peeled.channel, peeled.wrapped = "qqbot", True
            peeled.group |= match["qq_kind"] != "c2c"
            peeled.anonymous |= peeled.group and not peeled.senders
            peeled.senders += [match["qq_id"]] if match["qq_kind"] == "c2c" else []
        peeled.group |= bool(match["member"])
        if speaker := match["speaker"] or match["open_id"]:
            peeled.channel, peeled.wrapped = "feishu", True
            peeled.senders += [speaker] if speaker.startswith("ou_") else []
        if match["channel"]:
            peeled.channel, peeled.wrapped = match["channel"].lower().replace("enterprise wechat", "wecom"), True
            peeled.group |= bool(re.search(r"id:-|group|^Group |Guild|#", match["about"]))
            if sender := re.search(r"id:(\w+)", match["about"]):
                peeled.senders.append(sender[1])
    return text[at:].lstrip()


def _note_envelope(title: str, body: str, peeled: Peeled) -> None:
    peeled.wrapped = True
    peeled.forwarded |= title.startswith("Forwarded")
    peeled.group |= title.startswith("Chat history")
    is_about_the_sender = title in ("Conversation info", "Sender")
    try:
        fields = msgspec.json.decode(body, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        peeled.group |= is_about_the_sender  # nobody can say who sent it or where, so it gets a stranger's standing
        return
    if not is_about_the_sender:
        quoted = lookup_text(fields, "body")
        peeled.foreign += f"{quoted}\n" if quoted else ""
        peeled.quote = peeled.quote or (quoted if title.startswith("Replied") else "")
        return
    if title == "Sender":
        peeled.nickname = peeled.nickname or lookup_text(fields, "name")
    peeled.group |= any(fields.get(key) for key in ("is_group_chat", "group_subject", "group_channel"))
    sender = fields.get("id" if title == "Sender" else "sender_id")
    if peeled.anonymous and (title != "Sender" or peeled.channel):
        sender = NOBODY
    peeled.anonymous |= peeled.group and not sender and not peeled.senders
    if sender:
        peeled.senders.append(str(sender))
