"""Regular expressions that are compiled when first used. Compiling all of them costs more than a quiet night does."""

import re
from typing import Any, cast

_WAITING: list["_Lazy"] = []

# People type these for bullets. To Markdown, such a line would only continue the note above it.
TYPED_BULLET = r"(?:[•●○◦▪■‣][ \u3000]*|[·–－][ \u3000]+|-(?=[^\x00-\x7f]|[A-Z][a-z]{2})|\d{1,2}、(?!\d) *)"


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags
        _WAITING.append(self)

    def __getattr__(self, name: str) -> Any:
        """Fetch a method of the compiled pattern, and keep it so that later calls go to it directly."""
        if name.startswith("_"):
            raise AttributeError(name)
        setattr(self, name, getattr(self.compiled(), name))
        return getattr(self, name)

    def compiled(self) -> re.Pattern[str]:
        if "_compiled" not in vars(self):
            self._compiled = re.compile(self.pattern, self._flags)
        return self._compiled


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Return a pattern that is compiled at its first use. It is for a module's constants."""
    return cast("re.Pattern[str]", _Lazy(pattern, flags))


def either(*alternatives: str) -> re.Pattern[str]:
    """`\\b` sees only ASCII letters here, so an English word is found inside unspaced Chinese."""
    return lazy("|".join(alternatives), re.ASCII | re.MULTILINE)


def compile_all() -> None:
    """Compile every pattern before forking, so that each worker need not do it again."""
    while _WAITING:
        _WAITING.pop().compiled()
