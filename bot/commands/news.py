"""`news`: the digest so far, and the owner's marks."""

from collections.abc import Sequence
from dataclasses import replace

from adapters.chat.escape import inert
from adapters.chat.reply import Button, Item, Reply, Section
from bot.arguments import NEWS_SHOWN, News
from bot.commands.lists import in_chat
from bot.context import Context
from bot.wording import answers
from bot.wording import news as says
from core.news.ranking import HIGH
from core.store.choices import UNNUMBERED, Act, Choice
from core.store.stories import Story, last_round, mark, of_day
from core.text.words import words
from core.wording import Message, UsageProblem

_WITH_BUTTONS = 10
_ASKED_IN_A_CHAT = 5
_MARKS = {"more": (1, says.MORE_OF_IT), "less": (-1, says.LESS_OF_IT), "unmark": (0, says.UNMARKED)}
_ALL = "news --limit 500"


def news(context: Context, arguments: News) -> Reply:
    if arguments.action == "show":
        is_brief = context.by_number and not arguments.was_given("limit")
        return show_digest(context, _ASKED_IN_A_CHAT if is_brief else arguments.limit)
    name, (vote, phrase) = "".join(words(arguments.id)), _MARKS[arguments.action]
    if not (story := mark(context.settings.home, name, vote)):
        raise UsageProblem(says.NO_SUCH_STORY(id=name[:20], program=context.program, action=arguments.action))
    reply = Reply(inert(context.say(phrase, title=story.title)), {"id": story.id})
    if not (vote and in_chat(context)):
        return reply
    way_back = Choice(UNNUMBERED, "", {Act.UNDO: f"news unmark {story.id}"})
    return replace(reply, sections=[Section(context.say(says.HOW_TO_UNMARK))], choices=(way_back,))


def show_digest(context: Context, limit: int = NEWS_SHOWN, warnings: Sequence[Message] = ()) -> Reply:
    """The digest of the latest day that was fetched."""
    say, home = context.say, context.settings.home
    if not (last := last_round(home)):
        text = say(says.NOT_YET if context.settings.has_news else says.OFF)
        return Reply(text, {"date": None, "items": [], "errors": []})
    stories = of_day(home, last.day)
    shown, errors = stories[:limit], [*last.troubles, *(warning.say(context.lang) for warning in warnings)]
    # Or an empty digest would look like a day without news.
    why_empty = [] if stories or errors else [outage.cause for outage in last.dead]
    sections = [Section(lines=[inert(f"⚠️ {error}") for error in (*errors, *why_empty)])]
    sections += [_section(number, story) for number, story in enumerate(shown, 1)]
    more = _ALL if len(stories) > limit else ""
    if more:
        phrase = answers.HOW_TO_SEE_MORE if context.by_number else says.THE_REST
        sections.append(Section(say(phrase, count=len(stories) - limit)))
    if shown:
        sections.append(Section(say(says.MARK_BY_NUMBER if context.by_number else says.HOW_TO_MARK)))
    choices = tuple(
        Choice(number, inert(story.title), {Act.YES: f"news more {story.id}", Act.NO: f"news less {story.id}"})
        for number, story in enumerate(shown, 1)
    )
    buttons = tuple(
        Button(f"{place + 1} {sign}", f"news {action} {story.id}", place // 2, place + 1)
        for place, story in enumerate(shown[:_WITH_BUTTONS])
        for sign, action in (("👍", "more"), ("👎", "less"))
    )
    title = say(says.TITLE, day=last.day, count=len(stories), top=sum(story.score >= HIGH for story in stories))
    data = {"date": str(last.day), "items": [_data(story) for story in shown], "errors": errors}
    return Reply(title, data, buttons=buttons, sections=sections, more=more, choices=choices)


def _section(number: int, story: Story) -> Section:
    """Backticks go, since a fence in one story would swallow the next."""
    star = "⭐ " if story.score >= HIGH else ""
    summary = [f"— {story.summary}"] if story.summary else []
    raw = [f"{star}{story.title} [{story.category}]", *summary, story.address]
    title, *lines = (inert(line).replace("`", "'") for line in raw)
    return Section(items=[Item(title, lines)], numbered=True, first_number=number)


def _data(story: Story) -> dict[str, object]:
    fields = ("id", "title", "summary", "category", "score", "source")
    return {name: getattr(story, name) for name in fields} | {"link": story.address}
