import pytest

from tests.fakes.model import FakeModel


@pytest.fixture
def model(host):
    fake = FakeModel()
    host.env |= fake.env()
    yield fake
    fake.stop()
