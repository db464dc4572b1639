"""The `clawdiary` program."""

import gc
import os
import sys
from itertools import takewhile
from pathlib import Path

_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # a run makes millions and hardly any cycles


def main() -> int:
    if sys.getfilesystemencoding() != "utf-8":  # category files have Chinese names
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Workers that cannot be forked import this module again, so it loads the rest only when it is really run.
    from adapters.chat import console
    from adapters.chat.reply import Reply
    from bot.context import Context
    from bot.dispatch import dispatch, refusal
    from bot.environment import Environment, load_environment
    from bot.wording import usage
    from core.wording import Problem

    console.use_utf8()
    flagged = list(takewhile("--".__ne__, sys.argv[1:]))
    as_json = "--json" in flagged
    words = [word for word in flagged if word != "--json"] + sys.argv[1 + len(flagged) :]
    environment = Environment(os.environ)
    try:
        environment = load_environment(os.environ, Path())
        if words == ["--version"]:
            from importlib.metadata import version

            reply = Reply(f"clawdiary {version('clawdiary')}", {"version": version("clawdiary")})
        else:
            with console.progress() as on_progress:
                context = Context(environment, on_progress, as_json=as_json)
                if console.is_interactive() and not as_json:
                    from bot.chat.terminal import dispatch_by_number

                    reply = dispatch_by_number(words, context)
                else:
                    reply = dispatch(words, context)
    except Problem as problem:
        reply = refusal(problem, environment.lang)
    except KeyboardInterrupt:
        reply = refusal(Problem(usage.INTERRUPTED()), environment.lang)
    try:
        console.show(reply, as_json=as_json)
    except BrokenPipeError:  # as after `| head`; Python would complain again when it flushes on exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # or Python would look through every object once more on its way out
    return reply.status
