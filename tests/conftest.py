import sqlite3

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.kit")

from tests.kit import Host  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=200, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_report_header():
    return f"SQLite {sqlite3.sqlite_version}"


def pytest_collection_modifyitems(items):
    """The longest test starts first, so that no worker is left alone with it at the end."""
    items.sort(key=lambda item: item.path.name != "test_sixty_days.py")


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path).configure()
