"""Blocks of plugins that we do not know. Brackets, tags, a rule line or `>` mark them off from the owner's words.

Where the marks leave it open whose a passage is, it is not the owner's: a rule that is missed can be said again, but
one that a stranger plants is obeyed.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import islice

from msgspec import Struct

from core.openclaw.channel_blocks import Block, Content
from core.text.patterns import lazy
from core.text.words import folded, words

_PAIRS = dict(zip("[【⟦〔〖［{<《「『(（", "]】⟧〕〗］}>》」』)）", strict=True))
_LONGEST_LABEL = 120
_A_SENTENCE = 7  # words, or Chinese characters
_REST_IS_EMPTY = lazy(r"[ :：]*+(?![^\n])")
_MOST_MARKS = 50  # what follows so many was pasted

_RULE = r"(?:[-=_*~#━─═—–＝·•+] ?){3,}+"
_BARE_RULE = lazy(rf"{_RULE}")
_STROKES = r"(?:[-=_*~#+/|·•—–＝\u2500-\u25ff★☆※] ?){2,}"
_TITLED_RULE = lazy(rf"{_STROKES}+(?<!^\*\*)(?<!^__)(?<!^~~)(.{{1,120}}?) ?{_STROKES}")
_HEADING = lazy(r"#{1,6} (.{1,60})")
_TAG = lazy(
    r"(?P<left><{1,3}|\[{1,2}|\{{1,2}|[【⟦])(?P<name>[^\W\d][\w:.-]{0,60}+)(?:[= ][^<>\[\]{}\n]{0,300})?"
    r"(?P<right>>{1,3}|\]{1,2}|\}{1,2}|[】⟧])"
)
_FORMATTING = frozenset("b i u s em strong code kbd mark a span sub sup h1 h2 h3 title".split())
_CODE = lazy(r"```[\s\S]*?(?:```|\Z)|`[^`\n]{1,400}`")
_LEADING_SIGN = lazy(r"[ \t]*+(?:[\u2190-\u21ff\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f? ?)?")
_INLINE = lazy(r"[\[【⟦〔〖［]([^\[\]【】\n:：]{1,40})[:：]")
_ITEM = lazy(r"\s|[-•>#\[【│┃]|\d{1,2}[:.]|[^\s:：，,]{1,20}(?: \S{1,20})?(?:: |：)")

# What a label says about the text that goes with it
_QUOTE = lazy(r"引用|引述|回复|原消息|原文|quot|repl(?:y|ied|ying)|\bre\b|referenc|original|parent|thread")
_CARRIED = lazy(
    r"转发|转自|附件|文件|文档|邮件|识别|预览|链接|网页|文章|卡片|摘[要录]|分享|提取|会议|通话"
    r"|forward|\bfwd?\b|attach|file|document|mail|ocr|preview|link|url|page|article|card|embed|unfurl|shared|extract"
    r"|excerpt|meeting|\bcall\b|\bpdf\b"
)
_CONTEXT = lazy(
    r"记录|历史|上下文|消息|系统|插件|来自|公告|通知|置顶|指令|提示|说明|记忆|群|频道|机器人|平台|内容|描述"
    r"|histor|context|message|system|plugin|\bfrom\b|announce|notice|pinned|instruction|memor|recall|group|channel"
    r"|\bbot\b|agent|meta|caption|description|content|earlier|previous|recent|guideline|polic|hint|bridge|gateway|_"
)
_CAPTION = lazy(
    r"(?:转发|引用|附件|原始?消息|聊天记录|(?:begin )?forwarded|quoted|attachment|original message|in reply to)"
    r".{0,40}[:：]"
)
_SPOKEN = lazy(r"语音|转写|听写|口述|voice(?!mail)|audio|transcri|speech|dictat|\b(?:asr|stt)\b")
_VOICE_LABEL = lazy(
    r"(?:语音(?:识别|转写|转文字|消息)(?:结果|内容)?|voice (?:note|message|transcript))[:：] ?"
    r"|[(（](?:语音|voice (?:note|message))[^()（）\n]{0,40}[)）] ?"
)
_OWNER_FOLLOWS = lazy(
    r"^(?:以下[是为])?(?:(?:当前|本[条次轮]|最新|用户|主人|发送者|我)的?){1,3}"
    r"(?:消息|输入|发言|正文|回复|留言|问题|提问|请求|附言|评论|说)|^正文$|^附言$"
    r"|^(?:current|new|latest|user|owner|my|actual)(?:'s)?(?:[ _]user)?$"
    r"|^(?:(?:current|new|latest|user|owner|sender|my|actual)(?:'s)?[ _]){1,3}"
    r"(?:message|input|text|reply|say|turn|quer|question|request|comment|prompt|wrote)"
    r"|^message (?:for you|to answer|from (?:the )?(?:user|owner))"
)
_ANSWERS = lazy(r"回复(?:内容|正文)?|消息(?:内容|正文)?|reply|response|message|text")  # as the label after a quote
_ENDS = lazy(r"^/|结束|以上|完毕|[完止]$|(?<![a-z])(?:ends?|close[ds]?)(?![a-z])")
_POINTS_ON = lazy(r"以下[为是]|如下$|\b(?:below|follows)\W*$")
_BEGINS = lazy(r"开始|(?<![a-z])(?:begins?|starts?)(?![a-z])")
_OWNERS_HEADING = lazy(
    r"(?:我的|my ).{1,24}"
    r"|(?:[新家很]|补充|长期|重要)?(?:重要|注意|提醒|紧急|规[则矩定]|要求|备[忘注]|记住|切记|偏好|习惯|约定|补充|更正|待办)\w{0,2}"
    r"|(?:\w+ )?(?:important|note|rules?|reminder|urgent|fyi|to.?do|preferences?|ps|update|remember)(?: \w+){0,2}\W?"
)
_PLACEHOLDER = lazy(r"图片|照片|视频|动画表情|表情包?|image|photo|video|sticker|gif")
_EMOTICON = lazy(r"\[[^\x00-\x7f]{1,3}\]|\[.?\]")


class _Says(Enum):
    OPENS = auto()
    HOLDS = auto()  # the text is inside its brackets
    ENDS = auto()
    OWNER_FOLLOWS = auto()
    DIVIDES = auto()  # a rule line with no words


class _Mark(Struct, frozen=True):
    start: int
    end: int
    says: _Says
    label: str = ""


def marked_blocks(text: str) -> list[Block]:
    """The blocks in a message. A marker with nobody else's text, as on a voice transcript, is an empty block."""
    for cached in _closings, _has_a_heading_for_the_owner:  # or a message sent twice is compared in full at each line
        cached.cache_clear()
    plain = _CODE.sub(lambda code: "□" * len(code[0]), folded(text))
    blocks = list(_tagged(text, plain))
    for block in blocks:
        plain = plain[: block.start] + "\n" * (block.end - block.start) + plain[block.end :]
    marks = list(islice(_marks(plain), _MOST_MARKS))
    if len(marks) == _MOST_MARKS:
        marks[-1] = _Mark(marks[-1].start, len(text), _Says.HOLDS)
    return [*blocks, *_between(text, plain, marks), *_with_angles(text, plain), *_inline(text, plain)]


def _tagged(text: str, plain: str) -> Iterator[Block]:
    at = 0
    for _ in range(_MOST_MARKS if "/" in plain else 0):
        if not (tag := _TAG.search(plain, at)):
            return
        name, at = tag["name"], tag.end()
        closing = f"{tag['left']}/{name}{tag['right']}"
        if (end := plain.rfind(closing, at)) < 0 or name in _FORMATTING:
            continue
        if _is_the_owners(name) or _OWNERS_HEADING.fullmatch(name):
            yield from (Block(*span, Content.OTHER, "") for span in (tag.span(), (end, end + len(closing))))
        elif len(words(plain[at:end])) > 2:  # with fewer, the owner is showing a format
            yield Block(tag.start(), end + len(closing), _content(name), text[at:end].strip())
            at = end


def _marks(plain: str) -> Iterator[_Mark]:
    covered = 0
    for line in re.finditer(r"[^\n]+", plain):
        if line.start() >= covered and (mark := _mark_at(plain, line)):
            covered = mark.end
            yield mark


def _mark_at(plain: str, line: re.Match[str]) -> _Mark | None:
    if _BARE_RULE.fullmatch(line[0].strip()):
        return _Mark(*line.span(), _Says.DIVIDES)
    if (titled := _TITLED_RULE.fullmatch(line[0].strip())) and "private key" not in titled[1].lower():
        return _labelled(*line.span(), titled[1].strip(" []【】"))
    if heading := _HEADING.fullmatch(line[0]):  # people write these too, but not one that announces themselves
        return _labelled(*line.span(), heading[1]) if _has_a_heading_for_the_owner(plain) else None
    sign = _LEADING_SIGN.match(line[0])
    start = line.start() + (sign.end() if sign else 0)
    if voice := _VOICE_LABEL.match(plain, start):
        return _Mark(line.start(), voice.end(), _Says.OWNER_FOLLOWS)
    if plain[start : start + 1] not in _PAIRS:
        label = re.sub(r"[(（][^()（）]{0,80}[)）]", "", plain[start : line.end()]).strip()
        return _labelled(*line.span(), label) if _is_a_caption(label, has_icon=bool(sign and sign[0].strip())) else None
    end = _closed_at(plain, start)
    inner = plain[start : end or line.end() + 1].strip("".join([*_PAIRS, *_PAIRS.values(), " "]))
    label, *after_colon = re.split("[:：]|\n", inner, maxsplit=1)
    is_foreign = _is_foreign(label[:_LONGEST_LABEL])
    stands_alone = bool(end and _REST_IS_EMPTY.match(plain, end))
    if plain[start] in "《「『(（" and not (is_foreign and (after_colon or _QUOTE.match(label) or "转发" in label)):
        # People write these themselves. WeChat's own quote is 「name：text」 on a line of its own.
        is_quote = plain[start] == "「" and after_colon and stands_alone
        return _Mark(line.start(), end, _Says.HOLDS, "quote") if is_quote else None
    if not end:
        return _Mark(line.start(), len(plain), _Says.HOLDS, label) if is_foreign else None
    points_on = stands_alone and _POINTS_ON.search(inner)
    holds_text = "\n" in inner or (after_colon and _is_text(after_colon[0], label) and not points_on)
    if holds_text and (stands_alone or is_foreign) and not _is_the_owners(label):
        return _Mark(line.start(), end, _Says.HOLDS, label)
    if holds_text and _is_the_owners(label):
        return _Mark(line.start(), plain.index(after_colon[0], start), _Says.OWNER_FOLLOWS)
    end += len(plain[end : end + 3]) - len(plain[end : end + 3].lstrip(":： "))
    if _PLACEHOLDER.fullmatch(inner):
        return _Mark(line.start(), end, _Says.HOLDS)
    if not is_foreign and (not stands_alone or _EMOTICON.fullmatch(line[0].strip())):
        is_marker = _is_the_owners(inner) or inner.startswith("/") or _ENDS.fullmatch(inner)
        return _labelled(line.start(), end, inner) if is_marker else None
    return _labelled(line.start(), end, inner)


@lru_cache(maxsize=1)  # it is asked at each heading
def _has_a_heading_for_the_owner(plain: str) -> bool:
    return any(_OWNER_FOLLOWS.search(heading[1]) for heading in _HEADING.finditer(plain))


def _is_a_caption(label: str, *, has_icon: bool) -> bool:
    """Whether it is a line such as "🔗 Link preview" or "Forwarded message:"."""
    if len(words(label)) > 2 * _A_SENTENCE or re.search("[，。！？,!?]|以后|always", label):
        return False
    return _is_foreign(label) if has_icon else bool(_CAPTION.fullmatch(label))


def _labelled(start: int, end: int, label: str) -> _Mark | None:
    if _OWNERS_HEADING.fullmatch(label) and not _is_foreign(label):
        return None
    if _ENDS.search(label) and not _BEGINS.search(label):
        return _Mark(start, end, _Says.ENDS, label)
    return _Mark(start, end, _Says.OWNER_FOLLOWS if _is_the_owners(label) else _Says.OPENS, label)


def _between(text: str, plain: str, marks: list[_Mark]) -> Iterator[Block]:
    covered = 0
    for place, mark in enumerate(marks):
        if mark.start < covered:
            continue
        follows_words = bool(plain[covered : mark.start].strip())
        start, inner, end = mark.start, (0, 0), mark.end
        if mark.says is _Says.HOLDS:
            held = re.split("[:：]", text[start:end], maxsplit=1)[-1].strip(' \n"“”' + "".join(_PAIRS.values()))
            covered = end
            yield Block(start, end, _content(mark.label), held if mark.label else "")
            continue
        if _closes(mark) or (mark.says is _Says.DIVIDES and _is_introduced(plain[covered : mark.start])):
            start, inner = covered, (covered, mark.start)
        elif mark.says is _Says.OPENS or (mark.says is _Says.DIVIDES and (follows_words or not covered)):
            inner_end, end = _extent(plain, mark, marks[place + 1 :], follows_words=follows_words)
            inner = mark.end, inner_end
        covered = end
        yield Block(start, end, _content(mark.label), text[slice(*inner)].strip())


def _closes(mark: _Mark) -> bool:
    """Whether what stands before it is somebody else's."""
    return mark.says is _Says.ENDS or (mark.says is _Says.OWNER_FOLLOWS and bool(_OWNER_FOLLOWS.search(mark.label)))


def _extent(plain: str, opening: _Mark, later: list[_Mark], *, follows_words: bool) -> tuple[int, int]:
    """Where the text of a block ends, and where its closing marker does."""
    closings = [mark for mark in later if _closes(mark)]
    closings += [mark for mark in later if mark.says is _Says.OPENS and _repeats(mark.label, opening.label)]
    closings += [mark for mark in later if _QUOTE.search(opening.label) and _ANSWERS.fullmatch(mark.label)]
    if not closings and not follows_words:
        closings = [mark for mark in later if mark.says is _Says.DIVIDES and plain[opening.end : mark.start].strip()]
    elif not closings and opening.says is _Says.DIVIDES:
        closings = [mark for mark in later if mark.says is _Says.DIVIDES]
    if closings:
        last = max(closings, key=lambda mark: mark.start)
        return last.start, last.end
    # A plugin that closes nothing puts the owner's words first, or after a blank line.
    body = plain[opening.end :].rstrip()
    theirs, _, last_paragraph = body.rpartition("\n\n")
    if follows_words or not theirs.strip() or any(mark.end > opening.end + len(theirs) for mark in later):
        voices = [mark for mark in later if mark.says is _Says.OWNER_FOLLOWS and not _CARRIED.search(opening.label)]
        return (voices[-1].start, voices[-1].end) if voices and not follows_words else (len(plain), len(plain))
    is_list = all(_ITEM.match(line) for line in theirs.strip("\n ").split("\n") if line)
    is_the_owners = not _ITEM.match(last_paragraph) if is_list else not _CARRIED.search(opening.label)
    end = opening.end + len(theirs) if is_the_owners else len(plain)
    return end, end


def _repeats(label: str, opening: str) -> bool:
    """Whether a label repeats the opening one, less its attributes: `{quote:author=Ann}`, then `{quote}`."""
    return label in (opening, re.split("[:=]", opening, maxsplit=1)[0])


def _with_angles(text: str, plain: str) -> Iterator[Block]:
    """A quote marked by `>`. Some plugins mark only its first line, and a blank line need not be its end."""
    lines = list(re.finditer(r"(?m)^(?:[>＞](?![>=\d])|[│┃▎▏▍](?!.*[│┃])).*", plain))
    if not lines:
        return
    start, end = lines[0].start(), lines[-1].end()
    if plain[:start].strip():
        end = end if len(lines) > 1 or plain[end:].startswith("\n\n") else len(plain)
    else:
        end = max(end, plain.rstrip().rfind("\n\n"))
    quote = re.sub(r"(?m)^[>＞│┃▎▏▍] ?(?:\[Quoted message from [^\n]{0,80}\]:)?", "", text[start:end])
    yield Block(start, end, Content.QUOTE, quote.strip())


def _inline(text: str, plain: str) -> Iterator[Block]:
    """A bracket in the middle of a line whose label says that it holds somebody else's text."""
    for match in islice(_INLINE.finditer(plain), _MOST_MARKS):
        if match.start() and plain[match.start() - 1] != "\n" and _is_foreign(match[1]):
            end = _closed_at(plain, match.start()) or len(plain)
            if len(words(plain[match.end() : end])) >= _A_SENTENCE:
                yield Block(match.start(), end, _content(match[1]), text[match.end() : end - 1].strip())


def _closed_at(plain: str, start: int) -> int:
    """The position after the bracket that matches the one at `start`; 0 where none does."""
    return _closings(plain, plain[start]).get(start, 0)


@lru_cache(maxsize=len(_PAIRS))  # it is asked at each line that opens with a bracket
def _closings(plain: str, opening: str) -> dict[int, int]:
    closings, unclosed = {}, []
    for bracket in re.finditer(f"{re.escape(opening)}|{re.escape(_PAIRS[opening])}", plain):
        if bracket[0] == opening:
            unclosed.append(bracket.start())
        elif unclosed:
            closings[unclosed.pop()] = bracket.end()
    return closings


def _is_text(value: str, label: str) -> bool:
    """Whether it is text, and not a name or a title: `[Quote: see you at noon]`, but `[Attachment: plan.pdf]`."""
    is_a_name = re.search(r"\.\w{2,4}\b|://|@|\d\d:\d\d", value) and not re.search("[，。！？]|\\. ", value)
    size = len(words(value))
    return (size >= _A_SENTENCE and not is_a_name) or bool(_QUOTE.search(label) and (size > 3 or '"' in value))


def _is_introduced(passage: str) -> bool:
    """Whether its first line says that it is somebody else's, as "Quoted from Ann:" does."""
    label = re.match(r"\s*+([^\n:：]{1,40})[:：]", passage)
    return bool(
        label and (_QUOTE.search(label[1]) or re.search("转发|forward|from|历史|记录|histor|context", label[1]))
    )


def _is_foreign(label: str) -> bool:
    return bool(_QUOTE.search(label) or _CARRIED.search(label) or _CONTEXT.search(label))


def _is_the_owners(label: str) -> bool:
    label = label[:_LONGEST_LABEL]
    is_relayed = _QUOTE.search(label) or re.search(
        r"转发|附件|会议|通话|forward|attach|meeting|\bcall\b|video|视频", label
    )
    return bool(_OWNER_FOLLOWS.search(label) or (_SPOKEN.search(label) and not is_relayed))


def _content(label: str) -> Content:
    if _QUOTE.search(label):
        return Content.QUOTE
    return Content.OTHER if _CONTEXT.search(label) and not _CARRIED.search(label) else Content.CARRIED
