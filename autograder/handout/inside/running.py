"""Runs a student's code in this very process, and can stop it on any system."""

import _thread
import builtins
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from types import FrameType
from typing import Any, NoReturn, Self

import numpy as np

from autograder.sandbox import limits
from autograder.sandbox.inside import seeding
from autograder.sandbox.inside.calling import Caller
from autograder.sandbox.inside.loading import Loaded
from autograder.sandbox.outcomes import Batch, read_batch
from autograder.sandbox.session import Job
from autograder.verdict.criteria import quietly

_TICK_SECONDS = 0.1
_TICK = signal.SIGABRT  # only ever simulated, but it has to be one that Windows knows


class _Stopped(BaseException):
    pass


class _LocalCaller(Caller):
    clock = staticmethod(time.thread_time)  # a notebook's kernel has other threads
    asleep = 0.0

    def is_library(self, file: str) -> bool:
        return file not in self.loaded.files

    def call(self, arguments: list[Any]) -> Any:
        answer = super().call(arguments)
        if "stop" in self.reply:
            raise _Stopped
        return answer

    def crash(self, error: BaseException) -> dict[str, Any]:
        if "stop" in self.reply:
            raise _Stopped
        if isinstance(error, KeyboardInterrupt):
            raise error
        return super().crash(error)

    def reseed(self, seed: int) -> None:
        seeding.reseed(seed)

    def leave(self, frame: FrameType | None) -> NoReturn:
        def raise_again(_: FrameType, event: str, __: object) -> Any:
            if event == "line":
                raise _Stopped
            return raise_again

        # A bare `except:` would swallow the exception, so the next line to run raises it anew.
        sys.settrace(lambda *_: None)
        for each, _ in traceback.walk_stack(frame) if frame else ():
            if not self.is_library(each.f_code.co_filename):
                each.f_trace = raise_again
        raise _Stopped


class LocalSession:
    """Stands in for the sandbox's `Session`."""

    def __init__(self, load: Callable[[Job], Loaded], heartbeat: Callable[[], None]) -> None:
        """`heartbeat` is called often, for as long as the code can still be stopped from here."""
        self._load, self._heartbeat = load, heartbeat
        self._job: Job | None = None
        self._is_running = False
        self._last_tick = time.monotonic(), time.thread_time()

    def run(self, job: Job, inputs: bytes, count: int, seed: int = 0) -> Batch:
        if job is not self._job:
            self._job, self._caller = job, _LocalCaller(job.message(), self._load(job))
        caller, before = self._caller, (sys.stdout, sys.stderr, sys.gettrace())
        try:
            self._is_running = True
            caller.answer_all(inputs, seed)
            self._is_running = False
        except _Stopped:
            self._job = None
        finally:
            self._is_running = False
            sys.stdout, sys.stderr, trace = before
            sys.settrace(trace)
        return read_batch(caller.reply | {"printed": caller.printed.text}, count)

    def _tick(self, number: int, frame: FrameType | None) -> None:
        (wall, cpu), self._last_tick = self._last_tick, (time.monotonic(), time.thread_time())
        waited, worked = self._last_tick[0] - wall, self._last_tick[1] - cpu
        if not self._is_running or "stop" not in self._caller.reply:
            self._heartbeat()
        if not self._is_running:
            return
        caller = self._caller
        files = (each.f_code.co_filename for each, _ in traceback.walk_stack(frame))
        if any("importlib" in file for file in takewhile(caller.is_library, files)):
            # A library is loading, which the grader has done before its clock starts.
            caller.started, caller.timed_call = caller.started + worked, 0
            return
        caller.asleep += waited * (worked < waited / 50)
        if caller.asleep > limits.IDLE_SECONDS:
            caller.stop(limits.ASLEEP, frame)
        caller.check_time(number, frame)

    @contextmanager
    def watching(self) -> Iterator[Self]:
        """Time the runs, and afterwards leave the interpreter as it was."""
        done = threading.Event()

        def send_ticks() -> None:
            while not done.wait(_TICK_SECONDS):
                _thread.interrupt_main(_TICK)

        ticker = threading.Thread(target=send_ticks, daemon=True)
        handler, prompt = signal.signal(_TICK, self._tick), builtins.input
        states = random.getstate(), np.random.get_state()
        builtins.input = _no_input
        ticker.start()
        try:
            with quietly():
                yield self
        finally:
            done.set()
            ticker.join()
            signal.signal(_TICK, handler or signal.SIG_DFL)
            builtins.input = prompt
            random.setstate(states[0])
            np.random.set_state(states[1])


def _no_input(*_: object) -> str:
    raise EOFError("EOF when reading a line")
