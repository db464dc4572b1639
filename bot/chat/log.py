"""The log of `serve`. It holds our own sentences only: every SDK logs messages or credentials at some level."""

import logging
import sys
import time
import warnings

from adapters.chat.platform import SendFailed
from adapters.chat.registry import registration
from core.text.secrets import Secrets
from core.text.strings import one_line, shorten
from core.wording import Lang, Message

_logger = logging.getLogger("clawdiary")
_REPEAT_SECONDS = 3600
_REMEMBERED = 200
_LONGEST_DETAIL = 160


def start_logging() -> None:
    logging.getLogger().handlers = [logging.NullHandler()]
    warnings.simplefilter("ignore")
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    _logger.handlers, _logger.propagate = [handler], False
    _logger.setLevel(logging.INFO)


def cause(error: BaseException) -> str:
    """Return an exception's type and code. Its text may hold a token or a message."""
    code = getattr(error, "code", None) or getattr(error, "status", None)
    return f"{type(error).__name__} {code}" if isinstance(code, int) else type(error).__name__


def explanation(failure: SendFailed) -> str:
    """Return a platform's code and what it says of it, in one short line with no secret."""
    detail = shorten(one_line(Secrets().without(failure.detail)), _LONGEST_DETAIL)
    return f"{failure.code} “{detail}”" if detail else str(failure.code)


class Log:
    def __init__(self, lang: Lang, platform: str = "") -> None:
        self._lang = lang
        self._prefix = f"{registration(platform).title.say(lang)}: " if platform else ""
        self._said: dict[str, float] = {}

    def say(self, message: Message) -> None:
        _logger.info("%s%s", self._prefix, one_line(message.say(self._lang)))

    def once(self, message: Message) -> None:
        """Say a line, unless it was said in the last hour."""
        text, now = message.say(self._lang), time.monotonic()
        self._said = {line: at for line, at in self._said.items() if now - at < _REPEAT_SECONDS}
        if text not in self._said and len(self._said) < _REMEMBERED:
            self._said[text] = now
            self.say(message)
