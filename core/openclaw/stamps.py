"""Telling from a file's status whether it has changed."""

import os
import secrets
import time

_TICK_NS = 20_000_000  # file times move in steps, so a second write within one leaves the same time


def stamp_of(status: os.stat_result | None) -> str:
    """Where it cannot be told, the stamp is like no other."""
    if status is None or 0 <= time.time_ns() - status.st_ctime_ns < _TICK_NS:
        return f":{secrets.token_hex(8)}"
    return f":{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
