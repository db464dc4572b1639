"""Whether a newer line takes the place of an older one.

A wrong "yes" loses a memory, and a wrong "no" costs a question. So a contradiction is not enough: the two lines must
be about the very same thing, and differ only in its value.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from core.text.claims import PATH, Claim, claim_of, is_value, weight
from core.text.comparison import Relation, could_be_related, relation, relation_of
from core.text.forms_of_address import LANGUAGES, Choice, choices_in, clauses_of
from core.text.patterns import either, lazy
from core.text.values import TIME, WEEKDAY
from core.text.words import folded

_LEAST_SUBJECT, _LONGEST_VALUE, _A_STATEMENT = 2, 6, 8  # as `weight` counts
_HOURS_APART = 6  # from which two times may be the morning's and the evening's
_PARALLEL = 60  # of 100, between two clauses

# One of each is chosen at a time.
_FAMILIES = [
    lazy(rf"(?<![a-z])(?:{names})(?![a-z])")
    for names in (
        "|".join(LANGUAGES.values()),
        "pdf|docx?|word|xlsx?|excel|csv|json|ya?ml|markdown|md|html|txt|ofd"
        "|epub|png|jpe?g|webp|svg|mp[34]|纯文本|plain text",
        "表格|列表|段落|tables?|(?:bullet )?lists?|bullets?(?: points)?|paragraphs?|prose",
        "飞书|钉钉|企业微信|微信|邮件|短信|qq|feishu|slack|discord|telegram|whatsapp|signal|e-?mail|sms",
        "npm|pnpm|yarn|bun",
        "pip|uv|poetry|conda",
        "tabs?|spaces?|空格",
        "摄氏度?|华氏度?|celsius|fahrenheit",
        "公制|英制|metric|imperial",
        "人民币|美元|欧元|日元|港币|dollars?|euros?|yen|pounds?|usd|eur|cny|rmb|jpy|gbp",
        "男声|女声",
        "深色|浅色|dark|light",
    )
]
# A subject that has one value by its nature.
_ATTRIBUTE = either(
    r"默认|首选|时区|模型|编辑器|浏览器|搜索引擎|字体|主题|分支|负责人",
    r"\b(?:default|preferred|favou?rite|primary|time ?zone|model|editor|browser|search engine|font|theme)\b",
    r"\b(?:branch|shell)\b",
)
_SWITCH = either(r"[改换][成为到用回由]|[搬挪迁转]到|\b(?:switch(?:ed)?|changed?|moved?|instead)\b")
_STANDING = either(r"以后|今后|往后|一律|统一|都|只用|\b(?:from now on|going forward|always|only)\b")
_USE = either(r"用|\b(?:use|with|via)\b")
_BROAD = either(r"代码|开发|编程|项目|\b(?:cod(?:e|ing)|develop\w*|projects?|work)\b")  # it takes many tools
_PLACE = either(r"[在到是为成至:：]|\b(?:in|at|to|into|under|is|are)\b")
_BARE_NUMBER = either(r"(?<![\d.:/a-z])\d+$")
_SETS_A_VALUE = either(
    r"[是为到成在用设过于:：=]|端口|最[多少]|上限", r"\b(?:is|are|to|at|of|on|by|use|than|over|under|port)\b"
)
_ADDS = either(r"也|还[要有得]|另|再加|额外|[加多]一|第二|\b(?:also|too|as well|another|second|extra|additional)\b")
_LIMITS = either(
    r"如果|要是|除[了非]|的时候|的话|期间|今天|明天|今晚|[这本下]周|这次|暂时|临时|周末|工作日|假",
    r"\b(?:if|when|while|unless|except|until|during)\b",
    r"\b(?:today|tomorrow|tonight|(?:this|next) \w+|for now|week(?:end|day)s?)\b",
)
# Such things come several to a day or a week, and each has its own time.
_SEVERAL = either(r"提醒|叫我|[吃喝喂遛]|课|有个|有一|\b(?:remind|take|feed|walk|class|lesson|i have|there is)")
_PREPOSITION = either(r"\b(?:for|in|(?<!now )on|at|with|from(?! now))\b")
_IDLE = either(
    r"^我说的是[^，,]{1,12}[，,](?=你?以后)|跟(?=.{1,12}[有相]关的)|[有相]关的(?:任务|事情?|工作)",
    r"^(?:好的?|收到|明白了?|算了|对了|不对|还是|另外)[，,。]? ?|你会|你要|你|还是|从今天[起开]始?",
    r"^(?:actually|ok(?:ay)?|got it|understood|noted|correction|update)\b[,:.]? ?",
    r"\byou(?:'ll| will| should)?\b|\blet's\b",
)
_INSTEAD_OF = either(
    r",? (?:instead of|rather than|not) (?P<en>[\w./~:+#-]+(?: [\w.]+)??)(?= for | in | to | from now| any ?more|$)",
    r"(?:别|不要?)再?用 ?(?P<first>[^，,了]{1,30}?) ?了?[，,](?=改?[用换])",
    r"[，,](?:别|不要?)再?(?:用|是|放在?|存到?) ?(?P<last>[^，,了]{1,30}?) ?了?$",
)
_CHOOSES = either(r"(?:[用成为到走按发]|通过|\b(?:use|using|in|as|to|via|by|on|over|with)(?: an?)?) ?$")
_OWN_RULE = either(
    r"以后|一律|必须|不要|不许|不准|别[^的人]|禁止|每次|都要|要用|我是|我住",
    r"\b(?:always|never|don'?t|must|keep|use|i am|i'm|i live)\b",
)
_REMARK = either(
    r"^(?:因为|这样|免得|省得|听着|显得|记住|记下|改了|修改|更新|写[进到入]|也没)|[?？吗没][，,。]?$",
    r"^(?:and )?(?:because|since|it|that|so|update|save)\b",
)
_LEADING_JOINT = either(r"^(?:and |but |还有|另外|而且)")


class Succession(NamedTuple):
    rest: str = ""  # what else the older line says, which still stands


@lru_cache(maxsize=4096)
def succession(old: str, new: str) -> Succession | None:
    """Say whether `new` gives a new value for what `old` is about. Both are in the owner's voice."""
    if contradicts(old, new):
        return Succession(_rest(old, new))
    if choices_in(old) or choices_in(new):
        return None
    return Succession() if _gives_a_new_value(old, new) else None


def contradicts(old: str, new: str) -> bool:
    """Whether the lines choose different names, forms of address or languages, in whatever words."""
    earlier, later = choices_in(old), choices_in(new)
    if _ADDS.search(folded(new)) and not any(choice.is_refused for choice in later):
        return False
    return any(_overrules(second, first) for first in earlier for second in later)


def includes(whole: str, part: str) -> bool:
    """Whether one line says all that the other does, in whatever words."""
    chosen, wanted = ({choice[:3] for choice in choices_in(text)} for text in (whole, part))
    if chosen or wanted:
        return bool(wanted) and wanted <= chosen and not _rest(part, whole)
    whole, part = _plain(whole), _plain(part)
    if not could_be_related(claim_of(whole), claim_of(part)):
        return False
    if relation(claim_of(whole), claim_of(part)) is Relation.DUPLICATE:
        return True
    return len(whole) > len(part) and relation_of(whole, part) is Relation.DUPLICATE


def _overrules(later: Choice, earlier: Choice) -> bool:
    if later.topic is not earlier.topic:
        return False
    if later.value == earlier.value:
        return later.is_refused != earlier.is_refused
    return not (later.is_refused or earlier.is_refused)


def _rest(old: str, new: str) -> str:
    """Return the clauses of `old` that lay down something else, which `new` does not say in its own way."""
    from rapidfuzz import fuzz

    topics, chosen = {choice.topic for choice in choices_in(new)}, {choice.clause: choice for choice in choices_in(old)}
    later, rest = list(map(folded, clauses_of(new))), []
    for place, clause in enumerate(clauses_of(old)):
        text = folded(clause).strip()
        if place in chosen:
            stands = chosen[place].topic not in topics
        else:
            size = weight(claim_of(text).weighty)
            stands = size >= (_LEAST_SUBJECT if _OWN_RULE.search(text) else _A_STATEMENT) and not _REMARK.search(text)
            stands = stands and all(fuzz.ratio(text, other) < _PARALLEL for other in later)
        if stands:
            rest.append(clause)
    return _LEADING_JOINT.sub("", "".join(rest).strip()).strip(" ，,；;。.")


def _gives_a_new_value(old: str, new: str) -> bool:
    (old, _), (new, refused) = _without_the_refused(_plain(old)), _without_the_refused(_plain(new))
    first, second = claim_of(old), claim_of(new)
    if _ADDS.search(second.text) or set(_LIMITS.findall(first.text)) != set(_LIMITS.findall(second.text)):
        return False
    left, right = _telling(first), _telling(second)
    was, now = [term for term in left if term not in right], [term for term in right if term not in left]
    if left == right:
        return bool(first.negated) != bool(second.negated) and relation(first, second) is Relation.CONFLICT
    if first.negated or second.negated:  # any number of things can be ruled out
        return False
    shared = [term for term in left if term in right]
    if _differ_within_a_family(first, second):
        return bool(shared or refused or _STANDING.search(second.text))
    if not (was and now) or (shared != [term for term in right if term in left] and not all(map(is_value, was + now))):
        return False
    if refused and set(was) <= set(claim_of(refused).terms):
        return _have_one_scope(first, second, was, now)
    if weight([term for term in shared if not is_value(term)]) < _LEAST_SUBJECT:
        return False
    if _SWITCH.search(second.text) and any(map(is_value, was)):  # "every day" need not be said again
        was = [term for term in was if term != "天"]
    if all(map(is_value, was + now)):
        return _is_a_new_figure(first, second, was, now) and not _ends_with_a_label(folded(new))
    is_a_conflict = relation(first, second) is Relation.CONFLICT
    return is_a_conflict and _have_one_scope(first, second, was, now) and _is_a_new_choice(first, second, was, now)


def _is_a_new_figure(first: Claim, second: Claim, was: list[str], now: list[str]) -> bool:
    """Whether a number, a time or a path has changed, which is not the name of one thing among several."""
    if [term[0] for term in was] != [term[0] for term in now]:
        return False
    is_switch = bool(_SWITCH.search(second.text)) or second.changed
    may_be_another = len(was) > 1 or _SEVERAL.search(second.text) or _hours_between(was[0], now[0]) >= _HOURS_APART
    if may_be_another and not is_switch:
        return False
    if was[0][0] == PATH and len(was) == 1:  # where a thing is kept, and not one of the folders to act on
        return all(_PLACE.search(claim.text.partition(PATH.lower())[0]) for claim in (first, second))
    if len(was) == 1 and was[0][0] in (TIME, WEEKDAY) and (is_switch or _STANDING.search(second.text)):
        return True
    if not is_switch and _comes_before_its_subject(first, was[0]):
        return False
    in_order = [[term for term in _telling(claim) if not is_value(term)] for claim in (first, second)]
    return in_order[0] == in_order[1] and relation(first, second) is Relation.CONFLICT


def _ends_with_a_label(text: str) -> bool:
    """Whether a bare number closes an order, as in "back up server 2". Nothing there says that it is a value."""
    return bool(_BARE_NUMBER.search(text)) and not (_SETS_A_VALUE.search(text) or _SWITCH.search(text))


def _comes_before_its_subject(claim: Claim, value: str) -> bool:
    """Whether a number stands early in its line, as in "warehouse 2 ships on Fridays". It then names a thing."""
    terms = _telling(claim)
    place = terms.index(value)
    return value[0] not in (TIME, WEEKDAY) and weight(terms[:place]) < weight(terms[place + 1 :])


def _hours_between(first: str, second: str) -> int:
    hours = [int(hour) for hour in re.findall(rf"{TIME}h(\d+)", first + second)]
    return max(hours) - min(hours) if hours else 0


def _is_a_new_choice(first: Claim, second: Claim, was: list[str], now: list[str]) -> bool:
    """A blog can use one thing and another, so either the subject or the owner must show that there is only one."""
    if any(bool(family.search("".join(was))) != bool(family.search("".join(now))) for family in _FAMILIES):
        return False
    is_a_tool = "".join(was + now).isascii() and all(_USE.search(claim.text) for claim in (first, second))
    is_a_tool = is_a_tool and not _BROAD.search(second.text)
    return bool(
        _SWITCH.search(second.text) or _ATTRIBUTE.search(first.text) or (is_a_tool and _STANDING.search(second.text))
    )


def _differ_within_a_family(first: Claim, second: Claim) -> bool:
    """Whether the lines are the same but for one choice, of a language or a format say, that follows its verb."""
    for family in _FAMILIES:
        frames, values = [], []
        for claim in first, second:
            found = list(family.finditer(claim.text))
            if len(found) == 1 and _CHOOSES.search(claim.text[: found[0].start()]):
                frames.append(set(_telling(claim_of(family.sub(" ", claim.text)))))
                values.append(claim_of(found[0][0]).terms)
        if len(frames) == 2 and frames[0] == frames[1] and values[0] != values[1]:
            return True
    return False


def _have_one_scope(first: Claim, second: Claim, was: list[str], now: list[str]) -> bool:
    """Whether each value is one short run of words, with no "for the blog" or the like that only one line has."""
    for claim, value in (first, was), (second, now):
        places = [claim.terms.index(term) for term in value]
        if weight(value) > _LONGEST_VALUE or max(places) - min(places) > len(value):
            return False
    prepositions = {len(_PREPOSITION.findall(claim.text)) for claim in (first, second)}
    return len(was) == len(now) or (len(prepositions) == 1 and abs(weight(was) - weight(now)) <= 2)


@lru_cache(maxsize=1024)
def _without_the_refused(text: str) -> tuple[str, str]:
    """Split "use uv, not pip" into "use uv" and "pip"."""
    match = _INSTEAD_OF.search(text)
    rest = text[: match.start()] + text[match.end() :] if match else ""
    if match and claim_of(rest).terms and not claim_of(rest).negated:
        return rest, match["en"] or match["first"] or match["last"]
    return text, ""


@lru_cache(maxsize=1024)  # a line is compared with several others, both ways round
def _plain(text: str) -> str:
    """Leave out what only addresses the agent. Letter case stays, since it counts in a path."""
    for match in reversed(list(_IDLE.finditer(folded(text)))):
        text = text[: match.start()] + text[match.end() :]
    return text.strip(" .。!！")


def _telling(claim: Claim) -> list[str]:
    return [term for term in dict.fromkeys(claim.terms) if term in claim.weighty and term not in ("只", "onli", "as")]
