"""How a passage reads in the context, and whether the prompt has it already."""

import re
from functools import lru_cache

from core.context.budget import defused
from core.search.index import Origin
from core.search.markdown import own_heading
from core.search.scope import Hit
from core.store.attribution import said_in, words_of
from core.store.markdown import unescaped
from core.text.claims import claim_of
from core.text.comparison import Relation, could_be_related, relation_of
from core.text.strings import shorten
from core.text.words import spaced

_LONGEST_MEMORY = 300
_LONGEST_HEADING = 40
_ADDRESS = re.compile(r"^(?: (?:你|请|以 后|please|you|from now on)(?= ))+")
_IN_A_SUMMARY = re.compile(r"\d\d:\d\d (([「“].+?[」”]) → .+) \[[^\]]+\]")


class Prompt:
    """What the agent will have read: the files that the host loads, our earlier injections, and the lines so far."""

    def __init__(self, loaded: str, shown: str) -> None:
        self._loaded, self._shown = loaded and spaced(unescaped(loaded)), shown
        self._said: list[str] = []

    def holds(self, hit: Hit) -> bool:
        return bool(self._loaded and self._is_loaded(hit)) or bool(self._shown and self._was_shown(hit))

    def assume(self, hit: Hit) -> None:
        """Count a line as read, so that no rewording of it is added."""
        self._said.append(own_words(hit))

    def add(self, hit: Hit) -> bool:
        """Take a line in, and return whether it is new."""
        words = own_words(hit)
        if self.holds(hit) or any(_say_the_same(words, earlier) for earlier in self._said):
            return False
        self.assume(hit)
        return True

    def _is_loaded(self, hit: Hit) -> bool:
        words = own_words(hit)
        # Dated and quoted, a line is the same wherever it stands; a bare one may be part of a different sentence.
        is_whole = words != hit.text or hit.document.place.lower() == "memory.md"
        return is_whole and spaced(words) in self._loaded

    def _was_shown(self, hit: Hit) -> bool:
        forms = f"- {as_a_rule(hit)}\n", titled(hit), with_source(hit)
        return any(defused(form) in self._shown for form in forms)


def _say_the_same(text: str, other: str) -> bool:
    if _unaddressed(text) == _unaddressed(other):
        return True
    if not could_be_related(claim_of(text), claim_of(other)):
        return False
    return relation_of(text, other) is Relation.DUPLICATE


@lru_cache(maxsize=1024)
def _unaddressed(text: str) -> str:
    return _ADDRESS.sub("", spaced(text))


def is_an_outcome(hit: Hit) -> bool:
    """Whether it is a summary's line on how a task of the owner's ended."""
    return hit.document.origin is Origin.SUMMARY and bool(_IN_A_SUMMARY.fullmatch(hit.text))


def own_words(hit: Hit) -> str:
    """Return a line without the date and attribution around it. Of an outcome, return the task's title."""
    if hit.document.origin is Origin.SUMMARY and (outcome := _IN_A_SUMMARY.fullmatch(hit.text)):
        return outcome[2]
    return words_of(hit.text) or said_in(hit.text)


def substance(hit: Hit) -> str:
    """Return all that a line says, and none of the words that we put around it."""
    outcome = _IN_A_SUMMARY.fullmatch(hit.text) if hit.document.origin is Origin.SUMMARY else None
    return outcome[1] if outcome else f"{own_heading(hit.heading)} {own_words(hit)}"


def as_a_rule(hit: Hit) -> str:
    """Leave out the date and the speaker, since the rules' title says whose they are."""
    return titled(hit) if own_words(hit) == unescaped(hit.text) else _quoted_words(hit)


def _quoted_words(hit: Hit) -> str:
    """Keep what follows the quotation: a shared line has its subject and its nested lines there."""
    words = own_words(hit)
    return words + unescaped(hit.text).rpartition(words)[2][1:]


def titled(hit: Hit) -> str:
    """Add the heading, which a line written under "Never" or "The shop's server" needs."""
    heading = own_heading(hit.heading)
    return unescaped(f"[{shorten(heading, _LONGEST_HEADING)}] {hit.text}" if heading else hit.text)


def with_source(hit: Hit) -> str:
    """Add the file, unless the line is the owner's words with their date, or an outcome, which gets its date."""
    if is_an_outcome(hit):
        return f"{hit.document.place.removeprefix('memory/')[:10]} {unescaped(substance(hit))}"
    line = shorten(titled(hit), _LONGEST_MEMORY)
    return f"{line} ({hit.document.place})" if own_words(hit) == unescaped(hit.text) else line
