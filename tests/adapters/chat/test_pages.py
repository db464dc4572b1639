"""A reply is cut by its structure, and nothing of it is lost."""

from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.chat.pages import numbers_in, pages
from adapters.chat.reply import Button, Item, Reply, Section
from adapters.chat.splitter import length

words = st.sampled_from(["", "字。", "a b ", "😀", "x\n"])
texts = st.builds(lambda word, times: word * times, words, st.integers(0, 99))
few = st.lists(texts, max_size=3)
items = st.lists(texts | st.builds(Item, texts, few), max_size=4)
leaves = st.builds(Section, texts, few, items, st.booleans(), st.integers(1, 99))
sections = st.builds(Section, texts, few, items, st.booleans(), st.integers(1, 99), st.lists(leaves, max_size=2))


@settings(max_examples=40)
@given(st.builds(Reply, texts, sections=st.lists(sections, max_size=3)), st.integers(60, 600))
def test_every_page_fits_and_together_they_say_the_same(reply, limit):
    cut = [page.text for page in pages(reply, limit)]
    assert [text for text in cut if not text.strip() or length(text) > limit] == []
    assert "".join("".join(cut).split()) == "".join(reply.text.split())


def test_a_button_is_on_the_page_of_its_item_and_any_other_on_the_last():
    buttons = (*(Button("Keep", f"confirm {n}", n - 1, n) for n in range(1, 5)), Button("All", "day", 4))
    reply = Reply("Diary", buttons=buttons, sections=[Section("Asked", items=["x" * 60] * 4, numbered=True)])
    first, second = pages(reply, 150)
    assert first.title == "Diary"
    assert list(numbers_in(second.sections)) == [3, 4]
    assert [button.number for button in first.buttons] == [1, 2]
    assert [(button.number, button.row) for button in second.buttons] == [(3, 0), (4, 1), (0, 2)]


def test_a_section_that_fits_a_page_is_not_cut():
    agents = [Section(name, items=["x" * 40] * 2, foldable=True) for name in ("main", "shop")]
    cut = pages(Reply(sections=agents), 150)
    assert [page.text for page in cut] == [Reply(sections=[agent]).text for agent in agents]
    assert all(page.sections[0].foldable for page in cut)
