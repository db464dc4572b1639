"""What the agent made of the owner's message. It understood it, so its reaction is evidence, and wording."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from msgspec import Struct

from core.judge import patterns, scope
from core.text.overlap import repeats, share
from core.text.patterns import either, lazy
from core.text.prose import sentences_in
from core.text.secrets import Secrets
from core.text.strings import width
from core.text.words import EMOJI, folded, terms_of
from core.transcripts.changes import What
from core.transcripts.turns import Action, Call, Turn

_OPENING = 240  # characters of a reply, in which it reacts to the message
_MENTIONS, _HOLDS = 0.3, 0.5  # the share of a statement's subjects that another text has
_SHORTEST, _LONGEST = 16, 240  # the width of a restatement

# Not the daily log, where agents write down everything.
_STANDING_FILE = (
    r"(?:skills[\\/][\w.-]+[\\/])?"
    r"(?:MEMORY|USER|SOUL|AGENTS|TOOLS|IDENTITY|HEARTBEAT|SKILL|LEARNINGS|rules|preferences)\.md"
)
_EDITS = {
    Action.WRITE: lazy(rf"(?:^|[\\/])({_STANDING_FILE})$"),
    Action.RUN: lazy(rf"(?:>|tee -a) ?(?:[\w./~\"$-]{{0,200}}?/)?({_STANDING_FILE})"),
}
_DAILY_LOG = lazy(r"\d{4}-\d\d-\d\d\.md")
_UPKEEP = lazy(  # then the edit is the errand itself, and no sign of a thing to remember
    r"(?:整理|清理|精简|压缩|重写|更新|优化)[^，。]{0,6}(?:记忆|memory)|(?:记忆|memory)[^，。]{0,6}(?:整理|清理|精简"
    r"|压缩|重写)"
    r"|\b(?:tidy|clean|trim|rewrite|reorgani[sz]e|compress|consolidate)\b[\w ]{0,16}\bmemory"
    r"|(?:新增|补充|安装|创建|变成|做成|完善|\b(?:add(?:ed)?|install|create|build|turn)\b)[^，。,.]{0,16}(?:skill|技能)"
)
_HOUSEKEEPING = lazy(r"(?:cd \S+ && )?(?:git (?:add|commit|status)|date|mkdir|(?:cat|echo|printf) [^|]*>)")
NOTED = either(
    r"记[住下好][来了]|已(?:经)?(?:记录|记住|记下|记入)|[写记存][进入到][^，。]{0,24}(?:记忆|\.md|skill)|学到了|我会记",
    r"\b(?:noted|i'?ll remember|will remember|(?:saved|added|written) (?:it |that )?(?:to|in) \S*(?:memory|\.md)"
    r"|good to know)",
)
_AGREES = either(r"\A\W*(?:got it|understood|will do|fair|明白|收到|懂了|行[，,行]|好的?[，,。嘞])")
_PROMISES = either(
    r"(?:^|[，,。！!\s我那就])(?:以后|今后|往后|下次|下回)|从现在(?:起|开始)|不再|每次|永远|一律",
    r"\b(?:from now on|going forward|in (?:the )?future|next time|i'?ll (?:always|never)|i will (?:always|never)"
    r"|won'?t [\w ]{1,30} again|every time|whenever)\b",
)
_DISCUSSES = either(
    r"好问题|好想法|这想法",
    r"\b(?:(?:good|great) (?:question|point|idea|catch)|let me (?:think|revise|simplify)|exactly)\b",
)
_NAMES_A_RULE = either(r"规则|铁律|准则|规范|原则|偏好|约定", r"\b(?:rules?|preference|convention|policy|principle)\b")
_DECORATION = lazy(rf"[{EMOJI}\ufe0f*`]|\A\s*(?:[-#>]+|\d+[.、])\s*")
_LEAD_IN = lazy(
    r"\A(?:(?:got it|ok(?:ay)?|noted|understood|done|good to know|sure|right)\b[,.:! —–-]+"
    r"|[\u4e00-\u9fff]{1,4}(?:[，！：]|——))+"
)


class Reaction(Struct, frozen=True, dict=True):
    turn: Turn
    secrets: Secrets

    @cached_property
    def signs(self) -> frozenset[str]:
        """The evidence that holds for every statement of the message."""
        opening, calls = folded(self.turn.reply[:_OPENING]), self.turn.calls
        signs = {
            "agent_noted_it": self._saves,
            "agent_said_noted": NOTED.search(opening),
            "agent_agreed": _AGREES.search(opening),
            "agent_named_a_rule": _NAMES_A_RULE.search(opening),
            "agent_scheduled_it": any(change.what is What.JOB for call in calls for change in call.changes),
            "agent_discussed_it": _DISCUSSES.search(opening),
            "agent_built_something": any(call.action is Action.WRITE and not call.written for call in calls),
        }
        return frozenset(name for name, holds in signs.items() if holds)

    def signs_for(self, statement: str) -> set[str]:
        """The evidence that the agent took up this very statement."""
        if not (self._notes or self._promises):
            return set()
        wanted = _subjects(statement)
        holding = [call for call in self._notes if share(wanted, _subjects(call.written)) >= _HOLDS]
        signs = {
            "agent_saved_it": self.saved_in(statement),
            "agent_logged_it": any(_DAILY_LOG.search(call.target) for call in holding),
            "agent_put_it_in_a_document": any(not _DAILY_LOG.search(call.target) for call in holding)
            and not self._saves,
            "agent_restated_it": any(share(wanted, _subjects(line)) >= _MENTIONS for line in self._promises),
        }
        return {name for name, holds in signs.items() if holds}

    def uptake(self, statement: str) -> int:
        """Count the statement's subjects that the agent's reply or notes repeat."""
        return len(_subjects(statement) & self._taken_up)

    def saved_in(self, statement: str) -> str:
        """Return the memory, persona or skill file to which the agent wrote this, if any."""
        saves = (name for name, call in self._saves if share(_subjects(statement), _subjects(call.written)) >= _HOLDS)
        return next(saves, "")

    def restatement(self, said: str) -> str:
        """Return the agent's own sentence for what the owner said. A turn that read outside text lends no wording."""
        turn = self.turn
        if self._worked or turn.quote or turn.foreign or turn.before_foreign or turn.reply_recalls:
            return ""
        written = (
            sentence.text
            for _, call in self._saves
            if call.is_addition
            for sentence in sentences_in(call.written)
            if not sentence.is_heading
        )
        lines = [line for line in (*self._promises, *map(_bare, written)) if self._may_lend(line)]
        wanted = _subjects(said)
        best = max(lines, key=lambda line: len(wanted & _subjects(line)), default="")
        return best if share(_subjects(best), wanted) >= _MENTIONS else ""

    def _may_lend(self, line: str) -> bool:
        fits = _SHORTEST <= width(line) <= _LONGEST and not line.endswith((":", "：", "?", "？"))
        is_foreign = patterns.RELAYS.search(folded(line)) or repeats(line, self.turn.foreign)
        return (
            fits
            and not is_foreign
            and not NOTED.search(folded(line))
            and not scope.DANGLING.search(folded(line))
            and not self.secrets.within(line)
        )

    @cached_property
    def _taken_up(self) -> frozenset[str]:
        return _subjects("\n".join([self.turn.reply[: 2 * _OPENING], *(call.written for _, call in self._saves)]))

    @cached_property
    def _promises(self) -> list[str]:
        opening = self.turn.reply[: 2 * _OPENING]
        if not _PROMISES.search(folded(opening)):
            return []
        return [_bare(sentence.text) for sentence in sentences_in(opening) if _PROMISES.search(folded(sentence.text))]

    @cached_property
    def _notes(self) -> list[Call]:
        return [call for call in self.turn.calls if call.written and not call.failed]

    @cached_property
    def _saves(self) -> list[tuple[str, Call]]:
        saves = list(_standing_edits(self._notes))
        return [] if saves and _UPKEEP.search(folded(self.turn.text[:200])) else saves

    @cached_property
    def _worked(self) -> bool:
        """Whether it did more than read and write its own notes, and so may have met somebody else's text."""
        return not all(map(_is_note_keeping, self.turn.calls))


@lru_cache(maxsize=256)
def _subjects(text: str) -> frozenset[str]:
    return frozenset([term for term in terms_of(text, singles=False)[0] if len(term) > 1])


def _standing_edits(calls: list[Call]) -> Iterator[tuple[str, Call]]:
    for call in calls:
        if found := _EDITS[call.action].search(call.target):
            yield found[1].replace("\\", "/"), call


def _is_note_keeping(call: Call) -> bool:
    if call.action is Action.RUN:
        return bool(_HOUSEKEEPING.match(call.target)) and not re.search(r"\$\(|\bcurl\b", call.target)
    if call.action is Action.READ:
        return bool(_EDITS[Action.WRITE].search(call.target))
    return call.action is Action.WRITE


def _bare(sentence: str) -> str:
    text = _DECORATION.sub("", sentence).strip()
    lead = _LEAD_IN.match(folded(text))
    return text[lead.end() if lead else 0 :].strip().rstrip("。.！!")
