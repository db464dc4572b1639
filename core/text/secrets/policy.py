"""What counts as a secret in a text, a conversation or a file, given what has been seen so far."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise, repeat

from core.text.patterns import lazy
from core.text.secrets import names
from core.text.secrets.credentials import PASSWORD_NAMED, Find, Sort, finds_in, likely_values
from core.text.secrets.headings import Cover, covers
from core.text.secrets.values import Values
from core.text.words import folded
from core.wording import UsageProblem, problems

ANNOUNCEMENT_LASTS = 6 * 3600  # seconds, where the next message is in another conversation

_DIGEST_BYTES = 4
_SHORT_ANSWER = 60  # characters
_END_OF_A_REPLY = 200

_CLAUSE = lazy(r".+?(?:[，。！？；\n]+|[,.!?;](?=\s)|\Z)", re.DOTALL)
_WORD = lazy(r"[A-Za-z0-9][\w!#$%&*+@^-]{4,}[\w!#$%&*+@^]", re.ASCII)
_NAMED = lazy(rf"{names.PASSWORD}|{names.KEY}")
_PASSWORD = lazy(names.PASSWORD)
_NAME_SIGNS = names.PASSWORD_SIGNS | names.KEY_SIGNS
_REQUEST = lazy(
    rf"(?:[发给告][给诉]?我|提供|输入|需要|\b(?:what(?:'s| is)|send|paste|give|share|provide|need|enter)\b)"
    rf"[^。！？.!?\n]{{0,30}}?(?:{names.PASSWORD}|{names.KEY})"
    rf"|(?:{names.PASSWORD}|{names.KEY})[^。！？.!?\n]{{0,12}}?(?:[发给告][给诉]?我|是多少|是什么|是啥|[?？])"
)
_ANNOUNCING = lazy(
    r"[发传报告][给诉]?你|给你|如下|下一?条|单独发|马上发|[这就]?是[:：]?$|[:：]$"
    r"|\b(?:send(?:ing)?|giv(?:e|ing)|tell(?:ing)?|past(?:e|ing)|here(?:'s| is| comes)|next message|coming|follows)\b"
    r"|\bis\W*$"
)
_NOT_ANNOUNCING = lazy(r"不要|不[会能许]|别|以后|永远|\b(?:never|don'?t|not|always|from now on)\b")
_SIGNING_IN = lazy(
    rf"{names.PASSWORD}|{names.SIGN_IN}|{names.ACCOUNT}|密钥|认证|鉴权|api.?key|credential|authenticat|\badmin\b"
)
# A capitalised word with digits after it is how people make passwords, and not how they name files or options.
_TYPED_IN_A_COMMAND = lazy(r"[A-Z](?<![\w/.-].)[a-z]{2,20}[!@#$%*]?\d{3,}[!@#$%*]?(?![\w/.-])", re.ASCII)
_BARE = lazy(r"\s*([A-Za-z]{3,20}[!@#$%*]?\d{3,12}[A-Za-z!@#$%*]{0,20})\s*")
_PLAIN_ANSWER = lazy(
    r"^[!-~]{4,40}$|^(?:(?![的了吗吧啊我你谢好等])[\u4e00-\u9fff]){4,6}$"
    r"|(?:(?<=[是用为成])|(?<=[是用为成] )|(?<=\buse )|(?<=\bit's )|(?<=\bit is ))[a-z]{5,40}\b",
    re.IGNORECASE,
)
_ORDINARY_ANSWER = lazy(r"(?i)(?:okay|sure|thanks?|wait|done|hello|sorry|later|ready|there|wrong|continue)?\W*")

# A clean-up, the index and the journal all go through the same files, and logs repeat the lines of memory.
_finds_in_line = lru_cache(maxsize=50_000)(finds_in)


def digest_of(value: str) -> bytes:
    """Return a digest that is enough to know a value again, and too short to tell which value it was."""
    return hashlib.blake2b(value.encode(errors="replace"), digest_size=_DIGEST_BYTES).digest()


class Secrets:
    """Finds secrets by their shape or label, and knows those it has met wherever they are repeated without one.

    `known` are the digests of passwords that were met on other days or in other files.
    """

    def __init__(self, known: Iterable[bytes] = ()) -> None:
        self._known, self._values = frozenset(known), Values()

    def spans(self, text: str) -> list[tuple[int, int]]:
        return [*self._known_spans(text), *((find.start, find.end) for find in finds_in(text))]

    def within(self, text: str) -> bool:
        return bool(self._known_spans(text) or finds_in(text))

    def without(self, text: str) -> str:
        """Return the text without the clauses that hold a secret."""
        return _without(text, self.spans(text))

    def learn(self, text: str) -> list[Find]:
        finds = list(finds_in(text))
        self._values.add(find.value for find in finds)
        return finds

    def learn_message(self, text: str, *, asked: str = "", earlier: str = "") -> list[Find]:
        """Learn an owner's message. The agent may have `asked` for a password, or an `earlier` one announced it."""
        finds = self.learn(text)
        request = _request_in(asked) if len(text) <= _SHORT_ANSWER else ""
        lead = earlier if announces(earlier) else request
        if lead:
            answers = _answers(text, to=lead)
            self._values.add(find.value for find in answers)
            return finds + [answer for answer in answers if all(answer.value != find.value for find in finds)]
        if bare := _BARE.fullmatch(text):  # it says nothing else, so nothing is lost if it is no password
            finds.append(Find(*bare.span(1), bare[1], Sort.UNSURE))
        return finds

    def learn_command(self, command: str) -> None:
        """Learn from a shell command. Programs take passwords under too many flags to list, so the shape is enough."""
        self.learn(command)
        self._values.add(_TYPED_IN_A_COMMAND.findall(command))

    def clean_lines(self, lines: Sequence[str], name: str = "") -> list[str]:
        """Return a Markdown file's lines without secrets. A heading, a label or a column's name can give one away."""
        cleaned, finds_by_line = list(lines), list[Sequence[Find]]()
        for number, (cover, columns) in enumerate(covers(lines, name)):
            line = lines[number]
            if self._learn_covered(line, cover):
                cleaned[number] = "" if line.strip() else line
            elif columns:
                cleaned[number] = self._clean_row(line, columns)
            finds_by_line.append(_finds_in_line(cleaned[number]))
        self._values.add(find.value for finds in finds_by_line for find in finds)
        return list(map(self._clean_line, cleaned, finds_by_line))

    def new_passwords(self) -> list[str]:
        """The values met here that only their label gave away, and that no ordinary text would hold."""
        new = (value for value in self._values.all if _WORD.fullmatch(value) and digest_of(value) not in self._known)
        return sorted(value for value in new if likely_values(value) and not finds_in(value))

    def _clean_line(self, line: str, finds: Sequence[Find]) -> str:
        spans = [(find.start, find.end) for find in finds]
        if spans and not _without(line, spans):  # nothing is left to look in
            return ""
        return _without(line, [*self._known_spans(line), *spans])

    def _known_spans(self, text: str) -> list[tuple[int, int]]:
        spans = list(self._values.spans(text)) if self._values.all else []
        if self._known:
            spans += [word.span() for word in _WORD.finditer(text) if digest_of(word[0]) in self._known]
        return spans

    def _learn_covered(self, text: str, cover: Cover) -> bool:
        """Learn the values in a line or a cell that stands under a secret's name. Return whether it must go."""
        if not cover:
            return False
        finds = likely_values(text)
        self._values.add(find.value for find in finds if not find.value.isdecimal())
        return cover is Cover.ALL or bool(finds)

    def _clean_row(self, row: str, columns: Sequence[Cover]) -> str:
        cells = [cell.strip() for cell in row.strip().strip("|").split("|")]
        covered = zip(cells, chain(columns, repeat(Cover.NONE)), strict=False)
        kept = [cell for cell, cover in covered if not (cell.strip("-—– ") and self._learn_covered(cell, cover))]
        return row if len(kept) == len(cells) else f"| {' | '.join(kept)} |"


def holds_secret(*lines: str) -> bool:
    """Whether text that stands alone holds a secret. A line may be the heading or the label of those after it."""
    parts = [line for text in lines for line in text.split("\n")]
    return Secrets().clean_lines(parts) != parts or (len(parts) > 1 and Secrets().within("\n".join(parts)))


def may_be_password(text: str, *, about: str) -> bool:
    """Whether the text has a word that looks like the password which `about` speaks of."""
    return bool(_PASSWORD.search(folded(about)) and likely_values(text))


def is_about_signing_in(text: str) -> bool:
    """Whether the text is about signing in, and so may hold a password that nothing gives away."""
    return bool(_SIGNING_IN.search(folded(text)))


def _without(text: str, hidden: Sequence[tuple[int, int]]) -> str:
    if not hidden:
        return text
    is_hidden = bytearray(len(text))
    for start, end in hidden:
        is_hidden[start:end] = b"\1" * (end - start)
    kept = [clause[0] for clause in _CLAUSE.finditer(text) if is_hidden.find(1, *clause.span()) < 0]
    return "".join(kept).strip().rstrip("，,；;")


def _request_in(reply: str) -> str:
    """The words in which a reply ends by asking for a secret."""
    plain = folded(reply[-_END_OF_A_REPLY:])
    match = _names_a_secret(plain) and _REQUEST.search(plain)
    return match[0] if match else ""


def _names_a_secret(plain: str) -> bool:
    return any(map(plain.__contains__, _NAME_SIGNS)) and bool(_NAMED.search(plain))


def announces(message: str) -> bool:
    """Whether it says that a secret is about to be sent."""
    plain = folded(message[-200:]).strip()
    is_announcement = _ANNOUNCING.search(plain) and _names_a_secret(plain)
    return bool(is_announcement and not _NOT_ANNOUNCING.search(plain) and not finds_in(message))


def _answers(text: str, to: str) -> list[Find]:
    """Find the secret in an answer to a request for one. Only a password can be a plain word, or digits alone."""
    likely = likely_values(text)
    if not PASSWORD_NAMED.search(folded(to)):
        return [find._replace(sort=Sort.KEY) for find in likely if not find.value.isdecimal()]
    if likely or len(text) > _SHORT_ANSWER:
        return likely
    plain = (match for match in _PLAIN_ANSWER.finditer(text) if not _ORDINARY_ANSWER.fullmatch(match[0]))
    return [Find(*match.span(), match[0], Sort.UNSURE) for match in plain]


def refuse_secrets(*texts: str | None) -> None:
    """Raise if text that is about to be stored holds a secret. Each text may be the label of a password in the next."""
    given = [text for text in texts if text]
    if any(map(holds_secret, given)) or any(holds_secret(f"## {title}", text) for title, text in pairwise(given)):
        raise UsageProblem(problems.HOLDS_SECRET())


def refuse_bare_password(text: str, *, about: str) -> None:
    """Raise if text may be a password whose label stays behind, in the message or the memory that it is `about`."""
    if may_be_password(text, about=about) and not _PASSWORD.search(folded(text)):
        raise UsageProblem(problems.HOLDS_SECRET())
