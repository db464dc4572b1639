"""Following the calls that would change the owner's set-up, until their results show that they did."""

from typing import Any

from core.openclaw.calls import background_session, tool_and_arguments
from core.openclaw.config import lookup, lookup_text, optional_json
from core.openclaw.events import Block, Message
from core.openclaw.shell_changes import SCHEDULERS, command_changes, file_change
from core.text.patterns import lazy
from core.transcripts.changes import Change, Verb, What
from core.transcripts.turns import Action, Call

_JOB_VERBS = {"add": Verb.ADDED, "remove": Verb.REMOVED, "update": Verb.EDITED}
# Agents add `| tail` or `|| true` to most installs, which hides the exit code.
_DID_NOTHING = lazy(
    r"(?im)^\W{0,4}(?:error\b|npm err|E: |fatal\b|sudo: |traceback)|[✖✗❌]|: (?:command )?not found|permission denied"
    r"|no such file|no module named|PEP 668|exited with code [1-9]"
    r"|already (?:satisfied|installed|the newest)|removed\W{2,4}false"
)
_DID_IT = lazy(r"(?m)^Successfully (?:un)?installed|^Setting up |^added \d+ package")
_OUTPUT_READ = 4000  # characters, from the end

_Attempt = tuple[Call, list[Change]]


class ChangeWatcher:
    """Fills in `Call.changes`, for one transcript."""

    def __init__(self) -> None:
        self._waiting: dict[str | None, _Attempt] = {}  # by the id of the call whose result will tell
        self._background: dict[str, _Attempt] = {}  # slow commands, by the session that the agent polls
        self._job_names: dict[str, str] = {}  # by id, which is all that a removal gives

    def start(self, block: Block, call: Call) -> None:
        tool, arguments = tool_and_arguments(block)
        if tool == "process":
            if attempt := self._background.get(lookup_text(arguments, "sessionId")):
                self._waiting[block.id] = attempt
        elif (changes := self._intended(tool, arguments, call)) or tool in SCHEDULERS:
            self._waiting[block.id] = call, changes

    def finish(self, answered: Call, result: Message) -> None:
        """Take the result of a call, which `finish_call` has already seen."""
        if not (attempt := self._waiting.pop(result.tool_call_id, None)):
            return
        (call, changes), output = attempt, result.text()
        session = background_session(result)
        if answered.failed is None and session:
            self._background[session] = attempt
            return
        self._background.pop(session, None)
        if call.tool in SCHEDULERS:
            self._learn_names(optional_json(output))
        ending = output[-_OUTPUT_READ:] if call.action is not Action.WRITE else ""
        if answered.failed is False and (_DID_IT.search(ending) or not _DID_NOTHING.search(ending)):
            call.changes = tuple(changes)

    def _intended(self, tool: str, arguments: Any, call: Call) -> list[Change]:
        if call.action is Action.RUN:
            return command_changes(lookup_text(arguments, "command"))
        if call.action is Action.WRITE:
            return file_change(call.target)
        action = lookup_text(arguments, "action")
        if tool == "gateway" and action in ("config.patch", "config.apply"):
            return [Change(What.SETTINGS, Verb.EDITED)]
        if tool in SCHEDULERS and action in _JOB_VERBS:
            known = self._job_names.get(lookup_text(arguments, "jobId") or lookup_text(arguments, "id"), "")
            name = lookup_text(arguments, "job", "name") or lookup_text(arguments, "name") or known
            return [Change(What.JOB, _JOB_VERBS[action], name)]
        return []

    def _learn_names(self, answer: object) -> None:
        jobs = lookup(answer, "jobs")
        for job in jobs if isinstance(jobs, list) else [answer]:
            if key := lookup_text(job, "id"):
                self._job_names[key] = lookup_text(job, "name")
