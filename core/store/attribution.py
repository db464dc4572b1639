"""Reading back the date, the speaker and the marks that we put around an entry's words."""

from core.store.markdown import COPY_MARK, as_text, unescaped
from core.text.patterns import lazy

HOME_MARK = " <!-- filed "  # in place of the mark of a copy, where long-term memory does not hold the entry
OWNERS_FORM = lazy(r"(?:主人|Owner)[^「“\n]{0,80}[:：] ?[「“]")  # how we mark the owner's words

_QUOTED = lazy(
    r"(?:\*\*(?:决策|Decision)\*\*[:：] ?)?\d{4}-\d\d-\d\d "
    r"(?:(?:主人|Owner)[^「“]{0,80}[「“](.+)[」”]|(?:\S+ 的经验：|Learnt by \S+: )((?:(?! <!--).)+))"
)
_SOURCE = lazy(r" <!-- (?:copy|filed) (\d\d:\d\d) (.{0,500}?) -->")
_NOTED = lazy(r"\d{4}-\d\d-\d\d \d\d:\d\d (?:主人|Owner)[^「“]{0,80}[「“](.+)[」”](?: <!-- chat:\w+ -->)?")


def said_in(line: str) -> str:
    """Return a line's own words, without the date and attribution that long-term memory puts around them."""
    quoted = _QUOTED.match(line)
    return unescaped(quoted[1] or quoted[2] if quoted else line)


def reworded(line: str, text: str) -> str | None:
    """Put other words between the date and marks of a line of ours. Return None for any other line."""
    if not (quoted := _QUOTED.match(line)):
        return None
    start, end = quoted.span(1 if quoted[1] else 2)
    return line[:start] + as_text(text) + line[end:]


def words_of(line: str) -> str | None:
    """Return the owner's words in a line that we wrote to the session state, and None for any other line."""
    noted = _NOTED.fullmatch(line)
    return unescaped(noted[1]) if noted else None


def is_filed(line: str) -> bool:
    """Whether we wrote this line of a category file."""
    return COPY_MARK in line or HOME_MARK in line


def source_of(line: str) -> tuple[str, str]:
    """Return the time of day and the source of a line that we filed. Both are empty for any other."""
    match = _SOURCE.search(line)
    return (match[1], match[2]) if match else ("", "")
