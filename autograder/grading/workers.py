"""Spreads work over forked processes, none of which outlives its parent."""

import contextlib
import gc
import math
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from autograder.errors import UserError

STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM}
_LARGEST_GROUP, _GROUPS_AHEAD = 8, 4


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C, and a polite kill, until the end of the block."""
    received: list[int] = []
    handlers = {
        stop: signal.signal(stop, lambda number, _: received.append(number))
        for stop in STOP_SIGNALS
    }
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
        for number in received:
            signal.raise_signal(number)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _cores_for(workers: int) -> Sequence[int | None]:
    """A worker and its sandbox take turns, and do so faster when they share a core's caches.

    With cores to spare the system chooses, since another program may be using any one of them.
    """
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    return cores if len(cores) == workers else [None] * workers


def in_groups[Item](items: Sequence[Item], jobs: int) -> list[Sequence[Item]]:
    """They get smaller towards the end, so that the workers finish together."""
    groups, start = [], 0
    while left := len(items) - start:
        size = min(_LARGEST_GROUP, math.ceil(left / (_GROUPS_AHEAD * jobs)))
        groups.append(items[start : start + size])
        start += size
    return groups


def in_parallel[Item, Done](
    work: Callable[[Item], Done], items: Sequence[Item], jobs: int, finish: Callable[[], None]
) -> Generator[Done]:
    """`work` of each item, as it is done. Each process that worked then calls `finish`.

    Workers inherit `work` and `items`, with everything that is already loaded.
    """
    if min(jobs, len(items)) <= 1:
        yield from map(work, items)
        return
    context = multiprocessing.get_context("fork")
    waiting = iter(range(len(items)))
    workers: dict[Any, BaseProcess] = {}
    try:
        for core in _cores_for(min(jobs, len(items))):
            ours, theirs = context.Pipe()
            with theirs:
                arguments = theirs, work, items, finish, core
                workers[ours] = context.Process(target=_serve, args=arguments)
                workers[ours].start()
            ours.send(next(waiting))
        busy = list(workers)
        while busy:
            for connection in wait(busy):
                assert isinstance(connection, Connection)
                done = _receive(connection)
                connection.send(index := next(waiting, None))
                if index is None:
                    busy.remove(connection)
                yield done
    except BaseException:
        for process in workers.values():
            if process.pid:
                process.kill()
        raise
    finally:
        for connection, process in workers.items():
            if process.pid:
                process.join()
            connection.close()


def _receive(connection: Connection) -> Any:
    try:
        done = connection.recv()
    except EOFError, ConnectionError:
        raise UserError("A grading process was killed. Run the command again to resume.") from None
    if isinstance(done, Exception):
        raise done
    return done


def _serve[Item, Done](
    connection: Connection,
    work: Callable[[Item], Done],
    items: Sequence[Item],
    finish: Callable[[], None],
    core: int | None,
) -> None:
    end_with_parent()
    gc.freeze()  # or the collector would copy every inherited page
    if core is not None:
        with contextlib.suppress(OSError):
            os.sched_setaffinity(0, [core])
    with contextlib.suppress(EOFError, ConnectionError):
        while (index := connection.recv()) is not None:
            try:
                done: Done | Exception = work(items[index])
            except Exception as error:
                done = error
            connection.send(done)
    finish()


def end_with_parent() -> None:
    """Leave Ctrl-C to the parent, and exit as soon as it has gone, however it went."""
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
