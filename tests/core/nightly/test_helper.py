import os
import sys
from functools import partial

import pytest

from core.nightly import survey_job
from core.nightly.helper import Step, do_steps
from core.nightly.survey import Brief
from core.openclaw.reader import Reader
from core.text.days import ONE_DAY, Days
from core.wording import Problem
from tests.kit import DAY, NOON, ZONE, agent, shell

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


def test_a_password_of_an_earlier_day_stays_out_of_the_day_that_a_helper_digests(host, monkeypatch):
    host.chat("The router password is walnut8812x", agent("OK."), "Thanks", agent("OK."), at=NOON - ONE_DAY)
    host.chat("Restart the router", *shell("router walnut8812x"), *shell("ping router"), agent("Done."), session="s2")
    monkeypatch.setattr(survey_job, "_WORTH_A_HELPER", 1)
    installation = host.context().world.installation
    reader = Reader(installation, Days(DAY - ONE_DAY, DAY, ZONE))
    job = partial(
        survey_job.survey, reader, installation.agents[0], Brief("en", 1, False, False, frozenset(), [], None)
    )
    shared = job(lambda name: True)
    assert "ping router" in str(shared.lines[DAY])
    assert "walnut8812x" not in str(shared.lines)
    assert shared == job(lambda name: False)
