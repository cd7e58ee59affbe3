"""Rate limits, and the failures that a test plans."""

import hashlib
import time
from dataclasses import dataclass
from http import HTTPStatus

GENEROUS = (1000, 1)
CREATE_MESSAGE = "POST /channels/{channel}/messages"


@dataclass
class Failure:
    route: str
    status: int
    times: int
    after_doing: bool
    method: str | None

    def answer(self):
        if self.status == 429:
            return too_many_requests(0.05)
        return plain_error(self.status)


@dataclass
class Bucket:
    """A window of real time, since the client waits in real time."""

    name: str
    limit: int
    ends: float
    used: int = 0

    @property
    def overdrawn(self):
        return self.used > self.limit

    @property
    def wait(self):
        return round(max(self.ends - time.time(), 0) + 0.001, 3)

    def headers(self):
        return {
            "X-RateLimit-Bucket": self.name,
            "X-RateLimit-Limit": str(self.limit),
            "X-RateLimit-Remaining": str(max(self.limit - self.used, 0)),
            "X-RateLimit-Reset": f"{self.ends:.3f}",
            "X-RateLimit-Reset-After": str(self.wait),
        }


class Faults:
    def __init__(self):
        self._planned = []
        self._buckets = {}
        self._limits = {}

    def plan(self, route, status, times, after_doing, method):
        self._planned.append(Failure(route, status, times, after_doing, method))

    def due(self, method, path):
        """The planned failure that this request uses up, if any."""
        for failure in self._planned:
            if failure.times > 0 and failure.route in path and failure.method in (None, method):
                failure.times -= 1
                return failure
        return None

    def limit_messages(self, count, per):
        self._limits[CREATE_MESSAGE] = (count, per)
        self._buckets.clear()

    def count(self, route, channel):
        """Counts a request against its bucket, and returns the bucket."""
        bucket = self._buckets.get((route, channel))
        if bucket is None or bucket.ends <= time.time():
            limit, per = self._limits.get(route, GENEROUS)
            name = hashlib.sha256(route.encode()).hexdigest()[:32]
            bucket = self._buckets[route, channel] = Bucket(name, limit, time.time() + per)
        bucket.used += 1
        return bucket


def plain_error(status):
    return status, {"message": f"{status}: {HTTPStatus(status).phrase}", "code": 0}


def too_many_requests(wait):
    return 429, {"message": "You are being rate limited.", "retry_after": wait, "global": False}
