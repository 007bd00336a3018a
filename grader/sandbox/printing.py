"""Reads what a child printed, and the stack that it prints as it is stopped."""

import os
import re

from grader.sandbox import wire

_DUMP = re.compile(
    rb"(?:Fatal Python error: (?P<cause>[ -~]{1,80})\n\n)?"
    rb"Stack \(most recent call first\):\n(?P<frames>(?:  .*\n?)*)"
)
_DUMP_BYTES = 2**15


class Printing:
    def __init__(self, file: int, kept: int) -> None:
        self._file = file
        self._kept = kept
        self._read = 0

    @property
    def size(self) -> int:
        return os.fstat(self._file).st_size

    @property
    def unread(self) -> int:
        return self.size - self._read

    def take(self, end: int) -> str:
        """The text from the last `take` up to `end`, without its middle if it is long."""
        if end <= self._read:
            return ""
        start, self._read = self._read, max(self._read, min(end, self.size))
        if (length := self._read - start) <= self._kept:
            return self._text(start, length)
        half = self._kept // 2
        gap = f"\n… {length - 2 * half:,} bytes left out …\n"
        return self._text(start, half) + gap + self._text(self._read - half, half)

    def last_words(self, module: str) -> tuple[str, int | None, str]:
        """Of a stopped child: its remaining text, its line in `module`, and any fatal signal."""
        start = max(self._read, self.size - _DUMP_BYTES)
        dump = _DUMP.search(os.pread(self._file, _DUMP_BYTES, start))
        if not dump:
            return self.take(self.size), None, ""
        name = re.escape(wire.filename(module).encode())
        line = re.search(rb'File "%s", line (\d{1,7}) ' % name, dump["frames"])
        cause = (dump["cause"] or b"").decode()
        return self.take(start + dump.start()), int(line[1]) if line else None, cause

    def _text(self, start: int, length: int) -> str:
        return os.pread(self._file, length, start).decode(errors="replace").replace("\0", "\ufffd")
