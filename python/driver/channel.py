"""Messages to and from hlofuzz, as in src/subject/jaxlib/connection.h."""

from __future__ import annotations

import json
import socket
import struct
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Any

LENGTH = struct.Struct("=Q")


@dataclass
class Message:
    """A line of JSON, and then strings of bytes whose sizes it lists."""

    fields: dict[str, Any] = field(default_factory=dict)
    blobs: list[bytes] = field(default_factory=list)

    def encode(self) -> bytes:
        line = json.dumps({**self.fields, "sizes": list(map(len, self.blobs))})
        return b"".join([line.encode(), b"\n", *self.blobs])

    @staticmethod
    def decode(data: bytes) -> Message:
        line, _, rest = data.partition(b"\n")
        fields = json.loads(line)
        ends = accumulate(fields["sizes"], initial=0)
        return Message(fields, [rest[start:end] for start, end in pairwise(ends)])


class Channel:
    """It reads nothing ahead, since a fork and its parent take turns on it."""

    def __init__(self, descriptor: int) -> None:
        self._socket = socket.socket(fileno=descriptor)

    def send(self, data: bytes) -> None:
        self._socket.sendall(LENGTH.pack(len(data)) + data)

    def receive(self) -> bytes | None:
        """None once the other end has closed."""
        length = self._read(LENGTH.size)
        return None if length is None else self._read(LENGTH.unpack(length)[0])

    def _read(self, size: int) -> bytes | None:
        data = bytearray()
        while len(data) < size:
            if not (more := self._socket.recv(size - len(data), socket.MSG_WAITALL)):
                return None
            data += more
        return bytes(data)
