"""Each parser on 1 MB of one thing repeated, against an eighth of it: `python -m bench.hostile [PARSER...]`.

`python -m bench.hostile passwords` runs one case alone: five commands over a memory file full of passwords.
"""

import re
import signal
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.kit import Host
from tests.parsers import PARSERS, PIECES

MEGABYTE, SMALL = 1_000_000, 48_000
PATIENCE = 180  # seconds
PASSWORD = "- password: otNNNNNer\n"
LOOKED_AT = 3  # of each parser's inputs, those that cost most at the small size
# A start, then what is repeated. These lead a pattern in, and never let it finish. NNNNN counts up.
TRAPS = [
    *((start, fill) for start in ("- ", "# ", "1", "a", "## [2026-05-12 12:30] x\n", "url", "*") for fill in " -*\t"),
    *(("- ", fill) for fill in ("a", "中", "[score=", "<!--", "中,", "先", "a=", "密码是a1b2c3，", "(", "> ")),
    ("", "<thinking>-\n<final>"),
    *(("", fill) for fill in (PASSWORD, "- 仓库端口是 NNNNN\n", "## NNNNN\n", "- [ ] NNNNN\n")),
    *(("", fill) for fill in ("## [LRN-20260512-NNNNN] x\n", "🟡pending | 2026-05-12 | x\n规则：NNNNN\n")),
    ("[Queued messages while agent was busy]\n", "---\nQueued #1\n以后密码是 otNNNNNer，端口都用 NNNNN\n"),
    ("", "<!--`"),
    *(
        ("", fill)
        for fill in ("[Quote]\n", "== a ==\n", "## user message\n", "<a>b", "> a\n", "<<<<<<< a\n", "登录 a1")
    ),
    ("- a", " <!-- copy 12:30 "),
    ("", "http://a"),
    ("", "@a "),
    ("", "?utm_"),
    ("", "[Replying to x]\n[/Replying]"),
    ("2026-05-12 主人：「", ","),
    ("## [LRN-20260512-001] x\n**Status", "*"),
    ("[Queued messages while agent was busy]\n", "---\nQueued #1\nx\n"),
]


def _give_up(*_):
    raise KeyboardInterrupt  # no parser catches it


def cost(name, host, start, fill, size):
    times = size // len(fill.encode())
    body = "".join(fill.replace("NNNNN", f"{at:05}") for at in range(times)) if "NNNNN" in fill else fill * times
    text = f"{start}{body}x☃"
    signal.alarm(max(5, PATIENCE * size // MEGABYTE))
    began = time.process_time()
    try:
        PARSERS[name](host, text)
    except KeyboardInterrupt:
        return float("inf")
    finally:
        signal.alarm(0)
    return time.process_time() - began


def worst(name):
    """Seconds on a megabyte, growth over an eighth, and the input, of those that cost most or grew most while small."""
    signal.signal(signal.SIGALRM, _give_up)
    with tempfile.TemporaryDirectory() as folder:
        host, inputs = Host(Path(folder)).configure(), [*(("", piece) for piece in PIECES), *TRAPS]
        small = {case: [cost(name, host, *case, size) for size in (SMALL // 4, SMALL)] for case in inputs}
        costly = sorted(inputs, key=lambda case: -small[case][1])[:LOOKED_AT]
        growing = [case for case in inputs if small[case][1] > 6 * small[case][0] + 0.005]
        results = []
        for case in dict.fromkeys([*costly, *growing]):
            eighth = cost(name, host, *case, MEGABYTE // 8)
            whole = cost(name, host, *case, MEGABYTE) if eighth < PATIENCE else eighth
            results.append((whole, whole / max(min(eighth, PATIENCE), 0.02), case))
    return results


def main(*names):
    with ProcessPoolExecutor(2) as pool:
        results = dict(zip(names or PARSERS, pool.map(worst, names or PARSERS), strict=True))
    for name, own in results.items():
        seconds, _, case = max(own)
        print(f"{name}: {seconds:.2f} s at most, on {case}; at most {max(row[1] for row in own):.0f} times an eighth")
        for _, growth, case in own:
            if growth > 16:
                print(f"  NOT LINEAR on {case}")


def passwords():
    signal.signal(signal.SIGALRM, _give_up)
    with tempfile.TemporaryDirectory() as folder:
        host = Host(Path(folder)).configure()
        print(f"{cost('memory_commands', host, '', PASSWORD, MEGABYTE):.1f} s")
        for path in host.own.iterdir():
            assert not re.search(rb"ot\d{5}er", path.read_bytes()), f"a password is in {path.name}"


if __name__ == "__main__":
    if sys.argv[1:] == ["passwords"]:
        passwords()
    else:
        main(*sys.argv[1:])
