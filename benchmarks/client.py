"""An HTTP client that costs so little that the server is what gets measured."""

import asyncio
import re
from contextlib import asynccontextmanager
from urllib.parse import urlsplit
from uuid import uuid4

from pydantic_core import from_json, to_json


class Client:
    def __init__(self, reader, writer):
        self.reader, self.writer, self.token = reader, writer, ""

    async def call(self, path, body=None, method=None):
        content = b"" if body is None else to_json(body)
        head = (
            f"{method or ('GET' if body is None else 'POST')} /api/v1{path} HTTP/1.1\r\n"
            f"Host: localhost\r\nAuthorization: Bearer {self.token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
        )
        self.writer.write(head.encode() + content)
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head)
        reply = await self.reader.readexactly(int(length[1])) if length else b"null"
        assert head[9:10] == b"2", reply
        return from_json(reply)


@asynccontextmanager
async def connected(url, token=""):
    address = urlsplit(url)
    client = Client(*await asyncio.open_connection(address.hostname, address.port))
    client.token = token
    try:
        yield client
    finally:
        client.writer.close()


async def new_learner(url):
    """The token of a learner who may start every card today."""
    details = {"email": f"{uuid4()}@example.com", "password": "a long passphrase"}
    async with connected(url) as client:
        await client.call("/accounts", details)
        client.token = (await client.call("/tokens", details))["access_token"]
        await client.call("/me", {"new_per_day": 10_000}, "PATCH")
        return client.token
