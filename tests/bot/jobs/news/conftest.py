import pytest

from tests.fakes.news import FakeSite


@pytest.fixture
def site(host):
    fake = FakeSite()
    host.env |= {"CLAWDIARY_NEWS_FEEDS": f"{fake.url}/a", "CLAWDIARY_NEWS_INTERESTS": "sqlite，智能体"}
    yield fake
    fake.stop()
