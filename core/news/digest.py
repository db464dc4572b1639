"""From what the sources sent to the day's stories, and their two collections in Markdown."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from core.news import opinion
from core.news.ranking import HIGH, Taste, rank
from core.news.stories import Story
from core.store import stories as store
from core.store.draft import Draft, MemoryFile
from core.store.markdown import as_text
from core.wording import Lang, Message, news
from core.world import World


@dataclass(frozen=True)
class Judged:
    stories: list[Story]  # the best first
    warnings: list[Message]


def judge(db: sqlite3.Connection, world: World, fetched: Sequence[Story], interests: Sequence[str]) -> Judged:
    """The owner's marks shift the model's scores as they do our own."""
    fresh, echoes = store.unseen(db, fetched)
    ranked = rank(fresh, interests, echoes, world.now, world.lang)
    taste, warnings = Taste(store.marked(db), ranked), list[Message]()
    scored = sorted((taste.applied(story) for story in ranked), key=lambda story: -story.score)
    if world.model:
        read, warnings = opinion.read(db, world.model, scored, interests, world.today, world.lang)
        by_id = {story.id: taste.applied(story) for story in read}
        scored = sorted((by_id.get(story.id, story) for story in scored), key=lambda story: -story.score)
    return Judged(scored, warnings)


def collections(stories: Sequence[Story]) -> dict[str, Sequence[Story]]:
    return {"all": stories, "top": [story for story in stories if story.score >= HIGH]}


def write_collections(draft: Draft, folder: Path, stories: Sequence[Story], day: date, lang: Lang) -> None:
    """A file a day in each, to which a story is added once."""
    for name, own in collections(stories).items():
        file = MemoryFile(folder, f"{name}/{day}.md")
        document = draft.document(file).titled(news.COLLECTIONS[name].say(lang, day=day))
        held = {line.rstrip()[-12:] for line in document.lines}
        lines = [line for story in own if f"{story.id} -->" not in held for line in _lines(story)]
        if lines:
            draft.write(file, document.appended(lines).to_bytes())


def _lines(story: Story) -> list[str]:
    about = f"{story.category} · {story.score:.2f} · {story.source}"
    lines = [f"- **{as_text(story.title)}** <!-- {story.id} -->", f"  <{story.address}>"]
    return [*lines, *[f"  — {as_text(story.summary)}"] * bool(story.summary), f"  ({as_text(about)})"]
