import gc
import os
import shutil
import sqlite3

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.kit")

from core.nightly.workers import warm_up  # noqa: E402
from tests.kit import Host  # noqa: E402

MEMORY_DISK = "/dev/shm"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=200, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure():
    """Temporary folders go in memory where they can, since waiting for a disk is a third of a test's time."""
    if is_fit_for_tests(MEMORY_DISK):
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY_DISK)


def is_fit_for_tests(folder):
    """A container's is often small, or lets no program run."""
    if not os.access(folder, os.W_OK):
        return False
    return shutil.disk_usage(folder).free > 2**30 and not os.statvfs(folder).f_flag & os.ST_NOEXEC


def pytest_report_header():
    return f"SQLite {sqlite3.sqlite_version}"


def pytest_collection_modifyitems(items):
    """The longest test starts first, so that no worker is left alone with it at the end.

    Tests with a server mostly wait. They are spread between the other files, so that the cores have work meanwhile.
    """
    files = {path: place for place, path in enumerate(dict.fromkeys(item.path for item in items))}
    waiting = [item for item in items if "serving" in item.fixturenames]
    places = {item: number * len(files) // len(waiting) - 0.5 for number, item in enumerate(waiting)}
    items.sort(key=lambda item: (item.path.name != "test_sixty_days.py", places.get(item, files[item.path])))


@pytest.fixture(scope="session", autouse=True)
def warm_process():
    """As in `serve`, what each forked worker would build for itself is built once. Collecting garbage is kept cheap."""
    warm_up()
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path).configure()
