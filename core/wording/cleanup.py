"""Why an answer to a clean-up is refused."""

from core.wording import Phrase

ANSWERED = Phrase("{id} 已经处理过了，这次没有改动。", "{id} was answered already, so nothing changed.")
NO_SUCH_FINDING = Phrase(
    "{id} 不是这份报告里的编号。请运行 {program} cleanup。", "{id} is not in that report. Run {program} cleanup."
)
