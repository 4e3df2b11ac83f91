"""Waiting for a condition, on a machine of any speed."""

import os
import time
from collections.abc import Callable
from typing import TypeVar

# Seconds. Only a failing check waits this long.
PATIENCE = int(os.environ.get("BRINK_PATIENCE", "240"))

T = TypeVar("T")


def until(found: Callable[[], T | None], what: Callable[[], str] | str) -> T:
    """The first true answer of `found`."""
    give_up = time.monotonic() + PATIENCE
    while not (answer := found()):
        assert time.monotonic() < give_up, f"waited for {what() if callable(what) else what}"
        time.sleep(0.1)
    return answer
