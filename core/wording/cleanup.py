"""Why an answer to a clean-up is refused, and what it writes into files."""

from core.wording import Phrase

ANSWERED = Phrase("{id} 已经处理过了，这次没有改动。", "{id} was answered already, so nothing changed.")
NO_SUCH_FINDING = Phrase(
    "{id} 不是这份报告里的编号。请运行 {program} cleanup。", "{id} is not in that report. Run {program} cleanup."
)
MOVED_TITLE = Phrase("{name}（从 MEMORY.md 移来）", "{name} (moved from MEMORY.md)")
AND_SECTIONS = Phrase(
    "（连同后面 {count} 节，到「{last}」为止）", " (with {count:more section|more sections}, up to “{last}”)"
)
