"""The stock name of an error, as a cause in plain words."""

from core.text.patterns import lazy
from core.wording import Phrase, causes

# The first that fits stands.
_CAUSES = [
    (cause, lazy(f"(?i){pattern}"))
    for cause, pattern in (
        (causes.QUOTA, r"quota|balance|\b402$"),
        (causes.RATE_LIMIT, r"rate ?limit|too many requests|\b429$"),
        (causes.TOO_LONG, r"^context |\b413$"),
        (causes.FILTERED, "content filter"),
        (causes.NO_MODEL, "model unavailable"),
        (causes.MISSING_PROGRAM, r"module|ImportError|: (?:command )?not found|^command not found"),
        (causes.SIGN_IN, r"unauthorized|Auth\w*Error|\b401$"),
        (causes.PERMISSION, r"permission|not permitted|forbidden|read-only|externally-managed|^EACCES|^EPERM|\b403$"),
        (causes.TIMEOUT, r"timed ?out|timeout|\b(?:408|504)$|^exit 124$"),
        (causes.NETWORK, r"connection|resolve host|network|certificate|^ECONN|SSLError|URLError"),
        (causes.BUSY, r"overloaded|bad gateway|unavailable|(?<!exit )\b5\d\d$"),
        (causes.MISSING_FILE, r"no such file|file ?not ?found|^ENOENT"),
        (causes.NOT_FOUND, r"not found|\b(?:404|410)$"),
        (causes.DISK_FULL, "no space"),
        (causes.MEMORY, "out of memory|MemoryError"),
        (causes.IN_USE, "already in use|is locked|^EADDRINUSE"),
        (causes.CONFLICT, "merge conflict|^ERESOLVE"),
        (causes.REJECTED, r"bad request|(?<!exit )\b4\d\d$"),
        (causes.BAD_CODE, r"syntax|option|argument|^(?:Type|Name|Key|Value|Attribute|Reference|Index)Error"),
    )
]


def cause_in_words(error: str) -> Phrase | None:
    """The cause of a `Call.error`. None where the name tells an owner nothing, as `exit 1` does."""
    return next((cause for cause, pattern in _CAUSES if pattern.search(error)), None)


def model_cause(error: str) -> Phrase:
    """The cause of a `Turn.model_error`."""
    cause = cause_in_words(error)
    if cause is causes.NOT_FOUND:
        return causes.NO_MODEL
    return causes.MODEL if cause in (None, causes.BAD_CODE) else cause
