"""The stand-in's time, and the ids that carry it."""

import threading
import time
from datetime import UTC, datetime

EPOCH_MS = 1_420_070_400_000


class Clock:
    """The real time, plus whatever a test has skipped."""

    def __init__(self):
        self.skipped = 0
        self._last_id = 0
        self._lock = threading.Lock()

    def now(self):
        return time.time() + self.skipped

    def timestamp(self):
        return datetime.fromtimestamp(self.now(), UTC).isoformat()

    def snowflake(self):
        """An id greater than every earlier one."""
        with self._lock:
            self._last_id = max(self._last_id + 1, (int(self.now() * 1000) - EPOCH_MS) << 22)
            return self._last_id


def made_at(snowflake):
    return datetime.fromtimestamp(((snowflake >> 22) + EPOCH_MS) / 1000, UTC).isoformat()
