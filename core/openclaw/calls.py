"""Tool calls, and telling which of them failed."""

import re
from typing import Any

import msgspec

from core.openclaw.config import lookup, lookup_text, whole_number
from core.openclaw.errors import name_error
from core.openclaw.events import NULL, UNREADABLE, Block, Message
from core.text.patterns import lazy
from core.text.words import fingerprint
from core.transcripts.turns import MAX_TARGET, Action, Call

RELAY_SIGNS = (b"sessions_send", b"openclaw agent ")  # one stands in each call that writes to another agent
_MAX_WRITTEN = 3000


class _Details(msgspec.Struct, rename="camel", gc=False):
    status: Any = None
    exit_code: Any = None
    error: Any = None
    is_error: Any = None
    session_id: Any = None
    result: msgspec.Raw = NULL
    details: msgspec.Raw = NULL


_NO_DETAILS = _Details()
_DETAILS: msgspec.json.Decoder[_Details | None] = msgspec.json.Decoder(_Details | None)
_ACTIONS = {"exec": Action.RUN, "bash": Action.RUN, "read": Action.READ, "write": Action.WRITE, "edit": Action.WRITE}
_FAILED = ("error", "failed", "timeout", "forbidden", "denied")
_UNFINISHED = ("running", "approval-pending")
_NOT_IN_A_NAME = lazy(r"[^\w.-]")
_FUNCTION = lazy(r"^[ \t]{0,8}(?:export |pub |async ){0,3}(?:def|function|func|fn|class) (\w{2,40})", re.MULTILINE)
_APPENDS_TO_NOTES = lazy(r"(?:>|tee -a) ?\S{0,200}\.md")
_AGENT_MESSAGE = lazy(r"openclaw agent .{0,200}?(?:-m|--message)[ =](\"[^\"]*\"|'[^']*')")
# These exit with 1 to say "no match" or "different".
_ANSWERS_BY_STATUS = lazy(r"(?:^|[|;&] ?)(?:[ef]?grep|rg|pgrep|diff|cmp|test|which|command -v|lsof|\[) [^|;&]*$")
_EXIT_NOTE = lazy(r"\(?(?:Command|Process) exited with code ([1-9]\d*)\)?\.?\s*$")
_ERROR_BODY = lazy(r'\s*\{\s*"(?:status"\s*:\s*"(?:error|failed)"|(?:ok|success)"\s*:\s*false|error"\s*:\s*["{])')


def start_call(block: Block, entry: str, seconds: float) -> Call:
    tool, arguments = tool_and_arguments(block)
    call = Call(_NOT_IN_A_NAME.sub("", tool)[:40] or "tool", _ACTIONS.get(tool, Action.OTHER), entry, seconds)
    if call.action is Action.RUN:
        call.target = lookup_text(arguments, "command")
        if _APPENDS_TO_NOTES.search(call.target, 0, MAX_TARGET):
            call.written = call.target[:_MAX_WRITTEN]
        if sent := _AGENT_MESSAGE.search(call.target):
            call.relays = fingerprint(sent[1])
    elif call.action is not Action.OTHER:
        call.target = lookup_text(arguments, "path") or lookup_text(arguments, "file_path")
        whole = lookup_text(arguments, "content")
        written = whole or _added_by(arguments)
        if call.action is Action.WRITE and call.target.endswith(".md"):
            call.written, call.is_addition = written[-_MAX_WRITTEN:] or " ", not whole
        call.functions = tuple(dict.fromkeys(_FUNCTION.findall(written[:20_000])))[:5]
    elif text_sent(block):
        call.action = Action.SEND
    elif tool == "sessions_send":
        call.relays = fingerprint(lookup_text(arguments, "message"))
    call.target = call.target[:MAX_TARGET]
    return call


def _added_by(edit: Any) -> str:
    """Return the lines that an edit adds. It may be a list of edits, and the keys have had two spellings."""
    edits = lookup(edit, "edits")
    added = []
    for part in edits if isinstance(edits, list) else [edit]:
        old = set((lookup_text(part, "oldText") or lookup_text(part, "old_string")).split("\n"))
        new = lookup_text(part, "newText") or lookup_text(part, "new_string")
        added += [line for line in new.split("\n") if line not in old]
    return "\n".join(added)


def text_sent(block: Block) -> str:
    """Return the text that a call sends to a chat, if it sends any."""
    tool, arguments = tool_and_arguments(block)
    return lookup_text(arguments, "message") if tool == "message" else ""


def tool_and_arguments(block: Block) -> tuple[str, Any]:
    if block.name == "tool_call":  # newer releases reach most tools through this one
        return lookup_text(block.arguments, "id").rpartition(":")[2] or block.name, lookup(block.arguments, "args")
    return block.name or "", block.arguments


def finish_call(call: Call, result: Message) -> None:
    """Note how the call ended. Few failures set `isError`: most show in the status, the exit code or the output."""
    details = _details(result.details)
    wrapped = _details(details.result)  # `tool_call` nests the real tool's result in its own
    is_error = result.is_error or wrapped.is_error is True
    if len(wrapped.details) > len(NULL):
        details = _details(wrapped.details)
    if details.status in _UNFINISHED and not is_error:
        return
    code = whole_number(details.exit_code)
    call.failed = bool(is_error or details.status in _FAILED or details.error or code)
    if not call.failed and code == 0:
        return
    output = result.text()
    if code is None and call.action is Action.RUN and (note := _EXIT_NOTE.search(output[-60:])):
        code, call.failed = int(note[1]), True
    # A file that was read may itself hold an error body, so there only the host's own form counts.
    if _ERROR_BODY.match(output[:200]) and (call.action is not Action.READ or '"tool":' in output[:60]):
        call.failed = True
    if not call.failed:
        return
    call.error = name_error(f"{details.error or ''}\n{output}")
    if code == 1 and not call.error and _ANSWERS_BY_STATUS.search(call.target):
        call.failed = False
    elif code and not call.error:
        call.error = f"exit {code}"


def background_session(result: Message) -> str:
    """The session by which the agent asks after a command that goes on in the background."""
    details = _details(result.details)
    return str(details.session_id or _details(_details(details.result).details).session_id or "")


def _details(raw: msgspec.Raw) -> _Details:
    try:
        return _NO_DETAILS if raw is NULL else _DETAILS.decode(raw) or _NO_DETAILS
    except UNREADABLE:
        return _NO_DETAILS  # tools may put anything here
