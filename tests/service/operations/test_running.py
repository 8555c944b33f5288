"""A real server with two workers, from its first request to SIGTERM."""

import json
import re
import socket
import time

import httpx2

from tests.server import NEURODRILL, serving
from tests.service.people import PASSWORD, Person

METRICS_TOKEN = "sixteen or more characters"


def test_logs_metrics_and_a_graceful_stop(tmp_path):
    command = [*NEURODRILL, "serve", "--workers", "2"]
    with (
        serving(tmp_path, command, NEURODRILL_METRICS_TOKEN=METRICS_TOKEN) as server,
        httpx2.Client(base_url=server.url, headers={"Connection": "close"}) as client,
    ):
        learner = Person.sign_up(client, "ada@example.com")
        token = learner.headers["Authorization"].split()[1]
        id = client.get(f"/api/v1/{token}?password={PASSWORD}").headers["x-request-id"]
        for _ in range(30):
            learner.get("/me")

        assert client.get("/metrics", headers=learner.headers).status_code == 401
        time.sleep(0.1)  # a request is counted just after its reply
        for _ in range(5):
            text = client.get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).text
            assert '_count{operation="get_me",status="200"} 30.0' in text

        with socket.create_connection(("127.0.0.1", client.base_url.port)) as slow:
            head = f"PATCH /api/v1/me HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n"
            body = "Content-Type: application/json\r\nContent-Length: 2\r\nExpect: 100-continue\r\n"
            slow.sendall(f"{head}{body}\r\n".encode())
            assert b" 100 " in slow.recv(1000)
            server.process.terminate()
            while "Waiting for connections" not in server.log.read_text():
                time.sleep(0.05)
            slow.sendall(b"{}")
            assert b" 200 " in slow.recv(1000)
        assert server.process.wait(30) == 0

    log = server.log.read_text()
    assert not any(secret in log for secret in (token, PASSWORD, METRICS_TOKEN))
    lines = [json.loads(line) for line in re.findall(r"^\{.*", log, re.MULTILINE)]
    assert [line["status"] for line in lines if line["request_id"] == id] == [404]
