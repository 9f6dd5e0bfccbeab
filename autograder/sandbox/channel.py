"""Length-prefixed messages over a socket."""

import os
import select
import struct
from collections.abc import Callable

_LENGTH = struct.Struct("<I")
NUMBER = struct.Struct("<i")  # a warm parent's reply: a process id or an exit code
TICK_SECONDS = 0.05


class Oversized(Exception):
    """The other side announced a message above the limit."""


class Channel:
    """With `waiting`, nothing blocks for long: it is called at every turn, and may raise."""

    def __init__(self, descriptor: int, waiting: Callable[[], None] | None = None) -> None:
        self.descriptor = descriptor
        self._waiting = waiting
        os.set_blocking(descriptor, waiting is None)

    def send(self, message: bytes) -> None:
        rest = memoryview(_LENGTH.pack(len(message)) + message)
        while rest:
            self._wait_for(select.POLLOUT)
            rest = rest[os.write(self.descriptor, rest) :]

    def receive(self, limit: int = 2**32) -> bytes:
        (length,) = _LENGTH.unpack(self._read(_LENGTH.size))
        if length > limit:
            raise Oversized
        return self._read(length)

    def _read(self, count: int) -> bytes:
        chunks = []
        while count:
            self._wait_for(select.POLLIN)
            chunk = os.read(self.descriptor, min(count, 2**18))
            if not chunk:
                raise EOFError
            chunks.append(chunk)
            count -= len(chunk)
        return b"".join(chunks)

    def _wait_for(self, event: int) -> None:
        if self._waiting:
            poller = select.poll()
            poller.register(self.descriptor, event)
            self._waiting()
            while not poller.poll(TICK_SECONDS * 1000):
                self._waiting()
