"""The confined child: it calls the student's function on the inputs that it is sent.

Nothing here is trusted, since the student's code could rewrite it. The timer only gives honest
code a precise message; the grader watches from outside as well.
"""

import builtins
import io
import marshal
import os
import signal
import sys
import threading
import time
import traceback
import warnings
from functools import partial
from types import FrameType
from typing import Any, NoReturn

import numpy as np

from autograder.sandbox import limits
from autograder.sandbox.channel import Channel
from autograder.sandbox.inside import seeding
from autograder.sandbox.inside.loading import Loaded
from autograder.sandbox.names import MAIN, PRINTING
from autograder.verdict.plain import TooLarge, dumps, loads, plain

_TIMER_SECONDS = 0.05


class Printed(io.TextIOBase):
    """Keeps the start of what is printed."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.text = ""

    def has_room(self) -> bool:
        return len(self.text) < limits.PRINTED_CHARACTERS

    def write(self, text: str) -> int:
        self.text += text[: limits.PRINTED_CHARACTERS - len(self.text)]
        return len(text)

    def fileno(self) -> int:
        return 1

    def reconfigure(self, **_: object) -> None:
        pass

    @property
    def buffer(self) -> io.BytesIO:
        return io.BytesIO()


class Runner:
    """Calls one exercise's function, for as many requests as the grader sends."""

    def __init__(self, channel: Channel, job: dict[str, Any]) -> None:
        self.channel, self.job = channel, job
        self.loaded = Loaded(job["modules"])
        self.function: Any = None
        self.started = self.call_started = time.process_time()
        self.calls = self.timed_call = 0
        self.reply: dict[str, Any] = {}
        self.printed = Printed()
        np.seterr(all="warn", under="ignore")
        warnings.simplefilter("ignore")
        signal.signal(signal.SIGPROF, self.check_time)
        signal.signal(signal.SIGALRM, signal.SIG_IGN)
        signal.signal(signal.SIGUSR1, lambda _, frame: self.stop(limits.ASLEEP, frame))

    def run(self, inputs: bytes, seed: int) -> bytes:
        self.reply = {"answers": [], "crashes": {}, "changed": []}
        self.printed = sys.stdout = sys.stderr = Printed()
        vars(builtins)[PRINTING] = self.printed.has_room
        signal.setitimer(signal.ITIMER_PROF, _TIMER_SECONDS, _TIMER_SECONDS)
        size = 0
        for index, arguments in enumerate(loads(inputs)):
            self.calls += 1
            if self.job["is_random"] or not index:
                seeding.reseed(seed + index)
            answer = None
            try:
                answer = self.call(arguments)
                size += getattr(answer, "nbytes", 0)
                if size > limits.ANSWER_BYTES:
                    raise TooLarge
            except TooLarge:
                self.stop(limits.ANSWER, None)
            except MemoryError as error:
                frames = list(traceback.walk_tb(error.__traceback__))
                self.loaded.unload()
                self.stop(limits.MEMORY, None, frames)
            except BaseException as error:
                self.reply["crashes"][index] = self.loaded.crash(error)
            self.reply["answers"].append(answer)
        signal.setitimer(signal.ITIMER_PROF, 0)
        return self.encoded_reply()

    def call(self, arguments: tuple[Any, ...]) -> Any:
        if self.function is None:
            self.function = self.load()
        copies = [each.copy() if type(each) is np.ndarray else each for each in arguments]
        answer = plain(self.function(*copies))
        for position, copy in enumerate(copies):
            is_changed = (
                type(copy) is np.ndarray and copy.tobytes() != arguments[position].tobytes()
            )
            if is_changed and position not in self.reply["changed"]:
                self.reply["changed"].append(position)
        return answer

    def load(self) -> Any:
        function = self.loaded.function(self.job["name"])
        for name, count in self.job["replace"].items():
            self.loaded.replace(name, count, self.ask)
        if self.job["driver"] is None:
            return function
        namespace: dict[str, Any] = {}
        exec(self.job["driver"], namespace)
        return partial([*namespace.values()][-1], function)

    def ask(self, name: str, arguments: list[Any]) -> Any:
        self.channel.send(dumps({"ask": name, "arguments": plain(arguments)}))
        answer = plain(loads(self.channel.receive()))
        if answer is None:
            raise ValueError(f"{name} cannot take these arguments")
        return answer

    def check_time(self, _: int, frame: FrameType | None) -> None:
        now = time.process_time()
        if self.timed_call != self.calls:
            self.timed_call, self.call_started = self.calls, now
        if now - self.call_started > self.job["seconds_per_call"]:
            self.stop(limits.TIME, frame)
        if now - self.started > self.job["seconds"]:
            self.reply["in_total"] = True
            self.stop(limits.TIME, frame)

    def stop(self, kind: str, frame: FrameType | None, frames: Any = ()) -> NoReturn:
        """Reply and exit on the spot: an exception could be caught by the student's code."""
        signal.setitimer(signal.ITIMER_PROF, 0)
        frames = list(traceback.walk_stack(frame))[::-1] if frame else frames
        self.reply["stop"] = {"kind": kind, **self.loaded.place(frames)}
        self.channel.send(self.encoded_reply())
        os._exit(0)

    def encoded_reply(self) -> bytes:
        extras = {"printed": self.printed.text, "has_threads": threading.active_count() > 1}
        return dumps(self.reply | extras)


def serve(channel: Channel) -> None:
    runner = None
    while True:
        job, inputs, seed = marshal.loads(channel.receive())
        if job is not None:
            if runner:
                runner.loaded.unload()
            runner = Runner(channel, job)
        assert runner is not None
        channel.send(runner.run(inputs, seed))


def rehearse() -> None:
    """Run a dummy exercise, so that no child pays for what Python and NumPy do at first use."""
    source = """def f(X):
        import numpy as np
        A = X.T @ X + np.eye(2)
        np.linalg.pinv(A), np.linalg.inv(A), np.linalg.eigh(A), np.linalg.norm(A, 2), np.trace(A)
        np.mean(np.delete(np.concatenate(np.array_split(X, 2)), 0, axis=0))
        return np.linalg.solve(A, np.sign(X[0]) * np.maximum(np.abs(X[0]), 0))"""
    job = {
        "modules": {MAIN: [(compile(source, "", "exec"), ())]},
        **{"name": "f", "replace": {}, "driver": None, "is_random": True},
        **{"seconds": 60, "seconds_per_call": 60},
    }
    runner = Runner(Channel(0), job)
    runner.run(dumps([(np.eye(2),)] * 50), 0)
    runner.loaded.unload()
