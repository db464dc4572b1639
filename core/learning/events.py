"""What one day holds for the learnings: its corrections, failures and wishes, each grouped with its like."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from core.diary.digest import Digest
from core.diary.failures import Failure
from core.judge.conduct import Sort, checks_of
from core.judge.history import are_alike
from core.learning.corrections import is_about_behaviour, is_correction
from core.learning.forms import Form
from core.learning.learnings import Book
from core.memory.long_term import Shelf, line_of
from core.memory.subjects import subject_of
from core.store.items import Item
from core.store.markdown import as_text
from core.text.strings import fingerprint, md5
from core.wording import Lang, files, learning

_OFTEN = 3


@dataclass
class Sighting:
    """All the like events of one day."""

    key: str
    form: Form
    session: str
    count: int = 1
    failed: str = ""
    fix: str = ""
    may_open: bool = True  # or else it only counts towards an entry that exists
    tags: set[str] = field(default_factory=set)


def corrections_in(shelf: Shelf, digest: Digest, repeats: Mapping[Item, str]) -> list[Sighting]:
    found: dict[str, Sighting] = {}
    for item in digest.items:
        key = fingerprint(repeats.get(item, item.text))
        if key in found:
            found[key].count += item.time.timestamp() > found[key].form.time.timestamp() + 120
        elif item in repeats or is_correction(item):
            behaves = is_about_behaviour(item)
            is_about_a_tool = any(check.sort is Sort.COMMAND for check in checks_of(item.text).each)
            action = (learning.FOLLOW_THE_RULE if behaves else learning.GO_BY_THIS).say(shelf.lang)
            form = Form(
                Book.LRN,
                "correction",
                item.time,
                line_of(shelf, item),
                _where(digest, item.session, shelf.lang),
                action,
            )
            form.area, form.metadata = (
                "tool" if is_about_a_tool else "behavior" if behaves else "knowledge",
                {"Source": "user_feedback"},
            )
            found[key] = Sighting(key, form, item.session, may_open=item not in repeats)
    return list(found.values())


def failures_in(digest: Digest, lang: Lang) -> list[Sighting]:
    """Those with a fix first, and then the commonest."""
    groups: dict[str, list[Failure]] = defaultdict(list)
    for failure in digest.failures:
        groups[failure.signature] += [failure] * (not failure.is_trivial)
    found = []
    for signature, own in filter(lambda pair: pair[1], groups.items()):
        first, count = own[0], sum(one.count for one in own)
        is_named = bool(first.what and first.error) and not first.error.startswith("exit ")
        may_open = first.is_lesson or count >= _OFTEN or (is_named and not all(one.fix for one in own))
        subject, time = first.subject or "model", min(one.time for one in own)
        summary = as_text(Failure(time, "", "", first.what, first.error).describe().say(lang))
        form = Form(
            Book.ERR, subject, time, summary, _where(digest, first.session, lang), learning.NO_FIX_YET.say(lang), "tool"
        )
        form.error, form.metadata = first.error, {"Source": "error"}
        tags = {as_text(subject.split()[0]), *[as_text(first.error.lower())] * is_named}
        found.append(
            Sighting(
                md5(signature), form, first.session, count, first.what, first.fix * first.is_lesson, may_open, tags
            )
        )
    return sorted(found, key=lambda one: (not one.fix, -one.count, one.form.time))


def wishes_in(digest: Digest, earlier: list[str], lang: Lang) -> list[Sighting]:
    """Adds the new ones to `earlier`."""
    found: dict[str, Sighting] = {}
    for wish in digest.wishes:
        text = next((text for text in earlier if are_alike(text, wish.text)), wish.text)
        earlier += [text] * (text not in earlier)
        summary = files.QUOTE.say(lang, day=wish.time.date(), text=as_text(text))
        form = Form(
            Book.FEAT,
            subject_of(text),
            wish.time,
            summary,
            _where(digest, wish.session, lang),
            learning.NO_PLAN_YET.say(lang),
        )
        form.metadata = {"Source": "conversation"}
        found.setdefault(fingerprint(text), Sighting(fingerprint(text), form, wish.session))
    return list(found.values())


def _where(digest: Digest, session: str, lang: Lang) -> str:
    return as_text(learning.WHERE.say(lang, agent=digest.agent, session=session[:8]))
