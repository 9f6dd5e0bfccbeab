"""Length-prefixed messages over a socket."""

import os
import select
import struct
from collections.abc import Callable

_LENGTH = struct.Struct("<I")
_CHUNK_BYTES = 2**18
NUMBER = struct.Struct("<i")  # a warm parent's reply: a process id or an exit code
TICK_SECONDS = 0.05


class Oversized(Exception):
    """The other side announced a message above the limit."""


class Channel:
    """With `waiting`, nothing blocks for long: it is called at every turn, and may raise."""

    def __init__(self, descriptor: int, waiting: Callable[[], None] | None = None) -> None:
        self.descriptor = descriptor
        self._waiting = waiting
        self._unread = bytearray()
        os.set_blocking(descriptor, waiting is None)

    def send(self, message: bytes) -> None:
        rest = memoryview(_LENGTH.pack(len(message)) + message)
        while rest:
            try:
                rest = rest[os.write(self.descriptor, rest) :]
            except BlockingIOError:
                self._wait_for(select.POLLOUT)

    def receive(self, limit: int = 2**32) -> bytes:
        self._fill(_LENGTH.size)
        (length,) = _LENGTH.unpack_from(self._unread)
        if length > limit:
            raise Oversized
        self._fill(_LENGTH.size + length)
        del self._unread[: _LENGTH.size]
        return self._unread.take_bytes(length)

    def _fill(self, count: int) -> None:
        while len(self._unread) < count:
            self._wait_for(select.POLLIN)
            chunk = os.read(self.descriptor, _CHUNK_BYTES)
            if not chunk:
                raise EOFError
            self._unread += chunk

    def _wait_for(self, event: int) -> None:
        if self._waiting:
            poller = select.poll()
            poller.register(self.descriptor, event)
            self._waiting()
            while not poller.poll(TICK_SECONDS * 1000):
                self._waiting()
