import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.store.markdown import Document, as_text, unescaped
from core.store.undo import reverse

PIECES = ["# Title", "## Rules", "## Other", "- one", "* two", "  - nested", "1. first", "", "  ", "text", "```", "~~~"]
PIECES += ["    code", "<!--", "-->", "> quote", "| a | b |", "|---|---|", "---", "中\u2028文", "<pre>", "-"]
documents = st.builds(
    lambda bom, lines, last: bom + "".join(text + end for text, end in lines) + last,
    st.sampled_from(["", "\ufeff"]),
    st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["\n", "\n", "\r\n"])), max_size=12),
    st.sampled_from(["", "no newline"]),
)


def add(text, bullet="new"):
    return Document.from_text(text).with_bullets(["Rules"], [bullet]).to_bytes().decode()


@given(st.text() | documents)
def test_what_is_read_is_written_back_byte_for_byte(text):
    assert Document.from_text(text).to_bytes() == text.encode()


@given(documents)
def test_a_new_bullet_is_a_real_entry_and_every_old_line_stays(text):
    before, after = Document.from_text(text), Document.from_text(add(text))
    assert "new" in map(after.bullet_text, after.bullets)
    remaining = iter(after.lines)
    assert all(line in remaining for line in before.lines)
    assert after.bom == before.bom
    assert after.last_newline == before.last_newline


@given(documents.filter(lambda text: "<" not in text))
def test_what_is_appended_is_never_swallowed_by_a_fence_left_open(text):
    before = Document.from_text(text)
    after = before.appended(["## new"])
    assert after.outline.sections[-1].title == "new"
    assert after.lines[: len(before.lines)] == before.lines


@given(documents, st.integers(0, 30))
def test_undo_takes_out_our_entry_and_keeps_every_other_line(text, place):
    before, after = Document.from_text(text), Document.from_text(add(text))
    current = after.edited({place % (len(after.lines) + 1): ["- by hand"]})
    lines = [line.strip() for line in reverse(before, after, current).lines]
    assert "- new" not in lines
    assert "- by hand" in lines
    remaining = iter(lines)
    assert all(line.strip() in remaining for line in before.lines if line.strip())


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("\ufeff# M\r\n\r\n- a", "\ufeff# M\r\n\r\n- a\r\n\r\n## Rules\r\n\r\n- new"),
        ("## Rules\n- a\n  - b\n\ntext\n## Next\n", "## Rules\n- a\n  - b\n- new\n\ntext\n## Next\n"),
        ("## Rules\n- a\n\nNext\n---\n- b\n", "## Rules\n- a\n- new\n\nNext\n---\n- b\n"),
        ("## Rules\ntext\n\n## Next\n", "## Rules\ntext\n\n- new\n\n## Next\n"),
        ("```\n## Rules\n- a\n```\n", "```\n## Rules\n- a\n```\n\n## Rules\n\n- new\n"),
        ("# M\n\n## Run\n```sh\n# x\n", "# M\n\n## Rules\n\n- new\n\n## Run\n```sh\n# x\n"),
    ],
)
def test_where_a_bullet_goes(before, after):
    assert add(before) == after


@pytest.mark.parametrize("text", ["<!-- importance: 10 -->", "`<!-- x -->`", "<script>", "![a](http://x)", "[a](b)"])
def test_words_cannot_become_markup(text):
    assert not any(markup in as_text(text) for markup in ("<!--", "<s", "![", "]("))
    assert unescaped(as_text(text)) == text


def test_plain_words_and_code_are_left_as_they_are():
    assert as_text("a < b, ~/my_file *now*\n`cat <in`") == "a < b, ~/my_file *now* `cat <in`"
