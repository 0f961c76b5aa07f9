"""macOS asks for leave to use a camera only when the main thread opens it."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_jobs: "queue.SimpleQueue[Callable[[], None] | None] | None" = None


def keep_free_during(work: Callable[[], None]) -> None:
    """Runs `work` in another thread, and meanwhile whatever is given to `call` in this one."""
    global _jobs
    jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
    _jobs = jobs
    try:
        with ThreadPoolExecutor(1, "service") as pool:
            done = pool.submit(work)
            done.add_done_callback(lambda _: jobs.put(None))
            while job := jobs.get():
                job()
    finally:
        _jobs = None
    done.result()


def call(job: Callable[[], T]) -> T:
    """On the main thread while that is kept free, and otherwise on the caller's."""
    if _jobs is None or threading.current_thread() is threading.main_thread():
        return job()
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(job())
        except Exception as error:
            outcome.set_exception(error)

    _jobs.put(run)
    return outcome.result()
