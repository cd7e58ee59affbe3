import os
import threading
import time

import pytest

from tenzone.dice import parse
from tenzone.lab import worker as module
from tenzone.lab.worker import Busy, Worker
from tenzone.wording.message import Mistake


@pytest.fixture
def worker():
    yield (worker := Worker(seconds=60))
    worker.close()


def test_a_job_runs_in_another_process_once_and_its_mistake_comes_back(worker):
    assert worker.run(os.getpid) != os.getpid()
    assert worker.run(os.urandom, 8) == worker.run(os.urandom, 8) != worker.run(os.urandom, 9)[:8]
    with pytest.raises(Mistake) as here:
        parse("2d")
    with pytest.raises(Mistake) as there:
        worker.run(parse, "2d")
    assert there.value.message == here.value.message


@pytest.mark.parametrize("job", [(time.sleep, 600), (os._exit, 1)], ids=["endless", "crashing"])
def test_a_job_that_gives_no_answer_is_refused_and_the_next_one_is_done(worker, job):
    worker._seconds = 0.2
    with pytest.raises(Mistake, match="more than the server"):
        worker.run(*job)
    worker._seconds = 60
    assert worker.run(abs, -3) == 3


def test_with_every_place_taken_only_known_answers_are_given(monkeypatch):
    monkeypatch.setattr(module, "MOST_WAITING", 1)
    worker, begun, may_end = Worker(60), threading.Event(), threading.Event()
    monkeypatch.setattr(worker, "_ask", lambda job: (3, None))
    worker.run(abs, -3)
    monkeypatch.setattr(worker, "_ask", lambda job: (begun.set(), may_end.wait(60), None)[::2])
    (slow := threading.Thread(target=worker.run, args=(abs, -4))).start()
    begun.wait(60)
    assert worker.run(abs, -3) == 3
    with pytest.raises(Busy):
        worker.run(abs, -5)
    may_end.set()
    slow.join()
