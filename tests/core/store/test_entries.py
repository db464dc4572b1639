from datetime import date
from pathlib import Path

import pytest

from core.store.draft import MemoryFile
from core.store.entries import ParsedFile, Shape
from core.store.markdown import Document
from tests.kit import RULE

MIXED = """\
# Memory

## Shop

- Servers
  - web is upstairs

1. Restart it

| part | port |
|---|---|
| web | 8081 |

It opens at nine.

> Somebody said so.
"""


def entries(text):
    return ParsedFile(MemoryFile(Path(), "MEMORY.md"), Document.from_text(text)).entries()


def test_every_block_is_an_entry_with_its_shape_and_its_lines():
    assert [(entry.shape, entry.line, len(entry.span), entry.text) for entry in entries(MIXED)] == [
        (Shape.BULLET, 5, 2, "Servers"),
        (Shape.NESTED, 6, 1, "web is upstairs"),
        (Shape.STEP, 8, 1, "Restart it"),
        (Shape.ROW, 12, 1, "| web | 8081 |"),
        (Shape.LINE, 14, 1, "It opens at nine."),
        (Shape.QUOTED, 16, 1, "Somebody said so."),
    ]


def test_an_entry_knows_what_it_stands_under():
    _, nested, _, row, *_ = entries(MIXED)
    assert nested.headings == ("Shop",)
    assert [parent.text for parent in nested.parents] == ["Servers"]
    assert [parent.text for parent in row.parents] == ["| part | port |"]


@pytest.mark.parametrize(
    ("line", "text", "statement"),
    [
        ("- 2026-01-03 Owner: “tea first” <!-- filed 12:00 main/s1 -->", "tea first", "tea first"),
        ("- [2026-01-03] tea first <!-- why -->", "[2026-01-03] tea first <!-- why -->", "tea first"),
        ("- 2026-01-03 tea first\n  and then toast", "2026-01-03 tea first", "tea first and then toast"),
    ],
)
def test_the_wordings_whose_fingerprints_are_stored(line, text, statement):
    (entry,) = entries(line)
    assert entry.text == text
    assert entry.statement == statement
    assert entry.day == date(2026, 1, 3)


def test_a_wrapped_sentence_stays_together():
    wrapped = "The nightly backup of the shop's database goes to the second disk in\nthe cupboard"
    (paragraph,) = entries(f"{wrapped}\nIt is blue")
    assert [part.lines for part in paragraph.sentences()] == [tuple(wrapped.split("\n")), ("It is blue",)]


@pytest.mark.parametrize("bullet", ["- \n", "-\n", "1. \n"])
def test_an_empty_bullet_stops_no_command(host, bullet):
    host.memory.write_text(f"{bullet}\n- tea\n")
    host.chat(RULE)
    host("run")
    assert RULE in host.memory.read_text()
    assert RULE in host("why", RULE).text
    assert host("cleanup").data["findings"] == []
