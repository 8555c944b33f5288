"""Making questions for the pool. It needs no database, so it can run in a process of its own."""

import os
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache
from hashlib import sha256
from multiprocessing import get_context, parent_process
from pathlib import Path
from random import Random
from signal import SIG_IGN, SIGINT, signal
from threading import Thread
from typing import Any, NamedTuple

import ann_core
import question_gen
from question_gen import NoQuestion
from question_gen.catalogue import opening_mistakes
from service.study.rendering import Rendered, render_item

MOST_REPEATS = 20
"""After making this many in a row that the shelf already had, the family counts as run out."""
VARIETY = 32
"""Up to this many on a shelf, a repeated stem is kept too, for its other wrong options."""

Tempt = tuple[str, ...]
"""The mistakes that a question must offer, each as an option of its own."""


class Label(NamedTuple):
    """Names a shelf of the pool. A fixed question is alone on one with no edition and no tier."""

    item_id: int
    version: int
    edition: str = ""
    tier: int = 0


class Made(NamedTuple):
    rows: list[dict[str, Any]]
    """Of `questions`."""
    ran_out: bool


def make(
    content: Mapping[str, Any], label: Label, tempt: Tempt, count: int, has: list[str], seed: int
) -> Made:
    """`count` questions whose fingerprints are new to a shelf that `has` those already."""
    if not label.edition:
        return Made([_row(label, 0, (), render_item(content, label.tier, 0))], ran_out=False)
    rng, rows, known, repeats = Random(seed), list[dict[str, Any]](), set(has), 0
    while count and repeats < MOST_REPEATS:
        serial = rng.getrandbits(31)
        try:
            row = _row(label, serial, tempt, render_item(content, label.tier, serial, tempt))
        except NoQuestion:
            if tempt:
                break  # the item was edited, and has this mistake no longer
            repeats += 1
            if repeats == MOST_REPEATS and not known:
                raise
            continue
        if not offered(row["offers"]["options"]).issuperset(tempt):
            break
        is_new = row["fingerprint"] not in known
        if is_new or len(has) + len(rows) < VARIETY:
            rows.append(row)
        known.add(row["fingerprint"])
        count, repeats = (count - 1, 0) if is_new else (count, repeats + 1)
    return Made(rows, ran_out=count > 0)


def offered(options: Iterable[Sequence[str]]) -> frozenset[str]:
    """From each option's mistakes, those that have an option of their own."""
    return frozenset(ids[0] for ids in options if len(ids) == 1)


def opening(content: Mapping[str, Any]) -> Tempt:
    """What a new card's first question tempts."""
    return opening_mistakes(content.get("family"))


@cache
def edition() -> str:
    """A digest of the generator's code, so that a corrected family serves no stale question."""
    digest = sha256()
    for package in (ann_core, question_gen):
        for path in sorted(Path(package.__path__[0]).rglob("*")):
            if path.suffix in (".py", ".toml", ".yaml"):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def in_another_process() -> Executor:
    """Where `make` does not hold the server's interpreter. The process starts on first use."""
    return ProcessPoolExecutor(1, get_context("spawn"), initializer=_follow_the_server)


def _follow_the_server() -> None:
    """End when the server does, even if it is killed, and not before."""

    def end_with_it() -> None:
        if server := parent_process():
            server.join()
        os._exit(0)

    signal(SIGINT, SIG_IGN)
    Thread(target=end_with_it, daemon=True).start()


def _row(label: Label, serial: int, tempt: Tempt, rendered: Rendered) -> dict[str, Any]:
    return label._asdict() | {
        "serial": serial,
        "fingerprint": rendered.fingerprint(),
        "tempted": bool(tempt),
        "offers": rendered.offers(),
        "content": rendered,
        "bare": rendered.bare(),
    }
