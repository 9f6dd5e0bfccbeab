"""One student's process, as the grader sees it. It is replaced whenever it has to be stopped."""

import contextlib
import marshal
import os
import signal
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, Self, TypeVar

from autograder.sandbox import limits
from autograder.sandbox.channel import Channel, Oversized
from autograder.sandbox.host import Child, Sandbox
from autograder.sandbox.limits import Limits
from autograder.sandbox.names import QUESTION, RANDOM
from autograder.sandbox.outcomes import Batch, Crash, read_batch
from autograder.sandbox.watchdog import OverLimit, Watchdog
from autograder.submission.program import Program, may_be_random
from autograder.verdict.plain import dumps, loads

_MAX_QUESTIONS = 20_000
_ITEM_BYTES = 32  # roughly what an item outside an array takes once it is read
_REMEMBERED = {2**16: 256, 2**19: 16}  # how many messages of up to each size
# How the grader answers for a function of the student's, after its number of arguments.
StandIn = tuple[int, Callable[[Any], Any]]
Read = TypeVar("Read")


@dataclass(frozen=True, eq=False)
class Job:
    """One exercise of one student. Running another Job object starts from a clean namespace."""

    program: Program
    limits: Limits
    driver: str | None = None
    replace: Mapping[str, StandIn] = field(default_factory=dict)

    @property
    def imports(self) -> set[str]:
        is_random = self.program.is_random or may_be_random(self.driver or "")
        return self.program.imports | ({RANDOM} if is_random else set())

    def message(self) -> dict[str, Any]:
        return {
            "modules": self.program.steps(),
            "name": self.program.name,
            "is_random": self.program.is_random,
            "driver": self.driver,
            "replace": {name: count for name, (count, _) in self.replace.items()},
            "seconds": self.limits.seconds,
            "seconds_per_call": self.limits.seconds_per_call,
        }


class Session:
    def __init__(self, sandbox: Sandbox, imports: Collection[str]) -> None:
        self._sandbox, self._imports = sandbox, imports
        self._child: Child | None = None
        self._job: Job | None = None
        self._has_threads = False

    def run(self, job: Job, inputs: bytes, count: int, seed: int = 0) -> Batch:
        """Call the student's function on `count` packed tuples of arguments."""
        is_new = job is not self._job
        if is_new:
            self._begin(job)
        assert self._child
        self._watchdog.resume()
        try:
            self._channel.send(marshal.dumps((job.message() if is_new else None, inputs, seed)))
            batch = self._receive(job, count)
        except OverLimit as over:
            batch = self._last_words(over.kind, job, count)
        except Oversized:
            batch = _stopped(Crash(limits.ANSWER), count)
        except (EOFError, ConnectionError):
            batch = _stopped(Crash(limits.ENDED, _ending(self.close())), count)
        if batch.stop:
            self.close()
        return batch

    def _begin(self, job: Job) -> None:
        if self._job and (self._has_threads or self._job.limits.memory_mb != job.limits.memory_mb):
            self.close()
        if not self._child:
            self._child = self._sandbox.fork(self._imports, job.limits.memory_mb)
            self._watchdog = Watchdog(self._child.pid, self._child.parent.scratch)
            self._channel = Channel(self._child.socket.fileno(), self._watchdog.look)
        self._watchdog.allow(job.limits.seconds)
        self._job = job

    def _receive(self, job: Job, count: int) -> Batch:
        for _ in range(_MAX_QUESTIONS):
            message = self._channel.receive(limits.ANSWER_BYTES)
            items = message.count(b",", 0, message.find(b"\n"))
            if items > limits.ANSWER_ITEMS:
                raise Oversized
            size = len(message) + _ITEM_BYTES * items
            try:
                if not message.startswith(QUESTION):
                    batch, self._has_threads = _remembering(_read, size)(message, count)
                    return batch
                reply = _remembering(_reply, size)(message, *job.replace.items())
            except Exception:
                break
            self._channel.send(reply)
        return _stopped(Crash(limits.ENDED, "it wrote to the grader's own channel"), count)

    def _last_words(self, kind: str, job: Job, count: int) -> Batch:
        """A sleeping child is woken to say where it slept and what it had answered by then."""
        assert self._child
        if kind == limits.ASLEEP:
            os.kill(self._child.pid, signal.SIGUSR1)
            self._watchdog.allow(seconds=0)
            with contextlib.suppress(OverLimit, Oversized, EOFError, ConnectionError):
                batch = self._receive(job, count)
                if batch.stop:
                    return batch
        return _stopped(Crash(kind), count)

    def close(self) -> int:
        child, self._child, self._job = self._child, None, None
        return child.parent.reap(child) if child else 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None:
            self.close()
        else:
            self._sandbox.close()  # the exchange with the parent may have been cut short


def _remembering(read: Callable[..., Read], size: int) -> Callable[..., Read]:
    """Students who use the same formula send the same bytes, which need reading only once."""
    count = next((count for most, count in _REMEMBERED.items() if size <= most), 0)
    return _with_memory(read, count)


@cache
def _with_memory(read: Callable[..., Any], count: int) -> Callable[..., Any]:
    return lru_cache(count)(read)


def _read(message: bytes, count: int) -> tuple[Batch, bool]:
    reply = loads(message)
    return read_batch(reply, count), bool(reply["has_threads"])


def _reply(question: bytes, *stand_ins: tuple[str, StandIn]) -> bytes:
    name, arguments = loads(question.removeprefix(QUESTION))
    return dumps(dict(stand_ins)[name][1](arguments))


def _stopped(crash: Crash, count: int) -> Batch:
    return Batch([crash] * count, stop=crash)


def _ending(code: int) -> str:
    if code >= 0:
        return f"it exited with code {code}"
    return f"it was ended by a signal ({signal.strsignal(-code)})"
