import os
import sys
from functools import partial

import pytest

from core.nightly.helper import Step, do_steps
from core.wording import Problem

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks a helper"),
    pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning"),
]


def doers(sizes, *, worth=1, is_core_free=True):
    steps = (Step("day", os.getpid) for _ in sizes)
    return do_steps(steps, sizes, worth, lambda name: is_core_free)


def test_a_helper_takes_the_lighter_half():
    first, second, third = doers([1, 5, 2])
    assert second == os.getpid()
    assert first == third != second


def test_no_helper_starts_without_a_free_core_or_for_little_work():
    assert set(doers([5, 5], is_core_free=False)) == {os.getpid()}
    assert set(doers([50, 5], worth=10)) == {os.getpid()}


def test_each_step_knows_what_making_the_earlier_ones_taught():
    def steps():
        known = ""
        for name in "abcd":
            known += name
            yield Step(name, partial(str, known))

    assert do_steps(steps(), [1] * 4, 1, lambda name: name != "a") == ["a", "ab", "abc", "abcd"]


@pytest.mark.parametrize(("fault", "cause"), [(partial(os._exit, 9), "exit 9"), (partial(int, "teapot"), "ValueError")])
def test_a_helper_that_fails_is_reported_without_the_text(fault, cause):
    with pytest.raises(Problem) as caught:
        do_steps([Step("ours", int), Step("theirs", fault)], [2, 1], 1, lambda name: True)
    assert cause in caught.value.message.say("en")
    assert "teapot" not in caught.value.message.say("en")
