"""How fast `serve` answers `/memory today` on a 9 MB day, and how much memory it holds. Linux only."""

import re
import statistics
import tempfile
import time
from pathlib import Path

from bench.traffic import fill
from tests.fakes.discord import FakeDiscord
from tests.fakes.feishu import FakeFeishu
from tests.fakes.qq import FakeQQ
from tests.fakes.server import Server
from tests.kit import Host, this_morning


def resident(pid):
    """Megabytes of a process and of each of its descendants: resident, and with shared pages divided up."""
    sizes = re.findall(r"^[RP]ss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.MULTILINE)
    children = (
        child for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()
    )
    return [[int(size) / 1024 for size in sizes], *(size for child in children for size in resident(child))]


def measure(*kinds):
    fakes = [kind() for kind in kinds]
    with tempfile.TemporaryDirectory() as folder:
        host = Host(Path(folder))
        fill(host, 1, this_morning())
        server = Server(host, *fakes).start()
        try:
            seconds = []
            for fake in fakes * 4:
                time.sleep(2)  # for the rest of the last answer
                start = time.perf_counter()
                assert "📔" in fake.ask("/memory today").text
                seconds.append(time.perf_counter() - start)
            time.sleep(2)
            whole, shares = zip(*resident(server.process.pid), strict=True)
        finally:
            server.kill()
    print(
        f"{' + '.join(fake.name for fake in fakes)}: first answer {seconds[0]:.2f} s, "
        f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s; "
        f"resident {whole[0]:.0f} MB; with its helpers {sum(whole):.0f} MB summed, {sum(shares):.0f} MB proportional"
    )


if __name__ == "__main__":
    measure(FakeQQ, FakeDiscord)
    measure(FakeQQ, FakeFeishu, FakeDiscord)
