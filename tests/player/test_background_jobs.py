"""Work for the disk goes on after a cancelled job, and no error of it vanishes."""

import threading

from arcade_ecs.session.worker import Worker
from support import PATIENCE_S


def test_jobs_run_in_turn_past_a_cancelled_one():
    worker = Worker(threaded=True)
    free = threading.Event()
    done = []
    worker.submit(free.wait)
    futures = [worker.submit(lambda n=n: done.append(n)) for n in range(3)]
    futures[1].cancel()
    free.set()
    futures[2].result(PATIENCE_S)
    assert done == [0, 2]


def test_an_error_that_nobody_reads_is_logged(caplog):
    worker = Worker(threaded=True)
    worker.submit(lambda: 1 / 0)
    assert isinstance(
        worker.submit(lambda: [][0], log_error=False).exception(PATIENCE_S), IndexError
    )
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]


def test_an_idle_worker_keeps_no_thread():
    worker = Worker(threaded=True)
    thread = worker.submit(threading.current_thread, log_error=False).result(PATIENCE_S)
    thread.join(PATIENCE_S)
    assert not thread.is_alive()
    assert worker.submit(lambda: 7, log_error=False).result(PATIENCE_S) == 7
