"""A message made ready for reading: folded, without its greeting and its trailing emoji, and with typos mended."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from bot.words.patterns import any_of
from core.text.patterns import lazy
from core.text.strings import one_line, visible
from core.text.words import EMOJI, folded

# What a pinyin keyboard offers in place of the word. Each is as long as the word, so positions hold.
_SLIPS = """
    今天 金天 进天 今填 今添 经天 近天 今田 今朝; 昨天 作天 做天 左天 坐天 昨填 夜来 咋天 琴日 寻日;
    昨晚 琴晚 寻晚; 前天 钱天; 星期 星其; 周总共 周一共; 这个 今个; 一周 一州; 记住 记主 记注 纪住 计住 机住;
    撤销 撤消 车销 彻销 撤小; 待办 代办 带办 待班 待半; 忘记 忘纪 望记 网记; 忘掉 忘调 望掉 忘吊; 删掉 删调 山掉 闪掉;
    删除 山除 删出; 搜索 搜所 收索 搜锁 搜素; 清理 清里 青理 请理 情理; 记忆 记亿 记意 纪忆; 新闻 新文 心闻 新问;
    什么 神马 什莫 甚么 神么 社么 什末; 帮助 帮住 邦助 帮主; 状态 状太 壮态 装态; 日记 日寄 日计 日纪 日际 日技;
    周报 周抱; 这周 这州 这舟; 上周 上州; 了啥 了撒 了沙 了傻; 多少 多小 多烧; 改成 该成 改城; 资讯 咨讯; 总结 总节;
    审核 神核 申核; 确认 却认 确人; 恢复 灰复; 整理 正理 整里; 重复 从复 虫复; 完成 玩成 完城; 搞定 高定 搞订
"""
_MEANT = {slip: group.split()[0] for group in _SLIPS.split(";") for slip in group.split()[1:]}
_SLIP = lazy("|".join(_MEANT))
_SHORT_FORMS = dict(
    pair.split("=")
    for pair in """wek=week weeks=week dairy=diary yesterdays=yesterday todays=today
    u=you ur=your r=are wat=what wut=what wht=what waht=what whta=what hlep=help hepl=help halp=help
    2day=today yday=yesterday 4get=forget bk=back mem=memory mems=memory wot=what wats=whats y=why
    hlp=help teh=the wk=week ths=this tdo=todo rmb=remember dd=did hw=how abt=about jintian=今天 zuotian=昨天
    daiban=待办 bangzhu=帮助 chexiao=撤销 xinwen=新闻 zhoubao=周报 qingli=清理""".split()
)
_VERBS = "remember forget delete remove change update search replace finished".split()
_REAL_WORDS = frozenset("forgot remote chance charge weak seek meet tool toad stats state last lost there".split())
_LONG_WORD = 8  # letters; it may have two wrong
_ENGLISH_WORD = lazy(r"(?:2day|4get|[a-z]+)(?:'[a-z]+)?")
_LEAD = lazy(
    r"(?:[\s,.!~。]*+(?:@\S+ |(?:hi|hey|hello|yo|ok(?:ay)?|oh|um+|hm+|so|and|also|btw|fyi|please|pl[sz]|just|actually"
    r"|wait"
    r"|oops|sorry|thanks|(?:can|could|would|will) (?:you|u)|i(?: want| need|'d like| would like) (?:you )?to"
    r"|go ahead and|let'?s)\b"
    r"(?![-'])"
    r"|你好|您好|哈喽|嗨|喂|[哎诶欸唉嗯哦噢啊额呃]+呀?|对了|那个(?=[, ])|还有(?=[, ])|另外|顺便|算了|等等|不好意思"
    r"|好的(?=[, ])"
    r"|请问|请你?(?![求假客])|麻烦你?|(?:你|能不能|可不可以|可以|能)?[帮给替]我|帮忙"
    r"|我想要?(?=[看知问找查搜删改])))*[\s,.!:~。、]*",
    re.ASCII,
)
_TAIL = lazy(
    rf"(?:[\s,.!~。、…{EMOJI}\ufe0f]|\[\w{{1,4}}\]|\b(?:please|pl[sz]|btw|thanks|thank you|thx)|谢谢你?|谢了|多谢)$"
)
_ASKS = any_of(
    r"\?|咩|什么|啥|怎[么样]|咋|如何|多[少大久长]|哪|谁|为何|干[嘛吗]|[吗呢么没不]$|没有$|来着|几[个点号月岁次天件条]"
    r"|(.)[不没]\1|是否",
    r"[了好完]没|没有.{1,8}吧$|(?:周|星期|礼拜)几|[,.] (?:wh(?:at|en|ere|ich|o|y)|how)(?:'?s)?\b",
    r"^(?:wh(?:at|en|ere|ich|o|y|ose)|how)(?:'?s|'d)?\b",
    r"^(?:did|do (?:i|we|you)|does|is|are|was|were|has|have|can|should|any\w*)(?:n'?t)?\b",
)


@dataclass(frozen=True)
class Message:
    typed: str
    text: str  # folded, with each character in the same position

    @property
    def is_question(self) -> bool:
        return bool(_ASKS.search(self.text))

    def part(self, match: re.Match[str], name: str) -> str:
        """Return a group of a match in `text` as it was typed, or nothing if the match has no such group."""
        return self.typed[slice(*match.span(name))].strip(" ,，:：、") if match.groupdict().get(name) else ""


def message_of(line: str) -> Message:
    typed = one_line(visible(line))
    text = _SLIP.sub(lambda slip: _MEANT[slip[0]], folded("".join(map(_half_width, typed))))
    end = len(text)
    while tail := _TAIL.search(text, max(0, end - 12), end):
        end = tail.start()
    lead = _LEAD.match(text[: min(end, 80)])
    start = lead.end() if lead else 0
    typed, text = typed[start:end], text[start:end]
    if (first := _ENGLISH_WORD.match(text)) and (verb := _nearest(first[0], _VERBS)) in _VERBS:
        return Message(verb + typed[first.end() :], verb + text[first.end() :])
    return Message(typed, text)


def respelt(text: str, cues: Collection[str], known: Collection[str]) -> str:
    """Return the text with each unknown English word that is nearly a cue replaced by that cue."""
    return _ENGLISH_WORD.sub(lambda word: word[0] if word[0] in known else _nearest(word[0], cues), text)


def _nearest(word: str, cues: Collection[str]) -> str:
    if word in _SHORT_FORMS:
        return _SHORT_FORMS[word]
    word = word.removesuffix("'s") if word.endswith("day's") else word
    if len(word) < 4 or word in cues or word in _REAL_WORDS:
        return word
    for cue in cues:
        most = 2 if len(cue) >= _LONG_WORD else 1
        is_inflected = word.removeprefix(cue.removesuffix("e")) in ("s", "es", "ed", "ing")
        if cue[:1] == word[0] and not is_inflected and OSA.distance(word, cue) <= most:
            return cue
    return word


def _half_width(character: str) -> str:
    plain = unicodedata.normalize("NFKC", character)
    return plain if len(plain) == 1 else character
