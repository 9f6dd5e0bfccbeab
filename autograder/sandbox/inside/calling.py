"""Calls a student's function on a batch of inputs, in the sandbox or in a self-check."""

import builtins
import io
import marshal
import sys
import time
import traceback
from abc import ABC, abstractmethod
from functools import partial
from types import FrameType
from typing import Any, NoReturn

import numpy as np

from autograder.sandbox import limits
from autograder.sandbox.inputs import changed, unpacked
from autograder.sandbox.inside.loading import Loaded
from autograder.sandbox.inside.settling import settling
from autograder.sandbox.names import PRINTING, SETTLING
from autograder.verdict.plain import TooLarge, plain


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


def stack_of(frame: FrameType | None) -> list[tuple[FrameType, int]]:
    """In a traceback's order."""
    return list(traceback.walk_stack(frame))[::-1] if frame else []


def _size(answer: Any) -> int:
    """Roughly the bytes that it takes to send."""
    kind = type(answer)
    if kind is np.ndarray:
        return int(answer.nbytes)
    if kind is tuple or kind is list or kind is dict:
        return 16 + sum([_size(each) for each in (answer.items() if kind is dict else answer)])
    return len(answer) if kind is str else 16


class Caller(ABC):
    """Calls one exercise's function, for as many batches as it is given."""

    clock = staticmethod(time.process_time)

    def __init__(self, job: dict[str, Any], loaded: Loaded) -> None:
        self.job, self.loaded = job, loaded
        self.function: Any = None
        self.started = self.call_started = self.clock()
        self.calls = self.timed_call = 0
        self.reply: dict[str, Any] = {}
        self.printed = Printed()

    def answer_all(self, inputs: bytes, seed: int) -> None:
        """Fill in `reply`."""
        self.reply = {"answers": [], "crashes": {}, "changed": []}
        self.printed = sys.stdout = sys.stderr = Printed()
        vars(builtins).update({PRINTING: self.printed.has_room, SETTLING: settling})
        size, is_random = 0, self.job["is_random"]
        for index, case in enumerate(marshal.loads(inputs)):
            self.calls += 1
            if is_random or self.calls == 1:
                self.reseed(seed + index)
            answer, arguments = None, unpacked(case)
            try:
                answer = self.call(arguments)
                size += _size(answer)
                if size > limits.ANSWER_BYTES:
                    raise TooLarge
            except TooLarge:
                self.stop(limits.ANSWER, None)
            except MemoryError as error:
                frames = list(traceback.walk_tb(error.__traceback__))
                self.loaded.unload()
                self.stop(limits.MEMORY, None, frames)
            except BaseException as error:
                self.reply["crashes"][index] = self.crash(error)
            self.reply["answers"].append(answer)
            self.reply["changed"] += changed(case, arguments)

    def call(self, arguments: list[Any]) -> Any:
        if self.function is None:
            self.function = self.load()
        return plain(self.function(*arguments))

    def load(self) -> Any:
        function = self.loaded.function(self.job["name"])
        if self.job["driver"] is None:
            return function
        namespace: dict[str, Any] = {}
        exec(self.job["driver"], namespace)
        return partial([*namespace.values()][-1], function)

    def crash(self, error: BaseException) -> dict[str, Any]:
        return self.loaded.crash(error)

    def check_time(self, _: int, frame: FrameType | None) -> None:
        now = self.clock()
        if self.timed_call != self.calls:
            self.timed_call, self.call_started = self.calls, now
        if now - self.call_started > self.job["seconds_per_call"]:
            self.stop(limits.TIME, frame)
        if now - self.started > self.job["seconds"]:
            self.reply["in_total"] = True
            self.stop(limits.TIME, frame)

    def stop(self, kind: str, frame: FrameType | None, frames: Any = ()) -> NoReturn:
        frames = stack_of(frame) if frame else frames
        self.reply["stop"] = {"kind": kind, **self.loaded.place(frames)}
        self.leave(frame)

    @abstractmethod
    def reseed(self, seed: int) -> None: ...

    @abstractmethod
    def leave(self, frame: FrameType | None) -> NoReturn:
        """Get out of the student's code, in a way that it cannot catch."""
