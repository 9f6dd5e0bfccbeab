"""The confined child: it calls the student's function on the inputs that it is sent.

Nothing here is trusted, since the student's code could rewrite it. The timer only gives honest
code a precise message; the grader watches from outside as well.
"""

import contextvars
import marshal
import mmap
import os
import signal
import threading
import warnings
from types import FrameType
from typing import Any, NoReturn

import numpy as np

from autograder.sandbox import limits
from autograder.sandbox.channel import Channel
from autograder.sandbox.inputs import packed
from autograder.sandbox.inside.calling import Caller, stack_of
from autograder.sandbox.inside.loading import Loaded
from autograder.sandbox.names import MAIN, QUESTION
from autograder.verdict.plain import dumps, loads, plain
lazy from autograder.sandbox.inside import seeding

_TIMER_SECONDS = 0.05
_IGNORE_ALL = ("ignore", None, Warning, None, 0)
_REHEARSALS = 10  # Python specialises a function after a few calls
_REHEARSAL = """import numpy as np
from numpy import linalg as la
def f(X, a):
    A, v, rows = X.T @ X + a * np.eye(2), X[0].copy(), np.arange(len(X))
    la.pinv(X), la.inv(A), la.eigh(A), la.eigvalsh(A), la.svd(X), la.lstsq(A, v, rcond=None)
    la.norm(A, 2), la.norm(v), np.trace(A), np.diag(v), np.diag_indices(2), np.dot(v, A)
    np.delete(np.concatenate(np.array_split(X, 2)), rows[:1], axis=0), np.repeat(rows, [1, 2, 1])
    X[~(rows != 1)], X[rows], np.where(v > a, v, 0), np.zeros(2), np.ones(2), np.sqrt(v)
    for x in v, v[0]:
        np.sign(x) * np.maximum(np.abs(x) - a, 0) / a, (x + x - x * x / x) ** 2, -x, 1 / x
        np.mean(x), np.sum(x), np.max(x), x.mean(), x.max(), x.sum()
    return la.solve(A, v), np.mean([v @ v, a])"""
# Never touched. Giving it up leaves room to report on code that has taken every last byte.
_reserve = mmap.mmap(-1, 2**23, flags=mmap.MAP_PRIVATE)
_current: list[Runner] = []  # setting an attribute of the class would slow down all of its methods


class Runner(Caller):
    can_seed = False
    _last_seen: tuple[int, dict[str, Any]] = (0, {})  # a call's number, and the place in it

    def __init__(self, channel: Channel, job: dict[str, Any]) -> None:
        super().__init__(job, Loaded(job["modules"]))
        self.channel, _current[:] = channel, [self]
        self._context = contextvars.Context()  # NumPy's and decimal's settings start afresh
        if warnings.filters[:1] != [_IGNORE_ALL]:  # looking copies fewer pages than setting
            warnings.simplefilter("ignore")

    def run(self, inputs: bytes, seed: int) -> bytes:
        signal.setitimer(signal.ITIMER_PROF, _TIMER_SECONDS, _TIMER_SECONDS)
        self._context.run(self.answer_all, inputs, seed)
        return self.final_reply()

    def call(self, arguments: list[Any]) -> Any:
        try:
            return super().call(arguments)
        except MemoryError:
            _reserve.close()
            raise

    def load(self) -> Any:
        function = super().load()
        for name, count in self.job["replace"].items():
            self.loaded.replace(name, count, self.ask)
        return function

    def ask(self, name: str, arguments: list[Any]) -> Any:
        self.channel.send(QUESTION + dumps([name, plain(arguments)]))
        answer = plain(loads(self.channel.receive()))
        if answer is None:
            raise ValueError(f"{name} cannot take these arguments")
        return answer

    def reseed(self, seed: int) -> None:
        if self.can_seed:
            seeding.reseed(seed)

    def check_time(self, number: int, frame: FrameType | None) -> None:
        super().check_time(number, frame)
        if place := self.loaded.place(stack_of(frame)):
            self._last_seen = self.calls, place

    def leave(self, frame: FrameType | None) -> NoReturn:
        call, place = self._last_seen
        # With no memory left, Python cannot record a traceback.
        if call == self.calls and self.reply["stop"] == {"kind": limits.MEMORY}:
            self.reply["stop"] |= place
        self.channel.send(self.final_reply())
        os._exit(0)

    def final_reply(self) -> bytes:
        signal.setitimer(signal.ITIMER_PROF, 0)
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


def install() -> None:
    """Set up, in the warm parent, what every child needs."""
    signal.signal(signal.SIGPROF, lambda number, frame: _current[0].check_time(number, frame))
    signal.signal(signal.SIGUSR1, lambda _, frame: _current[0].stop(limits.ASLEEP, frame))
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    _rehearse()


def install_seeding() -> None:
    """Left out where code cannot be random: the generators' libraries slow down every fork."""
    if not Runner.can_seed:
        seeding.install()
        Runner.can_seed = True


def _rehearse() -> None:
    """Run a dummy exercise, so that no child pays for what Python and NumPy do at first use."""
    job = {
        "modules": {MAIN: [(compile(_REHEARSAL, "", "exec"), ())]},
        **{"name": "f", "replace": {}, "driver": None, "is_random": False},
        **{"seconds": 60, "seconds_per_call": 60},
    }
    for number in range(_REHEARSALS):
        runner = Runner(Channel(0), job)
        runner.run(packed([(np.eye(3, 2) + 1, 2 if number % 2 else 0.5)]), 0)
        runner.loaded.unload()
