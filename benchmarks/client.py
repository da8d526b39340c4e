"""What the page sends, over one keep-alive connection, at little cost to the machine."""

import asyncio
import gzip
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

import orjson

from benchmarks.servers import Server
from playground import Scene
from playground._scene import to_document

_TIMEOUT_SECONDS = 60


def render_request(scene: Scene, detail: str, action: dict[str, Any] | None = None) -> bytes:
    return orjson.dumps({"scene": to_document(scene), "action": action, "detail": detail})


class Reply(NamedTuple):
    seconds: float
    status: int
    content: bytes

    def read(self) -> dict[str, Any]:
        """The render's reply, out of its compression and out of Dash's envelope."""
        zipped = self.content.startswith(b"\x1f\x8b")
        document = orjson.loads(gzip.decompress(self.content) if zipped else self.content)
        if "response" in document:
            document = orjson.loads(document["response"]["reply"]["data"]["body"])
        return dict(document)


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer, self._tickets = reader, writer, 0

    async def route(self, request: bytes) -> Reply:
        return await self._post("/api/render", request)

    async def callback(self, request: bytes) -> Reply:
        self._tickets += 1
        value = {"ticket": self._tickets, "body": request.decode()}
        envelope = {
            "output": "reply.data",
            "outputs": {"id": "reply", "property": "data"},
            "inputs": [{"id": "request", "property": "data", "value": value}],
            "changedPropIds": ["request.data"],
        }
        return await self._post("/_dash-update-component", orjson.dumps(envelope))

    async def _post(self, path: str, body: bytes) -> Reply:
        head = (
            f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        began = time.perf_counter()
        self._writer.write(head.encode() + body)
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            headers = await self._reader.readuntil(b"\r\n\r\n")
            (length,) = re.findall(rb"Content-Length: (\d+)", headers)
            content = await self._reader.readexactly(int(length))
        return Reply(time.perf_counter() - began, int(headers.split()[1]), content)


@asynccontextmanager
async def connected(server: Server) -> AsyncIterator[Connection]:
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    try:
        yield Connection(reader, writer)
    finally:
        writer.close()
