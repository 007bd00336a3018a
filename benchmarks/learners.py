"""Simulated learners, who ask what a browser asks. They share the server's cores, so are lean."""

import asyncio
import re
import time
import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from benchmarks.samples import Sample, mixed


@dataclass(frozen=True)
class Graded:
    sample: Sample
    verdict: str
    score: float
    wait: float


class Learner:
    def __init__(self, port: int) -> None:
        self._port = port
        self._headers = ""
        self._connection_free = asyncio.Lock()
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def arrive(self) -> None:
        head, page = await self._exchange("GET", "/exercises/sqdist")
        cookie = re.search(r"Set-Cookie: (centroid=[^;]+)", head)[1]
        token = re.search(r'name="csrf-token" content="([^"]+)"', page.decode())[1]
        self._headers = (
            f"Cookie: {cookie}\r\nX-CSRFToken: {token}\r\n"
            "Accept: application/json\r\nContent-Type: application/json\r\n"
        )

    async def submit(self, samples: Sequence[Sample]) -> list[Graded]:
        """Each from a tab of its own, all at once."""
        return await asyncio.gather(*map(self._submit, samples))

    async def _submit(self, sample: Sample) -> Graded:
        started = time.monotonic()
        body = msgspec.json.encode({"text": sample.distinct, "key": uuid.uuid4().hex})
        first = await self._ask("POST", f"/exercises/{sample.slug}/submissions", body)
        last = await self._follow(first)
        return Graded(sample, last["verdict"], last["score"], time.monotonic() - started)

    def hang_up(self) -> None:
        if self._streams:
            self._streams[1].close()
            self._streams = None

    async def _follow(self, reply: dict[str, Any]) -> dict[str, Any]:
        while not reply["done"]:
            await asyncio.sleep(reply["pause"] / 1000)
            reply = await self._ask("GET", reply["url"])
        return reply

    async def _ask(self, method: str, path: str, body: bytes = b"") -> dict[str, Any]:
        async with self._connection_free:
            return msgspec.json.decode((await self._exchange(method, path, body))[1])

    async def _exchange(self, method: str, path: str, body: bytes = b"") -> tuple[str, bytes]:
        """Like a browser, tries once more if the server has just closed an idle connection."""
        if self._streams:
            with suppress(asyncio.IncompleteReadError, ConnectionError):
                return await self._send(method, path, body)
            self.hang_up()
        self._streams = await asyncio.open_connection("127.0.0.1", self._port)
        return await self._send(method, path, body)

    async def _send(self, method: str, path: str, body: bytes) -> tuple[str, bytes]:
        reader, writer = self._streams
        start = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n"
        writer.write(f"{start}{self._headers}\r\n".encode() + body)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        content = await reader.readexactly(int(re.search(r"Content-Length: (\d+)", head)[1]))
        assert head.startswith("HTTP/1.1 200"), (head, content[:500])
        return head, content


@asynccontextmanager
async def crowd(port: int, count: int) -> AsyncIterator[list[Learner]]:
    """Guests who each have an exercise's page open."""
    learners = [Learner(port) for _ in range(count)]
    try:
        for learner in learners:
            await learner.arrive()
        yield learners
    finally:
        for learner in learners:
            learner.hang_up()


def warm_up(port: int) -> None:
    """A new server's first submissions pay for its imports and for compiling its templates."""

    async def submit() -> None:
        async with crowd(port, 4) as learners:
            await at_once(learners, mixed(8))

    asyncio.run(submit())


async def at_once(learners: Sequence[Learner], samples: Sequence[Sample]) -> list[Graded]:
    shares = (learner.submit(samples[i :: len(learners)]) for i, learner in enumerate(learners))
    return [graded for share in await asyncio.gather(*shares) for graded in share]


async def steadily(
    learners: Sequence[Learner], samples: Sequence[Sample], busy: int
) -> list[Graded]:
    """The learners take turns, so that `busy` of them are always waiting."""
    turns = list(enumerate(samples))

    async def lane(number: int) -> list[Graded]:
        own = learners[number::busy]
        return [
            (await own[turn // busy % len(own)].submit([sample]))[0]
            for turn, sample in turns[number::busy]
        ]

    return [graded for each in await asyncio.gather(*map(lane, range(busy))) for graded in each]
