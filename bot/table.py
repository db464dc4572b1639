"""The command table. The command line, its help and the reference page all come from it."""

from typing import Any

from bot.command import Access, Arguments, Command
from bot.commands import demo, diary, doctor, run, undo
from bot.wording import usage

COMMANDS: tuple[Command[Any], ...] = (
    Command("today", usage.TODAY, diary.TodayArguments, Access.OWNER, diary.today),
    Command("day", usage.DAY, diary.DayArguments, Access.OWNER, diary.day),
    Command("run", usage.RUN, run.RunArguments, Access.OWNER, run.run),
    Command("undo", usage.UNDO, undo.UndoArguments, Access.OWNER, undo.undo),
    Command("history", usage.HISTORY, Arguments, Access.OWNER, undo.history),
    Command("doctor", usage.DOCTOR, Arguments, Access.TERMINAL, doctor.doctor),
    Command("demo", usage.DEMO, Arguments, Access.TERMINAL, demo.demo),
)
