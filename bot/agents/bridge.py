"""The plugin's child process. A line of JSON comes in for each request, and a line goes out."""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

import msgspec

from bot.chat.log import cause
from bot.context import Context
from bot.environment import load_environment
from core.context.hooks import Answer, Hook, answer_hook
from core.nightly.heartbeat import note_compaction
from core.openclaw.events import UNREADABLE
from core.openclaw.sources import read_lines
from core.wording import Problem

# Requests that are no hooks. Each `module:function` is given the line, and returns the fields of its answer.
_HANDLERS = {
    "command": "bot.agents.command:answer_command",
    "sent": "bot.agents.sent:note_sent",
    "tool": "bot.agents.native:answer_call",
}


def serve(context: Context) -> None:
    for line in filter(None, read_lines(sys.stdin.buffer)):
        try:
            hook = msgspec.json.decode(line, type=Hook)
        except UNREADABLE:
            continue
        answer = Answer(hook.id)
        fields: dict[str, object] = {}
        try:
            # Read again each time: the gateway may run for months, and this process with it.
            fresh = replace(context.afresh(), environment=load_environment(context.environment.inherited, Path()))
            if hook.hook in _HANDLERS:
                handler: Callable[[Context, bytes], dict[str, object]] = resolve_name(_HANDLERS[hook.hook])
                fields = handler(fresh, line)
            else:
                _answer_hook(fresh, hook, answer)
        except Problem as problem:
            answer.error = problem.message.say(context.lang)
        except Exception as error:  # its text could quote a message
            answer.error = cause(error)
        sys.stdout.buffer.write(msgspec.json.encode(msgspec.to_builtins(answer) | fields) + b"\n")
        sys.stdout.buffer.flush()


def _answer_hook(context: Context, hook: Hook, answer: Answer) -> None:
    answer_hook(context.world, hook, context.settings.context_budget, answer)
    if hook.hook == "compaction":
        note_compaction(context.world, hook.agent_in(context.world.installation))
