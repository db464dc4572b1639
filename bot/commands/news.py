"""`news`: the digest so far, and the owner's marks."""

from collections.abc import Sequence

from adapters.chat.escape import inert
from adapters.chat.reply import Button, Reply
from bot import arguments as takes
from bot.context import Context
from bot.wording import news as says
from core.news.ranking import HIGH
from core.news.stories import Story
from core.store import stories as store
from core.store.database import open_state
from core.text.strings import words
from core.wording import Message, UsageProblem

_WITH_BUTTONS = 10


def news(context: Context, arguments: takes.News) -> Reply:
    if arguments.action == "show":
        return digest(context, arguments.limit)
    name, vote = "".join(words(arguments.id)), 1 if arguments.action == "more" else -1
    with open_state(context.settings.home, writing=True) as db:
        last = store.last_round(db)
        numbered = {str(number): one.id for number, one in enumerate(store.of_day(db, last.day) if last else (), 1)}
        if not (story := store.mark(db, numbered.get(name, name), vote)):
            raise UsageProblem(says.NO_SUCH_STORY(id=name[:20], program=context.program, action=arguments.action))
    return Reply(
        inert(context.say(says.MORE_OF_IT if vote > 0 else says.LESS_OF_IT, title=story.title)), {"id": story.id}
    )


def digest(context: Context, limit: int = takes.NEWS_SHOWN, more: Sequence[Message] = ()) -> Reply:
    """Of the latest day that was fetched."""
    say = context.say
    with open_state(context.settings.home, writing=False) as db:
        last = store.last_round(db)
        stories = store.of_day(db, last.day) if last else []
    if not last:
        return Reply(
            say(says.NOT_YET if context.settings.has_news else says.OFF), {"date": None, "items": [], "errors": []}
        )
    shown, errors = stories[:limit], [*last.troubles, *(one.say(context.lang) for one in more)]
    blocks = [say(says.TITLE, day=last.day, count=len(stories), top=sum(one.score >= HIGH for one in stories))]
    blocks += ["\n".join(f"⚠️ {line}" for line in errors)] * bool(errors)
    blocks += [_block(number, one) for number, one in enumerate(shown, 1)]
    blocks += [say(says.THE_REST, count=len(stories) - limit)] * (len(stories) > limit) + [
        say(says.HOW_TO_MARK)
    ] * bool(shown)
    buttons = tuple(
        Button(f"{at + 1} {sign}", f"news {action} {one.id}", at // 2)
        for at, one in enumerate(shown[:_WITH_BUTTONS])
        for sign, action in (("👍", "more"), ("👎", "less"))
    )
    data = {"date": str(last.day), "items": [_data(one) for one in shown], "errors": errors}
    return Reply(inert("\n\n".join(blocks)), data, buttons=buttons)


def _block(number: int, story: Story) -> str:
    """Backticks go, since a fence in one story would swallow the next."""
    head = f"{number}. {'⭐ ' * (story.score >= HIGH)}{story.title} [{story.category}]"
    return "\n".join(filter(None, [head, story.summary and f"— {story.summary}", story.address])).replace("`", "'")


def _data(story: Story) -> dict[str, object]:
    fields = ("id", "title", "summary", "category", "score", "source")
    return {name: getattr(story, name) for name in fields} | {"link": story.address}
