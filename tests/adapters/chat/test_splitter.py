import re

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from adapters.chat.escape import inert, without_emphasis, without_links_and_numbers
from adapters.chat.splitter import length, pieces

EMOJI = ["👨‍👩‍👧‍👦", "🇨🇳", "👍🏽", "1️⃣", "é"]
BITS = [
    *EMOJI,
    "\n",
    "\n\n",
    "一句话。",
    "，",
    "word ",
    ". ",
    "- ",
    "x" * 70,
    "长" * 90,
    "\n```python\n",
    "\n```\n",
    "\n~~~\n",
]
texts = st.lists(st.sampled_from(BITS), max_size=80).map("".join)
limits = st.integers(100, 400)


def split(text, limit=2000):
    return [piece.text for piece in pieces(text, limit) if piece.body.strip()]


@given(texts | st.text(max_size=600), limits)
def test_no_message_passes_the_limit_or_is_empty(text, limit):
    assert all(message.strip() and length(message) <= limit for message in split(text, limit))


@given(texts | st.text(max_size=600), limits)
def test_nothing_is_lost_or_reordered(text, limit):
    assert "".join(piece.body for piece in pieces(text, limit)) == text
    remaining = iter("".join(split(text, limit)))
    assert all(character in remaining for character in "".join(text.split()))


@given(texts, limits)
def test_no_emoji_is_cut(text, limit):
    cut = [character for piece in pieces(text, limit) for character in regex.findall(r"\X", piece.body)]
    assert cut == regex.findall(r"\X", text)


@given(st.integers(1, 200), limits)
def test_each_message_closes_its_code_and_the_next_opens_it_again(lines, limit):
    for message in split("Run:\n```sh\n" + "echo 1\n" * lines + "```\nDone.", limit):
        assert re.findall("^```.*", message, re.MULTILINE) in ([], ["```sh", "```"])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("a" * 50 + "\n\n", "b。\n" * 8 + "c" * 40),
        ("a" * 50 + "\n", "b。" * 30),
        ("a" * 50 + "。", "b，" * 30),
        ("a" * 50 + " ", "b" * 60),
    ],
)
def test_it_breaks_at_sections_then_lines_then_sentences_then_words(first, second):
    assert split(first + second, 100) == [first.rstrip("\n"), second]


def test_the_limit_itself_fits_and_one_endless_character_does_not_stall_it():
    assert [len(split("字" * count)) for count in (0, 2000, 2001)] == [0, 1, 2]
    assert max(map(length, split("a" + "\u0301" * 5000))) <= 2000


@pytest.mark.parametrize(
    "text",
    [
        "@everyone",
        "@here",
        "<@1>",
        "<@&1>",
        "</memory undo:1>",
        '<at user_id="all">',
        "<qqbot-cmd-enter/>",
        "[a](b)",
        "@_all",
    ],
)
def test_text_cannot_ping_or_become_a_command(text):
    assert not re.search(r"^[<@]|\]\(", inert(text))
    assert len(inert(text)) == len(text)


def test_ordinary_text_is_left_alone():
    text = "a < b, lin@shop.example, node_modules, ~/x, `a*b*c`"
    assert without_emphasis(inert(text)) == text
    assert without_emphasis("*.log ||x|| __init__") == "＊.log ｜｜x｜｜ ＿＿init＿＿"
    assert without_links_and_numbers("2026-05-12 port 5433, 138 0000 1111") == "2026-05-12 port 5433, […]"
