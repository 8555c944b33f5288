"""The pool of rendered questions.

A question is a few kilobytes and takes milliseconds to make, so learners share them. Each tier of
each item has a shelf, from which a learner gets a question that they have not met. A shelf grows
only when someone has met all that is on it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select

import ann_core
import question_gen
from question_gen import NoQuestion
from service.database import Database
from service.statements import insert_if_absent
from service.study.rendering import Rendered, render_item
from service.tables import item_versions, questions

MOST_REPEATS = 20
"""After making this many in a row that the shelf already had, the family counts as run out."""

Tempt = tuple[str, ...]
"""The mistakes that a question must offer, each as an option of its own."""


class Label(NamedTuple):
    """Names a shelf. A fixed question is alone on one with no edition and no tier."""

    item_id: int
    version: int
    edition: str = ""
    tier: int = 0


class Stocked(NamedTuple):
    id: int
    fingerprint: str
    tempted: bool
    offered: frozenset[str]

    def suits(self, tempt: Tempt) -> bool:
        return self.offered.issuperset(tempt) if tempt else not self.tempted


class Want(NamedTuple):
    label: Label
    tempt: Tempt
    met: dict[str, int]
    """The fingerprints that the learner has met, each with a number that is higher if later."""


class Shortage(Exception):
    """The pool lacks questions. Make them with `restock`, outside any transaction, and retry."""

    def __init__(self, lacking: Counter[tuple[Label, Tempt]]) -> None:
        self.lacking = lacking


@dataclass
class _Shelf:
    stock: list[Stocked] = field(default_factory=list)
    run_out: set[Tempt] = field(default_factory=set)


_STOCK = select(*questions.c["id", "fingerprint", "tempted", "offers"]).where(
    *(questions.c[name] == bindparam(name) for name in Label._fields)
)
_CONTENT = select(item_versions.c.content).where(
    item_versions.c.item_id == bindparam("item_id"), item_versions.c.version == bindparam("version")
)


class Pool:
    """Questions never change and are committed on their own, so what is remembered stays true."""

    def __init__(self, database: Database, rng: Random) -> None:
        self._database, self._rng = database, rng
        self._shelves: dict[Label, _Shelf] = {}

    def take(self, db: Connection, wants: Sequence[Want], rng: Random) -> list[int]:
        """A question's id for each want. Each one taken is added to its want's `met`."""
        taken, lacking, reread = [], Counter[tuple[Label, Tempt]](), set[Label]()
        for want in wants:
            shelf = self._shelves.setdefault(want.label, _Shelf())
            choice = _choose(shelf, want, rng)
            if not isinstance(choice, Stocked) and want.label not in reread:
                reread.add(want.label)  # another server may have added to it
                shelf.stock = _read(db, want.label)
                choice = _choose(shelf, want, rng)
            if isinstance(choice, Stocked):
                want.met[choice.fingerprint] = max(want.met.values(), default=0) + 1
                taken.append(choice.id)
            else:
                lacking[want.label, choice] += 1
        if lacking:
            raise Shortage(lacking)
        return taken

    def restock(self, shortage: Shortage) -> None:
        with self._database.read() as db:
            contents = {key: db.scalar(_CONTENT, key[0]._asdict()) for key in shortage.lacking}
        rows = [
            row
            for key, count in sorted(shortage.lacking.items())  # in one order, against deadlocks
            for row in self._make(contents[key], *key, count)
        ]
        with self._database.write() as db:
            for row in rows:
                insert_if_absent(db, questions, **row)
        # `take` does not look again at a shelf that has run out.
        with self._database.read() as db:
            for label, _ in shortage.lacking:
                self._shelves[label].stock = _read(db, label)

    def _make(
        self, content: Mapping[str, Any], label: Label, tempt: Tempt, count: int
    ) -> Iterator[dict[str, Any]]:
        """Rows of `questions`, until `count` of them are new to the shelf."""
        shelf = self._shelves.setdefault(label, _Shelf())
        if not label.edition:
            yield _row(label, 0, (), render_item(content, label.tier, 0))
            return
        known = {each.fingerprint for each in shelf.stock if each.suits(tempt)}
        enough, repeats = len(known) + count, 0
        while repeats < MOST_REPEATS:
            serial = self._rng.getrandbits(31)
            try:
                rendered = render_item(content, label.tier, serial, tempt)
            except NoQuestion:
                if not tempt:
                    raise
                break  # the item was edited, and has this mistake no longer
            if not _offered(rendered.offers()).issuperset(tempt):
                break
            yield _row(label, serial, tempt, rendered)
            repeats = repeats + 1 if rendered.fingerprint() in known else 0
            known.add(rendered.fingerprint())
            if len(known) == enough:
                return
        shelf.run_out.add(tempt)


def _choose(shelf: _Shelf, want: Want, rng: Random) -> Stocked | Tempt:
    """A question, or the kind of question that has to be made first."""
    for tempt in (want.tempt, want.tempt[:1], ()):
        suitable = [each for each in shelf.stock if each.suits(tempt)]
        if fresh := [each for each in suitable if each.fingerprint not in want.met]:
            return rng.choice(fresh)
        if want.label.edition and tempt not in shelf.run_out:
            return tempt
        if suitable:
            longest_ago = min(want.met[each.fingerprint] for each in suitable)
            return rng.choice([e for e in suitable if want.met[e.fingerprint] == longest_ago])
    return ()


def _read(db: Connection, label: Label) -> list[Stocked]:
    rows = db.execute(_STOCK, label._asdict())
    return [Stocked(row.id, row.fingerprint, row.tempted, _offered(row.offers)) for row in rows]


def _offered(offers: Mapping[str, Any]) -> frozenset[str]:
    return frozenset(ids[0] for ids in offers["options"] if len(ids) == 1)


def _row(label: Label, serial: int, tempt: Tempt, rendered: Rendered) -> dict[str, Any]:
    return label._asdict() | {
        "serial": serial,
        "fingerprint": rendered.fingerprint(),
        "tempted": bool(tempt),
        "offers": rendered.offers(),
        "content": rendered.model_dump(),
    }


@cache
def edition() -> str:
    """A digest of the generator's code, so that a corrected family serves no stale question."""
    digest = sha256()
    for package in (ann_core, question_gen):
        for path in sorted(Path(package.__path__[0]).rglob("*")):
            if path.suffix in (".py", ".toml", ".yaml"):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
