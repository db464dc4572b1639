"""A bounded atheris run on each parser: `python -m bench.fuzz [SECONDS [PARSER...]]`. It needs the `bench` extra."""

import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path


def fuzz_here(name, seconds):
    """libFuzzer ends the process itself, so each parser has one of its own."""
    import atheris

    with atheris.instrument_imports(include=["adapters", "bot", "core"], enable_loader_override=False):
        from tests.kit import Host
        from tests.parsers import PARSERS, PIECES

    host, words = Host(Path.cwd()).configure(), Path("words")
    # Coverage cannot see into a regular expression, so the fuzzer is given the formats' own words.
    escaped = ("".join(f"\\x{byte:02x}" for byte in piece.encode()[:64]) for piece in PIECES)
    words.write_text("".join(f'"{piece}"\n' for piece in escaped))
    flags = [f"-dict={words}", f"-max_total_time={seconds}", "-seed=1", "-max_len=600", "-len_control=5", "-timeout=20"]
    atheris.Setup([name, *flags], lambda data: PARSERS[name](host, data.decode(errors="ignore")))
    atheris.Fuzz()


def fuzz(seconds, name):
    """How many inputs it read, and what went wrong."""
    code = f"import sys; sys.path.insert(0, sys.argv[1]); from bench.fuzz import *; fuzz_here({name!r}, {seconds})"
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", code, Path(__file__).parents[1]]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        found = [path.read_bytes().decode(errors="ignore") for path in Path(folder).glob("*-*") if path.is_file()]
    runs = re.search(r"Done (\d+) runs", done.stderr)
    return (int(runs[1]), "") if runs else (0, f"{name} failed on {found}\n{(done.stdout or done.stderr)[-2000:]}")


def main(seconds=20, *names):
    from tests.parsers import PARSERS

    with ThreadPoolExecutor(2) as threads:
        runs, failures = zip(*threads.map(partial(fuzz, int(seconds)), names or PARSERS), strict=True)
    failures = [failure for failure in failures if failure]
    print(*failures, f"{len(runs)} parsers, {seconds} s each: {sum(runs)} inputs, {len(failures)} failures", sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
