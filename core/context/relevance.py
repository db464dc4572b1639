"""Whether a line bears on a message. A search shows its best guess, but a prompt gets only what is clearly on topic."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise

from core.search.query import Query
from core.text.claims import is_light
from core.text.patterns import either
from core.text.words import folded, terms_of

# Several shared words must make up so much of a question, or of the line.
_SEVERAL, _OF_A_QUESTION, _OF_A_LINE = 2, 0.4, 0.3
# One shared word must be most of a short message, or some of it if the word is rare and the line short too.
_MOST, _SOME = 0.6, 0.3
_SHORT_MESSAGE, _SHORT_LINE, _LONG_LINE = 10, 14, 40  # words
_COMMON = 0.6  # of a word, where it stands all over the agent's memory

# Such a message goes on with the conversation, so its subject stands in the turn before.
_FOLLOWS_UP = either(r"\A(?:(?:ok(?:ay)?|yes|yeah|no|nah|sure|wait)\b|(?:好的?|对|是的|不是|不对|行|嗯)[，, ])")

# What people say around any subject
_CHATTER = frozenset(
    terms_of(
        """ok okay yes yeah no not please thanks now today again still already yet only even back here out up down off
        more much many very well good great right new old one two first last next other same thing way bit lot maybe
        like know think see look check try let say tell ask want need help work mean feel find come start sure actually
        something anything everything because if though else problem question issue shall
        people give read file easy best over would finish answer move miss update create change write detail part
        describe mention section fine else
        什么 怎么 这个 那个 这样 那样 这些 一下 今天 自己 直接 问题 东西 事情 告诉 继续 刚才 之前 以后 如果
        不要 不能 不用 不对 不行 好像 感觉 试试 再试 重新 查看 看下 检查 开始 完成 成功 使用 里面 其他 所有 看到
        就行 还有 只是 而且 或者 一样 一次 一直 每次 这么 那么 不会 不了 出来 起来 任务 文件 内容 相关 他们 记得"""
    )[0]
)


class Topic:
    """The words of a message that could name its subject. In Chinese they are pairs of characters."""

    def __init__(self, message: str, queries: Iterable[Query], is_common: Callable[[str], bool]) -> None:
        self._is_common = cache(is_common)
        self._questions = [terms for query in queries if (terms := _subject_of(query))]
        self._subject = set[str]().union(*self._questions)
        typed, length = terms_of(message)
        self._phrases = {pair for pair in pairwise(typed) if self._subject.issuperset(pair)}
        is_short = max(len(message.split()), length) <= _SHORT_MESSAGE
        self._turns_on_a_word = is_short and not _FOLLOWS_UP.search(folded(message))

    @property
    def is_empty(self) -> bool:
        return not self._questions

    def is_borne_on_by(self, text: str, *, surely: bool = False) -> bool:
        """With `surely`, one shared word is enough only where the message has hardly another."""
        terms, length = terms_of(text)
        if not (shared := self._subject.intersection(terms)):
            return False
        phrases = self._phrases.intersection(pairwise(terms)) if length <= _LONG_LINE else ()
        if any(_is_a_name(phrase) and not any(map(self._is_common, phrase)) for phrase in phrases):
            return True
        for question in self._questions:
            weight = self._weight(shared & question)
            is_much = weight >= min(_OF_A_QUESTION * _words_in(question), _OF_A_LINE * length)
            if is_much and _words_in(shared & question) >= _SEVERAL and weight > _SEVERAL * _COMMON:
                return True
        if not self._turns_on_a_word or length > _LONG_LINE:
            return False
        is_telling = not surely and length <= _SHORT_LINE and not all(map(self._is_common, shared))
        return _words_in(shared) >= (_SOME if is_telling else _MOST) * _words_in(self._subject)

    def _weight(self, terms: set[str]) -> float:
        rare = _words_in({term for term in terms if not self._is_common(term)})
        return rare + _COMMON * (_words_in(terms) - rare)


def _subject_of(query: Query) -> set[str]:
    typed = set(terms_of(query.text)[0])  # and not their synonyms
    terms = {term.text for term in query.terms if term.decisive and term.text in typed}
    terms = {term for term in terms if term not in _CHATTER and not is_light(term)}
    return {term for term in terms if len(term) > 1} or {term for term in terms if not term.isascii()}


def _is_a_name(phrase: tuple[str, str]) -> bool:
    """Whether two terms in a row are two words or three characters, and not a word and its own part."""
    return _words_in(set(phrase)) > 1 and all(len(term) > 1 and not term.isdecimal() for term in phrase)


def _words_in(terms: set[str]) -> float:
    """Count two Chinese characters as a word, since pairs overlap. The parts of a compound count with it."""
    spelt = {term for term in terms if term.isascii()}
    parts = {part for term in spelt if not term.isalpha() for part in terms_of(term)[0][1:]}
    return len(spelt - parts) + len(set("".join(terms - spelt))) / 2
