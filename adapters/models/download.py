"""Fetching an embedding model in the background, so that no command waits for it."""

import fcntl
import hashlib
import os
import sys
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

from adapters.models import model_files
from core.text.strings import cause_of
from core.wording import Message, problems

RECORD = "model-download"  # the latest attempt's settings, then why it failed; locked while it runs
_REST_HOURS = 6
_PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY")


def start_download(name: str, home: Path, env: Mapping[str, str]) -> Message:
    """Start one, unless one runs or has lately failed with the same settings. Return how things stand."""
    try:
        with (home / RECORD).open("a+b", buffering=0) as record:
            fcntl.flock(record, fcntl.LOCK_EX | fcntl.LOCK_NB)
            record.seek(0)
            tried, _, cause = record.read().decode(errors="replace").partition("\n")
            is_recent = time.time() - os.fstat(record.fileno()).st_mtime < _REST_HOURS * 3600
            if is_recent and tried == _settings(name, env):
                return problems.MODEL_NOT_DOWNLOADED(cause=cause.strip() or problems.CUT_SHORT(), hours=_REST_HOURS)
            record.truncate(0)
            record.write(f"{_settings(name, env)}\n".encode())
            _start(name, record, env)
    except BlockingIOError:
        pass  # it is under way
    except OSError as error:
        return problems.EMBEDDER_FAILED(name=name, cause=cause_of(error))
    return problems.MODEL_DOWNLOADING()


def _settings(name: str, env: Mapping[str, str]) -> str:
    """Return a digest of what decides whether a download works. A proxy's address may hold a password."""
    deciding = sorted(item for item in env.items() if item[0].startswith("HF_") or item[0].upper() in _PROXIES)
    return hashlib.sha256(ascii([name, deciding]).encode()).hexdigest()


def _start(name: str, record: BinaryIO, env: Mapping[str, str]) -> None:
    """The program outlives this command. Its output is the record, so it holds the lock until it ends."""
    from subprocess import DEVNULL, Popen

    command = [sys.executable, "-P", model_files.__file__, name, str(model_files.hub_cache(env))]
    # Xet transfers go round a mirror, straight to Hugging Face.
    variables = {**env, "HF_HUB_DISABLE_XET": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    process = Popen(command, stdin=DEVNULL, stdout=record, stderr=DEVNULL, env=variables, start_new_session=True)
    threading.Thread(target=process.wait, daemon=True).start()
