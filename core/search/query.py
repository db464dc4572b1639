"""What somebody typed, as weighted terms. There is no query syntax, so nothing typed is an error."""

import re
from datetime import date

from msgspec import Struct, structs

from core.text.dates import Period, period_in
from core.text.patterns import either, lazy
from core.text.words import PARTICLES, pairs, pieces, plain, terms_of, word_terms

MOST_TERMS = 80
_MOST_PARTS = 6
_CHARACTER = 0.4  # of a pair's weight
_ACROSS_WORDS = 0.3  # a pair that holds a particle
_PART_OF_WORD = 0.5
_DATE_WORD = 0.3
_PREAMBLE = 0.3  # the sentences that lead up to a question
_SYNONYM = 0.5

# Things that people ask about in one word or language and tell in another. Each Chinese word is one or two characters,
# as the index holds them.
_SYNONYMS = """
    名字 姓名 名称 叫; 年龄 年纪 多大 岁; 多高 身高; 工作 职业 上班; 家乡 老家; 爱好 兴趣 喜欢; 电话 号码 phone;
    邮箱 邮件 email; 地址 地点 位置 address; 价格 价钱 费用 块 元; 运费 包邮 邮费; 生日 birthday;
    老婆 妻子 媳妇; 老公 丈夫; 孩子 小孩 女儿 儿子; 客户 客人 顾客; 推迟 延期 改期; 报错 错误 失败 error;
    目录 路径 folder path; 端口 port; 据库 database; 务器 server; 备份 backup; 部署 deploy; 配置 设置 config;
    脚本 script; 模型 model; 技能 skill; 定时 cron; 日志 log; 测试 test;
    job work career; trip travel vacation holiday visit; movie film; show series episode; book read novel;
    pet dog cat puppy; food dish meal cook recipe dinner lunch; university college school study; sibling brother sister;
    parent mother father; partner wife husband boyfriend girlfriend; home house apartment; exercise workout gym;
    hobby enjoy love; favorite favourite love; sick ill doctor health; buy purchase order; cost price pay; start begin;
    live move
"""
_SYNONYM_TERMS = [[word_terms(word)[0] for word in group.split()] for group in _SYNONYMS.split(";")]
_IDLE_PAIRS = frozenset(
    "可以 应该 需要 知道 觉得 一个 一些 还是 就是 没有 不是 但是 因为 所以 然后 已经 现在 时候 可能 看看 麻烦".split()
)
IDLE_CHARACTERS = frozenset(
    "一不个中上下大小人有在来去到说要会能就都也和对时天年月日子可以看做用给把那这好多还没想得过为"
)

ASKS = either(
    r"\?|什么|啥|怎[么样]|如何|多[少大高久长远]|哪|谁|为何|[吗呢]\W*$|来着|几[个点号月岁次天]|有没有|是不是|是否",
    r"^\W*(?:wh(?:at|en|ere|ich|o|y|ose)|how|did|do|does|is|are|was|were|has|have|can|would) ",
)
_FRAME_ZH = lazy(
    r"(?:都|主要)?在?(?:[做干聊说忙弄谈]|发生)[了过]?些?(?:什么|啥|哪些)事?情?|什么时候|为什么|是?什么样?|怎么样?|如何|是?多少"
    r"|是?哪[一儿里些]?[个款种]?|来着|是?啥|是?谁|有没有|是不是|是否|请问|帮我|告诉我|还记得|记不记得|另外|还有|一下"
    r"|[那这][个些款种]|我们|咱们|(?:之前|以前|上次|当时)(?:说过?|提到?过?)?|[吗呢呀啊吧啦]"
)
_FRAME_EN = lazy(
    r"\b(?:(?:kinds?|types?|sorts?) of|how (?:many|much|long|often)|likely|mention(?:ed|s)?|happen(?:ed)?|remind me"
    r"|tell me|(?:talk(?:ed)?|chat(?:ted)?) about|(?:we|i|you) (?:work(?:ed)? on|discuss(?:ed)?|get done)"
    r"|according to)\b"
)
_WHEN = either(
    r"什么时候|啥时候|哪天|几[月号点]|多久|时间是",
    r"^\W*(?:when|how long)\b|\b(?:what|which) (?:year|month|day|date)\b",
)
_QUESTION_END = lazy(r"(?<=\?)")
_SENTENCE_END = lazy(r"[。!\n]|(?<=[a-z]{3})\. ")


class Term(Struct, frozen=True):
    text: str
    weight: float
    decisive: bool = True  # a passage that holds nothing but others is no hit
    extends: bool = False  # a longer word that starts so counts as well


class Query(Struct, frozen=True):
    text: str
    terms: tuple[Term, ...]
    period: Period | None
    is_question: bool
    asks_when: bool
    is_only_a_date: bool


def read_query(text: str, today: date, latest: date, *, loosely: bool = False) -> list[Query]:
    """Return a query for each question in the text, so that a long one cannot crowd out a short one."""
    whole = plain(text)
    period = period_in(whole, today, latest)
    parts = [part for part in _QUESTION_END.split(whole) if part.strip()]
    if 1 < len(parts) <= _MOST_PARTS:
        asked = (_query(part, period_in(part, today, latest) or period, loosely) for part in parts)
        queries = [query for query in asked if query.terms]
        if len(queries) > 1:
            return queries
    return [_query(whole, period, loosely)]


def _query(text: str, period: Period | None, loosely: bool) -> Query:
    is_question = loosely or bool(ASKS.search(text))
    rest = text.replace(period.words, " ") if period else text
    terms = []
    if is_question or period:
        at = _start_of_question(rest)
        parts = (_FRAME_EN.sub(" ", _FRAME_ZH.sub(" ", part)) for part in (rest[:at], rest[at:]))
        lead, asked = (_terms(part, is_question) for part in parts)
        terms = [*asked, *(structs.replace(term, weight=term.weight * _PREAMBLE) for term in lead)]
        if is_question:
            named = {term.text for term in asked if term.weight == 1}
            synonyms = (word for group in _SYNONYM_TERMS if not named.isdisjoint(group) for word in group)
            terms += [Term(word, _SYNONYM, decisive=len(word) > 1) for word in synonyms if word not in named]
    if not terms and not period:
        terms = _terms(rest, is_question=False)
    is_only_a_date = bool(period) and not any(term.decisive for term in terms)
    if period and not period.relative:
        terms += [Term(term.text, _DATE_WORD, decisive=False) for term in _terms(period.words, is_question)]
    best: dict[str, Term] = {}
    for term in sorted(terms, key=lambda term: (-term.weight, -term.decisive)):
        first = best.setdefault(term.text, term)
        best[term.text] = structs.replace(first, decisive=first.decisive or term.decisive)
    kept = tuple(best.values())[:MOST_TERMS]
    return Query(text, kept, period, is_question, bool(_WHEN.search(text)), is_only_a_date)


def _start_of_question(text: str) -> int:
    """Return where the last sentence begins, if that is a question long enough to stand alone, or else 0."""
    ends = [match.end() for match in _SENTENCE_END.finditer(text)]
    return ends[-1] if ends and text.rstrip().endswith("?") and terms_of(text[ends[-1] :])[1] >= 3 else 0


def _terms(text: str, is_question: bool) -> list[Term]:
    terms = []
    for piece, is_run in pieces(text):
        if not is_run:
            for place, word in enumerate(word_terms(piece)):
                whole = place == 0
                decisive = whole or (word.isalpha() and len(word) > 2)
                terms.append(Term(word, 1 if whole else _PART_OF_WORD, decisive, whole and len(word) > 3))
            continue
        for pair in pairs(piece):
            firm = (PARTICLES.isdisjoint(pair) and pair not in _IDLE_PAIRS) or (len(piece) == 2 and not is_question)
            terms.append(Term(pair, 1 if firm else _ACROSS_WORDS, firm))
        for stretch in re.split(f"[{''.join(PARTICLES)}]", piece):
            alone = len(stretch) == 1 and (stretch not in IDLE_CHARACTERS if is_question else len(piece) != 2)
            terms += [Term(character, _CHARACTER, decisive=alone) for character in stretch]
    return terms
