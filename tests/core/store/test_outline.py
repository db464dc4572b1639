"""Plain bullets skip the parser, and the outline stays what the parser would give."""

import random

import pytest

from core.store import outline

LINES = [
    *["- plain words ", "- 2026-05-12 发票存成 PDF", "- a: `b` <!-- c"] * 12,
    *("", "", "text", "# Title", "---", "===", "```", "  ```", "<!--", "-->", "<div>", "> quote", "  more", "    code"),
    *("  - inner", "- 1. step", "1. step", "- a --> b", "* star", "- - a", "-", "a | b", "-|-", "- | -", "[a]: b"),
]  # fmt: skip


def described(lines):
    whole = outline._parse(lines)
    sections = [
        (part.title, part.start, part.body, part.end, part.outer, [(it.type, it.level, at) for it, at in part.blocks])
        for part in whole.sections
    ]
    return sections, whole.statements, whole.append_at, whole.open_fence


def test_leaving_plain_bullets_out_changes_no_outline(monkeypatch):
    rng = random.Random(0)
    documents = [[f"{line}\n" for line in rng.choices(LINES, k=rng.randrange(16))] for _ in range(200)]
    quickly = list(map(described, documents))
    monkeypatch.setattr(outline, "_lines_to_parse", lambda texts: range(len(texts)))
    assert quickly == list(map(described, documents))


@pytest.mark.parametrize("space", ["\u3000", "\xa0", "\x0b", " \u2003 "])
def test_a_line_of_any_spaces_is_blank(host, space):
    host.file("MEMORY.md", f"# Notes\n\n{space}\n\n- 发票存成 PDF\n{space}\n仓库在三楼\n\n- 发票存成 PDF\n")
    assert [finding["kind"] for finding in host("cleanup").data["findings"]] == ["duplicate"]
    assert "仓库在三楼" in [row["text"] for row in host("list").data["memories"]]
