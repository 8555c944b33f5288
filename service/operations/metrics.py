"""Prometheus metrics. Workers share theirs through files, in a folder that `serve` makes."""

import os

from prometheus_client import CollectorRegistry, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

_BUCKETS_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        shared = "PROMETHEUS_MULTIPROC_DIR" in os.environ
        if shared:
            MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]
        self._requests = Histogram(
            "neurodrill_request_seconds",
            "How long requests take, by operation and status.",
            ["operation", "status"],
            buckets=_BUCKETS_SECONDS,
            registry=None if shared else self._registry,
        )

    def count(self, operation: str, status: int, seconds: float) -> None:
        self._requests.labels(operation, status).observe(seconds)

    def text(self) -> bytes:
        return generate_latest(self._registry)
