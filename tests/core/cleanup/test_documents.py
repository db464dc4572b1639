"""Whatever is confirmed, a memory file still reads as its author's document."""

import re
from collections import Counter
from datetime import timedelta
from itertools import count, pairwise
from random import Random

import pytest
from markdown_it import MarkdownIt
from msgspec import convert

from core.store.database import open_state
from core.store.proposals import Cleanup, propose
from tests.fakes.openclaw import obliging_agent
from tests.kit import NIGHT, RULE

POINTER = re.compile(r"Details are in (memory/\S+\.md)")
SAID_OFTEN = ["Water the ferns on Fridays", "The van is green", "The shop is on port 8080", "The shop is on port 9090"]
WHO = "The owner runs a tea shop"


class Author:
    """Writes a document of every kind of block. `whole` are the blocks that must never be taken apart."""

    def __init__(self, seed):
        self.random, self.numbers, self.whole = Random(seed), count(), []

    def words(self):
        letters = (self.random.choices("bdfgklmprstvz", k=6) for _ in range(self.random.randint(3, 12)))
        return f"w{next(self.numbers)} " + " ".join(map("".join, letters))

    def line(self):
        return self.random.choice(SAID_OFTEN) if self.random.random() < 0.12 else self.words()

    def several(self, form, text):
        return "\n".join(form.format(text(), number + 1) for number in range(self.random.randint(1, 4)))

    def block(self):
        kind = self.random.choice(["list", "list", "nested", "led", "prose", "steps", "table", "code", "quote", "rule"])
        if kind == "list":
            return self.several("- {}", self.line)
        if kind == "nested":
            return f"- {self.words()}:\n{self.several('  - {}', self.line)}"
        if kind == "led":
            return f"**{self.words()[:12].strip()}:**\n{self.several('- {}', self.line)}"
        if kind == "prose":
            return f"{self.words()}."
        if kind == "rule":
            return self.random.choice([f"- Always keep {self.words()}", f"- [ ] {self.words()}"])
        body = {
            "steps": self.several("{1}. {0}", self.line),
            "table": "| what | no. |\n|---|---|\n" + self.several("| {} | {} |", self.words),
            "code": f"```sh\n# {self.words()}\n\n- {self.line()}\n```",
            "quote": self.several("> {}", self.line),
        }[kind]
        self.whole.append(f"{self.words()}:\n\n{body}")
        return self.whole[-1]

    def section(self, level):
        day = f"2026-{self.random.randint(1, 4):02}-{self.random.randint(1, 28):02}"
        title = day if level == 2 and self.random.random() < 0.5 else f"Topic {next(self.numbers)}"
        inner = [self.section(level + 1) for _ in range(self.random.choice([0, 0, 2]) if level < 4 else 0)]
        blocks = [self.block() for _ in range(self.random.randint(0 if inner else 1, 3))]
        divider = ["---"] if not inner and self.random.random() < 0.3 else []
        return self.random.choice(["\n", "\n\n"]).join(
            ["#" * level + f" {title}", "\n\n".join(blocks + inner + divider)]
        )

    def document(self):
        sections = [self.section(2) for _ in range(self.random.randint(3, 14))]
        sections.insert(self.random.randrange(len(sections)), f"## About the owner\n\n- {WHO}\n- {self.words() * 4}")
        return "\n\n".join(["# Memory", *sections]) + "\n"


def texts_of(host):
    return {path.relative_to(host.workspace).as_posix(): path.read_text() for path in host.workspace.rglob("*.md")}


def placed_lines(text):
    """Each line of content with the headings that it stands under, as a Markdown parser reads them."""
    tokens, path = MarkdownIt().enable("table").parse(text), {}
    for above, token in pairwise(tokens):
        if above.type == "heading_open":
            path = {tag: title for tag, title in path.items() if tag < above.tag} | {above.tag: token.content}
        elif token.type in ("inline", "fence"):
            yield token.content, tuple(title for tag, title in path.items() if tag != "h1")


def assert_nothing_dangles(text):
    lines = [line for line in re.sub(r"(?s)```.*?```", "code", text).splitlines() if line.strip() not in ("", "---")]
    for line, below in pairwise([*lines, "# end"]):
        if line.startswith("##"):
            assert not re.match(rf"#{{1,{line.index(' ')}}} ", below), f"nothing under {line}"
        elif line.startswith("- ") and line.endswith(":"):
            assert below.startswith("  - "), f"nothing under {line}"
        elif line.endswith(":**"):
            assert below.startswith("- "), f"nothing under {line}"


def assert_reads_well(author, original, texts):
    live = {name: text for name, text in texts.items() if ".archive" not in name}
    for text in live.values():
        assert_nothing_dangles(text)
    assert [block for block in author.whole if not any(block in text for text in live.values())] == []
    before = Counter(placed_lines(original))
    after = Counter(line for text in live.values() for line in placed_lines(text) if not POINTER.match(line[0]))
    assert [words for words, _ in after - before if words not in ("what", "no.")] == []
    archive = "".join(text for name, text in texts.items() if name not in live)
    assert [words for words, _ in before - after if words.strip("*:") not in archive] == []
    for words in SAID_OFTEN[:2]:
        assert (words in "".join(live.values())) == (words in original)
    needed = [line for line in original.splitlines() if re.search(rf"Always keep|\[ \]|{WHO}", line)]
    assert [line for line in needed if line not in texts["MEMORY.md"]] == []
    assert set(POINTER.findall(texts["MEMORY.md"])) == live.keys() - {"MEMORY.md"}


@pytest.mark.parametrize("seed", [seed for seed in range(20) if len(Author(seed).document()) > 6000][:10])
def test_confirming_everything_keeps_the_document_and_leaves_nothing_to_do(host, seed):
    author = Author(seed)
    host.memory.write_text(original := author.document())
    before, report = host.files(), host.say("/memory cleanup")
    assert len(report.text) <= 2000
    done = host("confirm", report.data["proposal"])
    assert done.data["skipped"] == []
    assert_reads_well(author, original, texts_of(host))
    assert [size["after"] for size in report.data["sizes"]] in ([], [host.memory.stat().st_size])
    actions = [entry["action"] for finding in host("cleanup").data["findings"] for entry in finding["entries"]]
    assert [action for action in actions if action != "ask"] == []
    host("undo")
    assert host.files() == before


@pytest.mark.parametrize("seed", range(100, 108))
def test_any_findings_in_any_order_keep_the_document(host, seed):
    author = Author(seed)
    host.memory.write_text(original := author.document())
    before, report = host.files(), host("cleanup").data
    numbered, operations = list(enumerate(report["findings"], start=1)), []
    for number, finding in author.random.sample(numbered, min(len(numbered), 8)):
        side = author.random.choice("ab") if finding["entries"][0]["action"] == "ask" else ""
        done = host("confirm", f"{report['proposal']}.{number}{side}").data
        assert done["done"] or finding["kind"] != "slim"
        assert_reads_well(author, original, texts_of(host))
        operations += filter(None, [done["operation"]])
    for operation in reversed(operations):
        host("undo", operation)
    assert host.files() == before


def cleaned(host, text):
    host.memory.write_text(text)
    host("confirm", host("cleanup").data["proposal"])
    return host.memory.read_text()


KEPT = "## Garden\n\n- Water the garden ferns on Fridays, because it is dry\n"
COPY = "Water the garden ferns on Fridays"
PACKING = "**Packing:**\n1. Weigh\n2. Seal\n\nThen label it.\n\n"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"{KEPT}\n## Misc\n\n### Other\n\n- {COPY}\n", KEPT),
        (f"{KEPT}\nNotes:\n- {COPY}\n\nThe end.\n", f"{KEPT}\nThe end.\n"),
        (f"{KEPT}- Notes:\n  - {COPY}\n", KEPT),
        (f"{KEPT}\n---\n\n## Misc\n\n- {COPY}\n\n---\n\n## Van\n\nGreen\n", f"{KEPT}\n---\n\n## Van\n\nGreen\n"),
        (f"{KEPT}\n## Facts\n\n1. Tea\n2. {COPY}\n3. Cups\n", f"{KEPT}\n## Facts\n\n1. Tea\n2. Cups\n"),
        ("- Van\n  - green\n- Tea\n- Van\n  - green\n", "- Van\n  - green\n- Tea\n"),
        (f"{PACKING}{PACKING}**Post:**\n- By noon\n", f"{PACKING}**Post:**\n- By noon\n"),
        (f"## Shop\n\n{PACKING}{KEPT}\n## Shop\n\n{PACKING}", f"## Shop\n\n{PACKING}{KEPT}\n"),
    ],
)
def test_a_copy_leaves_with_its_children_and_with_what_only_introduced_it(host, text, left):
    assert cleaned(host, text) == left


@pytest.mark.parametrize(
    "text",
    [
        f"{KEPT}\nOn opening the shop:\n1. {COPY}\n2. Unlock the till\n",
        f"{KEPT}\n## Checklist\n\n- {COPY}\n- Unlock the till\n",
        f"{KEPT}\n{COPY}\n\n```sh\nwater --ferns\n```\n",
        "## 2026-01-01\n\n**Tomorrow:**\n- Order more tea\n\n## 2026-01-02\n\n**Tomorrow:**\n- Order more tea\n",
    ],
)
def test_a_copy_stays_where_its_surroundings_need_it(host, text):
    host.memory.write_text(text)
    assert host("cleanup").data["findings"] == []


def story(title, lines=60):
    prose = "\n\n".join(f"{title[:3]}{number} {'so ' * (number // 3)}it went." for number in range(lines))
    return f"## {title}\n\nIt began so.\n\n### Later\n\n{prose}\n"


def test_a_section_lands_whole_under_its_heading_and_leaves_a_pointer(host):
    old, new = story("Feb 3, 2026 — Opening", 80), story("Mar 1, 2026 — Fair")
    left = cleaned(host, f"# Memory\n\n{new}\n---\n\n{old}\n---\n\n## 规则\n\n- {RULE}\n")
    pointer = "## Feb 3, 2026 — Opening\n\n- Details are in memory/projects/history.md\n"
    assert left == f"# Memory\n\n{new}\n---\n\n{pointer}\n---\n\n## 规则\n\n- {RULE}\n"
    assert host.file("memory/projects/history.md").read_text() == f"# history (moved from MEMORY.md)\n\n{old}"


def test_many_short_days_share_one_pointer(host):
    days = [
        f"## 2026-{month:02}-{day:02}\n\n- Sold m{month}d{day} {'tea ' * 15}pots\n"
        for month in (1, 2, 3)
        for day in range(1, 29)
    ]
    left = cleaned(host, "\n".join(days))
    assert len(left.encode()) < 5 * 1024
    assert left.startswith("## 2026-01-01\n\n- Details are in memory/projects/history.md (with ")
    assert left.count("Details") == 1
    assert all(day in left + host.file("memory/projects/history.md").read_text() for day in days)
    assert host("cleanup").data["findings"] == []


def test_what_has_moved_out_does_not_go_stale(host):
    cleaned(host, "## 2026-01-01\n\n" + "".join(f"- Sold lot{number} {'tea ' * 22}pots\n" for number in range(60)))
    assert host("cleanup", now=NIGHT + timedelta(days=90)).data["findings"] == []


def test_a_section_that_gained_a_line_since_the_report_stays(host):
    host.memory.write_text(story("Feb 3, 2026", 110))
    report = host("cleanup")
    host.memory.write_text(edited := host.memory.read_text() + f"\n{RULE}\n")
    assert host("confirm", report.data["proposal"]).data["skipped"] == [1]
    assert host.memory.read_text() == edited


def test_a_guarded_file_is_slimmed_by_its_agent(host):
    host.memory.write_text(text := f"{story('Feb 3, 2026', 110)}\n{KEPT}")
    host.guard(host.memory)
    obliging_agent(host)
    assert host("confirm", host("cleanup").data["proposal"]).data["done"] == [1]
    assert "It began" not in host.memory.read_text()
    assert host.file("memory/projects/history.md").read_text().endswith(text.removesuffix(f"\n{KEPT}"))


def test_a_report_of_the_release_before_moves_its_section_whole(host):
    body = ["", "It began so.", "", "| what | no. |", "|---|---|", "| tea | 1 |", "", "---"]
    host.memory.write_text("\n".join(["## Fair", *body, "", KEPT]))
    spot = {
        "relative": "MEMORY.md",
        "line": 2,
        "text": " ".join(filter(None, body)),
        "lines": body,
        "headings": ["Fair"],
    }
    stored = {"kind": "slim", "workspace": str(host.workspace), "spots": [spot], "goes": [0], "to": "memory/fair.md"}
    with open_state(host.own, writing=True) as db:
        name = propose(db, convert({"findings": [stored]}, Cleanup), NIGHT, timedelta(days=7))
    assert "It began so." in host("cleanup", "--details", name).text
    host("confirm", name)
    assert host.memory.read_text() == f"## Fair\n\n- Details are in memory/fair.md\n\n---\n\n{KEPT}"
    assert host.file("memory/fair.md").read_text().endswith("\n".join(["## Fair", *body[:-1]]))
