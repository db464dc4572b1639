"""Keeping secrets out of the index."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

from core.openclaw.utterances import Utterance
from core.secrets import Secrets, names_a_secret

_CLAUSE = re.compile(r".+?(?:[，。！？；\n]+|[,.!?;](?=\s)|\Z)", re.DOTALL)
_VALUE = re.compile(r"[A-Za-z0-9][\w!#$%&*+@^-]{4,}[\w!#$%&*+@^]", re.ASCII)
_DIGEST_BYTES = 4


def digest(value: str) -> bytes:
    """Enough to know a value again, and too short to tell which of countless values it was."""
    return hashlib.blake2b(value.encode(errors="replace"), digest_size=_DIGEST_BYTES).digest()


class Redactor:
    """Drops each clause that holds a secret. `known` are digests of passwords that other texts have labelled."""

    def __init__(self, known: Iterable[bytes] = ()) -> None:
        self._known, self._secrets = set(known), Secrets()

    def passwords(self) -> list[str]:
        """The values met here that only their label gave away, and that no ordinary text would hold."""
        shaped = (value for value in self._secrets.values if _VALUE.fullmatch(value) and re.search(r"\d", value))
        return [value for value in shaped if digest(value) not in self._known and not Secrets().within(value)]

    def learn(self, text: str) -> None:
        self._secrets.learn(text)

    def text(self, text: str) -> str:
        hidden = self._secrets.spans(text)
        if self._known:
            hidden += [found.span() for found in _VALUE.finditer(text) if digest(found[0]) in self._known]
        if not hidden:
            return text
        clauses = _CLAUSE.finditer(text)
        kept = (one[0] for one in clauses if not any(start < one.end() and one.start() < end for start, end in hidden))
        return "".join(kept).strip().rstrip("，,；;")

    def row(self, header: str, row: str) -> str:
        """A table's row, without the cells whose column is named for a secret."""
        cells = []
        for name, cell in zip_longest(
            header.strip().strip("|").split("|"), row.strip().strip("|").split("|"), fillvalue=""
        ):
            hidden = names_a_secret(name) and self._secrets.learn(f"{name.strip()}: {cell.strip()}")
            cells += [] if hidden else [cell.strip()]
        return f"| {' | '.join(cells)} |"

    def conversation(self, said: Iterable[Utterance]) -> Iterator[Utterance]:
        """The reply to a pasted secret goes whole, since it may echo the secret in any form."""
        heard, tainted, asked, announced = [], False, "", False
        for one in said:
            if one.by_owner:
                tainted = self._secrets.learn(one.text, asked=asked)
                if announced:  # "I am sending you the password"
                    self._secrets.learn_command(one.text)
                announced = names_a_secret(one.text)
            else:
                asked = one.text or asked
            for command in one.commands:
                self._secrets.learn_command(command)
            if one.text and (one.by_owner or not tainted):
                heard.append(one)
        return (replace(one, text=text) for one in heard if (text := self.text(one.text)))
