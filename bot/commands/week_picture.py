"""The week's picture: tasks and tokens, by day and agent. Import it only to draw, since it loads Pillow."""

from pathlib import Path

from adapters import chart
from adapters.chart import Chart, Measure, Series
from adapters.system.files import keep_picture
from bot.commands.task_lines import day_name
from bot.commands.usage import amount
from bot.context import Context
from bot.wording import replies
from bot.wording import week as says
from core.nightly.week import Week
from core.wording import Lang


def picture_of(context: Context, week: Week) -> Path:
    """Draw the week into clawdiary's folder. Without a Chinese font its few words are English."""
    font = chart.chinese_font() if context.lang == "zh" else None
    png = chart.draw(chart_of(week, "zh" if font else "en"), font)
    return keep_picture(context.settings.home, f"week-{week.days[-1]}", png)


def chart_of(week: Week, lang: Lang) -> Chart:
    """Agents are named by their ids, which OpenClaw keeps to ASCII."""
    series = [Series(row.agent, [row.tasks, row.tokens]) for row in week.activity()]
    return Chart(
        title=says.SPAN.say(lang, first=day_name(week.days[0], lang), last=day_name(week.days[-1], lang)),
        columns=[(replies.WEEKDAYS[day.weekday()].say(lang), f"{day.month}/{day.day}") for day in week.days],
        measures=[
            Measure(says.TASKS.say(lang)),
            Measure(says.TOKENS.say(lang), lambda tokens: amount(tokens, lang).replace(" ", "")),
        ],
        series=series,
        others=lambda count: says.OTHERS.say(lang, count=count),
        unknown=says.UNKNOWN.say(lang),
    )
