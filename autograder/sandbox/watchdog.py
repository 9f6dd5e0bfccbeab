"""Enforces the limits from outside, where the student's code cannot interfere."""

import time

lazy import psutil

from autograder.sandbox import limits
from autograder.sandbox.channel import TICK_SECONDS
from autograder.sandbox.scratch_folder import is_overfull

_GRACE_SECONDS = 0.5  # the child's own timer goes first, because it can name the line


class OverLimit(Exception):
    def __init__(self, kind: str) -> None:
        self.kind = kind


class Watchdog:
    """Watches one process.

    It counts CPU time and time asleep, never time spent waiting for a core, so that a busy
    machine changes no mark. A call that returns within a tick is never looked at.
    """

    def __init__(self, pid: int, scratch: str) -> None:
        self._pid, self._scratch = pid, scratch
        self.allow(seconds=0)

    def allow(self, seconds: float) -> None:
        """Start counting afresh, for an exercise that may use this much CPU time."""
        self._seconds = seconds
        self._last_look = time.monotonic()
        self._first_cpu: float | None = None
        self._asleep = 0.0

    def resume(self) -> None:
        """The time until now was the grader's own."""
        self._last_look = time.monotonic()

    def look(self) -> None:
        if time.monotonic() - self._last_look < TICK_SECONDS:
            return
        self.resume()
        try:
            process = psutil.Process(self._pid)
            cpu, threads = sum(process.cpu_times()[:2]), process.num_threads()
            if threads > limits.THREADS or is_overfull(self._scratch):
                raise OverLimit(limits.RESOURCES)
            tasks = [psutil.Process(t.id) for t in process.threads()] if threads > 1 else [process]
            states = {task.status() for task in tasks}
        except psutil.Error:
            return  # it, or one of its threads, has just ended
        if self._first_cpu is None:
            self._first_cpu = cpu
        if cpu - self._first_cpu > self._seconds + _GRACE_SECONDS:
            raise OverLimit(limits.TIME)
        if states.isdisjoint({psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP}):
            self._asleep += TICK_SECONDS
            if self._asleep > limits.IDLE_SECONDS:
                raise OverLimit(limits.ASLEEP)
