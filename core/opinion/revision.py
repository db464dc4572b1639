"""Applying a model's stored opinions to a digest. No model is called here."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import structs

from core.diary.digest import Digest
from core.diary.exchanges import Exchange
from core.judge import grades
from core.store.items import Item
from core.store.opinions import Opinion, load_opinions, reworded_memories
from core.store.tasks import CLEAR, Task
from core.text.overlap import subjects
from core.text.strings import md5
from core.wording import files

_FOUND = ("model_found",)
_ALONE = 3  # subjects; words with fewer, such as "do it that way", mean something else each time


def item_key(item: Item) -> str:
    return md5(f"item {item.agent} {item.entry} {item.time.timestamp()} {item.text}")


def task_key(task: Task, digest: Digest) -> str:
    """It changes when the task goes on, and when some of its words may no longer be shown."""
    shown = [(exchange.said, exchange.reply) for exchange in exchanges_of(task, digest)]
    return md5(f"task {task.agent} {task.entries} {task.time.timestamp()} {task.title} {task.outcome} {shown}")


def exchanges_of(task: Task, digest: Digest) -> list[Exchange]:
    return [exchange for exchange in digest.exchanges if exchange.entry in task.entries]


def revise_items(db: sqlite3.Connection, digests: Iterable[Digest]) -> None:
    """Regrade and reword the items, and add those that the model found. This holds after the model is unset, too."""
    opinions, written = load_opinions(db), [item for item in reworded_memories(db) if _FOUND[0] not in item.evidence]
    if not (opinions or written):
        return
    reworded: list[Opinion | Item] = [*reversed(opinions.values()), *written]
    by_words = {line.original: line.text for line in reworded if len(subjects(line.original)) >= _ALONE}
    by_message = {(item.entry, item.original): item.text for item in written}
    for digest in digests:
        items = []
        for item in digest.items:  # the same words must get the same wording, or they would be added twice
            opinion = opinions.get(item_key(item), Opinion())
            text = by_message.get((item.entry, item.text)) or by_words.get(item.text) or opinion.text
            items.append(_revised(item, opinion, text))
        items += (item for exchange in digest.exchanges for item in _found(exchange, opinions))
        digest.items[:] = sorted(items, key=lambda item: item.time.timestamp())


def _revised(item: Item, opinion: Opinion, text: str) -> Item:
    if opinion.keep:
        item = grades.regraded(item, {"model_agrees"})
    elif opinion.keep is False and "write_down" not in item.evidence:
        item = grades.regraded(item, {"model_doubts"})
    return structs.replace(item, text=text, original=item.text) if text else item


def _found(exchange: Exchange, opinions: Mapping[str, Opinion]) -> Iterator[Item]:
    source = (exchange.agent, exchange.session, exchange.entry, exchange.time, exchange.sender)
    for found in opinions.get(exchange.key, Opinion()).found:
        original = "" if found.quote == found.text else found.quote
        yield Item(found.text, found.kind, grades.grade(_FOUND), _FOUND, *source, original=original)


def opinions_on_tasks(digest: Digest, opinions: Mapping[str, Opinion]) -> dict[str, Opinion]:
    """Return the opinions that still fit the day's tasks. One that joins a task which has gone on since does not."""
    keys = {task_key(task, digest) for task in digest.tasks}
    fitting = {key: opinions[key] for key in keys if key in opinions and keys.issuperset(opinions[key].joins)}
    return fitting | {part: Opinion(keep=False) for opinion in fitting.values() for part in opinion.joins}


def revise_tasks(digest: Digest, opinions: Mapping[str, Opinion]) -> bool:
    """Reword, join and drop the day's tasks. Return whether the model had an opinion on any."""
    fitting = opinions_on_tasks(digest, opinions)
    tasks = {task_key(task, digest): task for task in digest.tasks}
    revised, titles = [], dict[str, str]()
    for key, task in tasks.items():
        opinion = fitting.get(key, Opinion())
        if opinion.title:
            parts = [task, *(tasks[part] for part in opinion.joins)]
            revised.append(_reworded(parts, opinion))
            titles |= {part.entry: opinion.title for part in parts}
        elif opinion.keep is not False:
            revised.append(task)
    digest.tasks[:] = sorted(revised, key=lambda task: (-task.importance, task.time))
    for place, talk in enumerate(digest.conversations):
        if talk.topic_entry in titles:
            digest.conversations[place] = structs.replace(talk, topic=files.ASKED(text=titles[talk.topic_entry]))
    return bool(fitting)


def _reworded(parts: Sequence[Task], opinion: Opinion) -> Task:
    return structs.replace(
        parts[0],
        time=min(part.time for part in parts),
        end=max(part.end for part in parts),
        title=opinion.title,
        outcome=opinion.outcome,
        status=opinion.status,
        entries=opinion.entries,
        importance=max(part.importance for part in parts),
        is_small=all(part.is_small for part in parts) and opinion.status is parts[0].status,
        answer=" ".join(opinion.entries),
        clarity=max(CLEAR, *(part.clarity for part in parts)),
        is_given_up=parts[0].is_given_up and opinion.status is parts[0].status,
    )
