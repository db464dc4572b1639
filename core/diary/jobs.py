"""How the host's scheduled jobs ran."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime

from msgspec import Struct

from core.diary.causes import cause_in_words, model_cause
from core.diary.quotes import Quoter
from core.text.patterns import lazy
from core.transcripts.turns import Action, Speaker, Turn
from core.wording import Phrase, causes

_STILL_RUNNING = 900  # seconds after its last step
_HEARTBEAT = "Heartbeat"  # as the host calls it
_OFTEN = 3  # failures in a day
_VERDICT = 80  # characters at the start of a reply
_SAYS_IT_FAILED = lazy(
    r"(?i)(?<!\d )(?<!no )\bfailed\b|\b(?:couldn.t|could not|unable to)\b|(?<![无有0])失败|无法|未能"
)


class Run(Struct, frozen=True):
    seconds: float  # of its last step
    failed: bool
    cause: Phrase | None = None


class Job(Struct, frozen=True):
    """The runs of one job on one day, in their order."""

    agent: str
    day: date
    name: str  # empty for reminders, which have none, and where it may not be shown
    runs: list[Run]

    @property
    def failures(self) -> list[Run]:
        return [run for run in self.runs if run.failed]

    @property
    def is_failing(self) -> bool:
        """Whether it ended the day failing, or failed more often than not. A stumble that a retry mended is neither."""
        failures = len(self.failures)
        return bool(failures) and (self.runs[-1].failed or failures >= max(_OFTEN, len(self.runs) / 2))

    @property
    def cause(self) -> Phrase | None:
        """Why it failed most often, as far as that is known."""
        counts = Counter(run.cause for run in reversed(self.failures) if run.cause)
        return max(counts, key=lambda cause: (cause != causes.UNFINISHED, counts[cause]), default=None)

    def ended_by(self, now: datetime) -> "Job":
        """The job without a run that may still be going on."""
        recent = now.timestamp() - _STILL_RUNNING
        runs = [run for run in self.runs if run.cause != causes.UNFINISHED or run.seconds < recent]
        return Job(self.agent, self.day, self.name, runs)


def jobs_in(turns: Sequence[Turn], agent: str, day: date, quoter: Quoter) -> Iterator[Job]:
    """Return the day's jobs. The heartbeats are one of them only on a day when the model failed in them all."""
    runs: dict[str, list[Run]] = defaultdict(list)
    beats = [turn for turn in turns if turn.speaker is Speaker.HEARTBEAT and not turn.continued]
    if len(beats) >= _OFTEN and all(beat.model_error is not None for beat in beats):
        runs[_HEARTBEAT] = [_run(beat) for beat in beats]
    for turn in turns:
        if turn.speaker is Speaker.CRON and not turn.continued:
            runs[job_name(turn, quoter)].append(_run(turn))
    return (Job(agent, day, name, its_runs) for name, its_runs in runs.items())


def job_name(turn: Turn, quoter: Quoter) -> str:
    """The name of the scheduled job that began the turn, if one did and it may be shown."""
    return quoter.safe(turn.text) if turn.speaker is Speaker.CRON and not quoter.is_forgotten(turn) else ""


def _run(turn: Turn) -> Run:
    last = turn.calls[-1] if turn.calls else None
    seconds = last.seconds if last else turn.time.timestamp()
    if turn.model_error is not None:
        return Run(seconds, True, model_cause(turn.model_error))
    has_delivered = last and last.action is Action.SEND and last.failed is False
    if not turn.steps or (turn.cut_short and not has_delivered):
        return Run(seconds, True, causes.UNFINISHED)
    # A job that watches other things reports their failures too, so its words alone are not enough.
    errors = [call.error for call in turn.calls if call.failed and call.action is not Action.READ]
    verdict = turn.reply.lstrip("#* \n").partition("\n")[0][:_VERDICT]
    names_itself = turn.text and turn.text.lower() in verdict.lower()
    if (errors or names_itself) and (verdict.startswith("❌") or _SAYS_IT_FAILED.search(verdict)):
        return Run(seconds, True, next(filter(None, map(cause_in_words, reversed(errors))), None))
    return Run(seconds, False)
