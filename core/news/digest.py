"""From what the sources sent to the day's stories, and their two collections in Markdown."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from core.news import notion, opinion, outages
from core.news.ranking import HIGH, Taste, rank
from core.news.stories import Fetched
from core.store import stories
from core.store.database import open_state, transaction
from core.store.draft import Draft, MemoryFile
from core.store.journal import Operation
from core.store.markdown import as_text
from core.store.stories import Round, Story
from core.store.writer import Writer
from core.text.strings import md5
from core.wording import Message, UsageProblem, news
from core.world import World

Collections = Mapping[str, Sequence[Story]]  # "all" and "top"


def keep(
    world: World, sources: Mapping[str, Fetched], interests: Sequence[str], folder: Path, for_notion: Iterable[str]
) -> tuple[Collections, Round]:
    """Rank and store the new stories, write them to `folder`, and queue the collections that are `for_notion`.

    Returns the collections, and the record of this fetch.
    """
    if any(folder.resolve().is_relative_to(workspace) for workspace in world.workspaces):
        raise UsageProblem(news.INSIDE_A_WORKSPACE(path=folder))
    fetched = [story for source in sources.values() for story in source.stories]
    validators = {md5(address): source.validators for address, source in sources.items() if source.validators}
    with open_state(world.home, writing=True) as db:
        fresh, warnings = judge(db, world, fetched, interests)
        collections = {"all": fresh, "top": [story for story in fresh if story.score >= HIGH]}
        operation = Operation("news", world.now, undoable=False)
        writer = Writer(db, world.home, lambda path: False, operation, world.limits.step_seconds)
        writer.apply(partial(_write_collections, world, folder, collections))
        last = stories.read_round(db)
        failing = outages.followed(last.outages if last else {}, sources, world.today, world.lang)
        troubles = outages.troubles(sources, failing, world.today, world.lang)
        latest = Round(world.today, [*troubles, *(each.say(world.lang) for each in warnings)], validators, failing)
        with transaction(db):
            stories.save(db, fresh, fetched, latest)
            for name in for_notion:
                notion.queue(db, world, name, collections[name])
    return collections, latest


def judge(
    db: sqlite3.Connection, world: World, fetched: Sequence[Story], interests: Sequence[str]
) -> tuple[list[Story], list[Message]]:
    """The new stories, the best first, and any warnings. The owner's marks shift the model's scores as well."""
    fresh, echoes = stories.unseen(db, fetched)
    ranked = rank(fresh, interests, echoes, world.now, world.lang)
    taste = Taste(stories.marked(db), ranked)
    scored = sorted(map(taste.applied, ranked), key=lambda story: -story.score)
    if not world.model:
        return scored, []
    read, warnings = opinion.read(db, world.model, scored, interests, world.today, world.lang)
    by_id = {story.id: taste.applied(story) for story in read}
    return sorted((by_id.get(story.id, story) for story in scored), key=lambda story: -story.score), warnings


def _write_collections(world: World, folder: Path, collections: Collections, draft: Draft) -> None:
    """Each has a file a day, to which a story is added once."""
    for name, collection in collections.items():
        file = MemoryFile(folder, f"{name}/{world.today}.md")
        document = draft.document(file).titled(news.COLLECTIONS[name].say(world.lang, day=world.today))
        endings = {line.rstrip()[-12:] for line in document.lines}
        if lines := [line for story in collection if f"{story.id} -->" not in endings for line in _lines(story)]:
            draft.write(file, document.appended(lines).to_bytes())


def _lines(story: Story) -> list[str]:
    lines = [f"- **{as_text(story.title)}** <!-- {story.id} -->", f"  <{story.address}>"]
    if story.summary:
        lines.append(f"  — {as_text(story.summary)}")
    return [*lines, f"  ({as_text(f'{story.category} · {story.score:.2f} · {story.source}')})"]
