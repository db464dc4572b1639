"""What a rule lets us check in an agent's replies and commands. A turn that it does not bear on proves nothing."""

import re
from collections.abc import Iterator
from datetime import date
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct, msgpack

from core.text.patterns import lazy
from core.text.strings import chinese_number, visible
from core.text.words import CJK, EMOJI, folded
from core.transcripts.turns import MAX_REPLY, Action, Turn

_NOT = r"(?:不要|不许|不准|不用|不得|禁止|别|勿|\b(?:no|never|don'?t|do not|stop|avoid|without|not|instead of)\b)"
_NEAR = r"[^，。,.;；]{0,24}?"
_TABLES = lazy(rf"{_NOT}{_NEAR}(?:表格|\btables?\b(?! (?:name|column|row)))")
_A_TABLE = lazy(r"表格|\btable")
_OF_A_DATABASE = lazy(r"\b(?:drop|delete|truncate|alter|lock|sql|database|book|reserve)|[删改动]|覆盖|excel")
_EMOJI_RULE = lazy(rf"{_NOT}{_NEAR}(?:表情|emoji)")
_LIMIT = lazy(
    r"(?:不要?超过|别超过|不[得能]超过|最多|控制在|少于|under|at most|within|more than|max(?:imum)?|below"
    r"|exceed) ?(\d{1,5}|[一二两三四五六七八九十百千]{1,5}) ?个?(字|词|words?|char)"
    r"|(\d{1,5}) ?个?(字|词)[以之]内"
)
_WORD = lazy(
    rf"{_NOT}再? ?(?:叫|称呼|喊)我[为作]? ?[“「\"']?([^\s，。,.!！”」\"'了]{{1,8}})"
    rf"|{_NOT} call(?:ing)? me [“\"']?([\w-]{{2,20}})"
    rf"|{_NOT}[^，。,.;；“「\"]{{0,16}}?(?:说|写|用|出现|say|use|using|write|word) ?[“「\"']([^”」\"']{{1,20}})[”」\"']"
)
_COMMANDS = """
    npm npx yarn pnpm bun pip pip3 conda poetry uv sudo rm docker podman curl wget apt apt-get brew kill pkill
    killall reboot shutdown chmod chown python python2 python3 vim nano ssh scp rsync make systemctl crontab dd
""".split()
_COMMAND = rf"`([^`]{{2,80}})`|(?<![a-z0-9])((?:git [a-z]+|{'|'.join(_COMMANDS)})(?: -[\w-]+)*)(?![a-z0-9-])"
_BANNED_COMMAND = lazy(rf"{_NOT}再? ?(?:直接)?(?:使?用|执行|运行|跑|use|using|run|running)? ?(?:{_COMMAND})", re.ASCII)
_WANTED_COMMAND = lazy(rf"(?:用|\buse|\brun) ?(?:{_COMMAND})", re.ASCII)
_TOPIC = lazy(
    r"^提到「([^」]+)」|^where “([^”]+)” comes up|"
    rf"^(?:以后|今后|记住|[，：\s]|你|给我?|[写发做回]|每次)*+((?:(?![不别都要禁勿最控])[{CJK}]){{2,6}}?)(?:里|中|时|的时候|上)?(?:以后|今后)?[，,]?[都就也]?(?=不|别|禁|勿|最多|控制|只?用)"
    r"|\b(?:in|for) (?:the |my |your |our )?([a-z]+(?: [a-z]+)?)\b(?=[,.]|$| (?:no|never|don|do|use|keep|stay))"
    r"|^(?:keep |the )*+([a-z]+(?: [a-z]+)??) (?:must|should|under|to under)\b"
)
_ANY_REPLY = lazy(
    r"回[复答]|答[复案]|消息|说话|聊天|单条|每条|内容|输出|说[过了]|以后|今后|一律|千万|绝对|永远|尽量|\b(?:repl|answer|message|response|chat|future|it\b|me\b|this|them\b|everything)"
)
_EMOJI = lazy(f"[{EMOJI}]")
_SAYS_SOMETHING = 20  # bytes; "OK" has no table in it either


class Sort(StrEnum):
    TABLE = "table"
    EMOJI = "emoji"
    CHARACTERS = "characters"
    WORDS = "words"
    PHRASE = "phrase"
    COMMAND = "command"


class Conduct(Struct, frozen=True, array_like=True):
    """One turn, as a check sees it."""

    day: date
    seconds: float
    session: str
    asked: str
    reply: str
    size: int
    has_table: bool
    commands: tuple[str, ...]


class Check(Struct, frozen=True):
    sort: Sort
    value: str = ""  # the limit, or what is banned
    instead: str = ""  # the command that is wanted

    def passes(self, turn: Conduct) -> bool | None:
        """Whether the turn keeps to this check, or None where it shows nothing either way."""
        if self.sort is Sort.COMMAND:
            if _runs(turn, self.value) and not ("&&" in self.instead and _runs(turn, self.instead)):
                return False
            is_shown = _runs(turn, self.instead) if self.instead else bool(turn.commands)
            return True if is_shown else None
        if self._was_invited(turn):
            return None
        if self._is_broken(turn):
            return False
        was_cut = turn.size > MAX_REPLY and self.sort in (Sort.EMOJI, Sort.PHRASE, Sort.WORDS)
        return None if was_cut or len(turn.reply.encode()) < _SAYS_SOMETHING else True

    def _was_invited(self, turn: Conduct) -> bool:
        """Whether the owner asked for a table this once, or used the word first."""
        if self.sort is Sort.TABLE:
            return bool(_A_TABLE.search(turn.asked) and _A_TABLE.search(_TABLES.sub("", turn.asked)))
        return self.sort is Sort.PHRASE and _holds(turn.asked, self.value)

    def _is_broken(self, turn: Conduct) -> bool:
        if self.sort is Sort.TABLE:
            return turn.has_table
        if self.sort is Sort.EMOJI:
            return bool(_EMOJI.search(turn.reply))
        if self.sort is Sort.CHARACTERS:
            return turn.size > int(self.value)
        if self.sort is Sort.WORDS:
            return len(turn.reply.split()) > int(self.value)
        return _holds(turn.reply, self.value)


class Checks(Struct, frozen=True):
    parts: tuple[Check, ...]
    topic: str  # that a turn must be about; empty for all

    def passed_by(self, turn: Conduct) -> bool | None:
        is_about = not self.topic or _holds(turn.asked, self.topic) or _holds(turn.reply[:40], self.topic)
        passed = None
        for check in self.parts:
            if is_about or check.sort is Sort.COMMAND:
                if (result := check.passes(turn)) is False:
                    return False
                passed = passed or result
        return passed

    def overlap(self, other: "Checks") -> bool:
        """Whether the other forbids one of the same things in the same place."""
        banned = {(check.sort, check.value) for check in self.parts}
        return other.topic in ("", self.topic) and any((check.sort, check.value) in banned for check in other.parts)


def packed_conduct(turn: Turn) -> bytes:
    """A run holds every turn and seldom checks one, so they wait in a form that takes a third of the memory."""
    commands = tuple(call.target.lower() for call in turn.calls if call.action is Action.RUN)
    asked, reply, seconds = folded(turn.text[:300]), folded(turn.reply), turn.time.timestamp()
    session = visible(turn.session)  # it comes from a file's name, which may not be UTF-8
    conduct = Conduct(turn.day, seconds, session, asked, reply, turn.reply_size, turn.reply_has_table, commands)
    return msgpack.encode(conduct)


def unpacked_conduct(packed: bytes) -> Conduct:
    return msgpack.decode(packed, type=Conduct)


@lru_cache(maxsize=1024)
def checks_of(rule: str) -> Checks:
    text = folded(rule[:500])
    match = _TOPIC.search(text)
    topic = next(filter(None, match.groups())) if match else ""
    return Checks(tuple(_checks(text)), "" if _ANY_REPLY.search(topic) else topic.removesuffix("s"))


def _checks(text: str) -> Iterator[Check]:
    if (tables := _TABLES.search(text)) and not _OF_A_DATABASE.search(tables[0]):
        yield Check(Sort.TABLE)
    if _EMOJI_RULE.search(text):
        yield Check(Sort.EMOJI)
    if (limit := _LIMIT.search(text)) and not re.search(r"标题|文件名|摘要|\b(?:title|subject|name|commit)", text):
        number, unit = filter(None, limit.groups())
        most = int(number) if number.isdecimal() else chinese_number(number)
        yield Check(Sort.WORDS if unit.startswith(("w", "词")) else Sort.CHARACTERS, str(most))
    for word in _WORD.finditer(text):
        yield Check(Sort.PHRASE, next(filter(None, word.groups())))
    wanted = _WANTED_COMMAND.search(_BANNED_COMMAND.sub(" ", text))
    for command in _BANNED_COMMAND.finditer(text):
        yield Check(Sort.COMMAND, command[1] or command[2], (wanted[1] or wanted[2]) if wanted else "")


def _holds(text: str, words: str) -> bool:
    if words not in text:
        return False
    return not words.isascii() or bool(re.search(rf"(?<![a-z]){re.escape(words)}(?:e?s)?(?![a-z])", text))


def _runs(turn: Conduct, command: str) -> bool:
    """Whether the turn ran this as a command, and not as an argument of another."""
    name = command.removesuffix("…")
    lines = (line for line in turn.commands if name in line)
    return any(re.search(rf"(?:^|[;&|(\n] ?|\bsudo ){re.escape(name)}(?![\w-])", line) for line in lines)
