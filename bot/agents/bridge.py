"""The plugin's child process. A line of JSON comes in for each hook, and a line goes out."""

import sys
from dataclasses import replace
from pathlib import Path

import msgspec

from bot.chat.log import cause
from bot.context import Context
from bot.environment import load_environment
from core.context.hooks import Answer, Hook, answer_hook
from core.nightly.heartbeat import note_compaction
from core.openclaw.events import UNREADABLE
from core.openclaw.sources import read_lines
from core.wording import Problem


def serve(context: Context) -> None:
    for line in read_lines(sys.stdin.buffer):
        try:
            hook = msgspec.json.decode(line or b"", type=Hook)
        except UNREADABLE:
            continue
        answer = Answer(hook.id)
        try:
            # Read again each time: the gateway may run for months, and this process with it.
            fresh = replace(context.afresh(), environment=load_environment(context.environment.inherited, Path()))
            answer_hook(fresh.world, hook, fresh.settings.context_budget, answer)
            if hook.hook == "compaction":
                note_compaction(fresh.world, hook.agent_in(fresh.world.installation))
        except Problem as problem:
            answer.error = problem.message.say(context.lang)
        except Exception as error:  # its text could quote a message
            answer.error = cause(error)
        sys.stdout.buffer.write(msgspec.json.encode(answer) + b"\n")
        sys.stdout.buffer.flush()
