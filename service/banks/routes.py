from typing import Annotated

from fastapi import APIRouter, Path, Query

from service.banks import browsing, catalogue, families, lessons, store, syllabus
from service.banks.families import Family
from service.banks.models import (
    Bank,
    BankChanges,
    EditedItem,
    Item,
    ItemId,
    Lesson,
    NewBank,
    Retirement,
    StoredItem,
    Topic,
)
from service.dependencies import Admin, Db, Now, Paged, SignedIn
from service.errors import Conflict, Forbidden, NotFound, NotSignedIn
from service.markup import render
from service.models import Page, Slug, Text
from service.problems import problems
from service.study.rendering import Rendered, render_item

router = APIRouter(tags=["Banks"], responses=problems(NotSignedIn))

IdInPath = Annotated[ItemId, Path(description="The item's id.", examples=["q1"])]


@router.get("/families")
def list_families(_: SignedIn, paging: Paged) -> Page[Family]:
    """The built-in generators of questions, in teaching order. Any bank can hold them."""
    return families.page(paging)


@router.get("/banks")
def list_banks(account: SignedIn, paging: Paged, database: Db) -> Page[Bank]:
    """The published banks, oldest first. An admin also sees drafts."""
    with database.read() as db:
        return catalogue.page(db, paging, account)


@router.post("/banks", status_code=201, responses=problems(Forbidden, Conflict))
def create_bank(bank: NewBank, admin: Admin, database: Db, now: Now) -> Bank:
    """Start an empty draft. Admins only."""
    with database.write() as db:
        catalogue.add(db, bank, now)
        return catalogue.get(db, bank.slug, admin)


@router.get("/banks/{slug}", responses=problems(NotFound))
def get_bank(slug: Slug, account: SignedIn, database: Db) -> Bank:
    """One bank. To a learner, a draft does not exist."""
    with database.read() as db:
        return catalogue.get(db, slug, account)


@router.get("/banks/{slug}/syllabus", responses=problems(NotFound))
def get_syllabus(
    slug: Slug, account: SignedIn, database: Db, topic: Topic | None = None
) -> syllabus.Syllabus:
    """The bank's topics, or one of them, with their lessons, and the tracks through it."""
    with database.read() as db:
        catalogue.get(db, slug, account)  # refuses a draft to a learner
        return syllabus.of_bank(db, catalogue.id_of(db, slug), topic)


@router.patch("/banks/{slug}", responses=problems(Forbidden, NotFound))
def update_bank(slug: Slug, changes: BankChanges, admin: Admin, database: Db) -> Bank:
    """Retitle a bank, publish it, or make it a draft again. Admins only."""
    with database.write() as db:
        catalogue.change(db, slug, changes)
        return catalogue.get(db, slug, admin)


@router.get("/banks/{slug}/items", responses=problems(Forbidden, NotFound))
def list_items(
    slug: Slug,
    _: Admin,
    paging: Paged,
    database: Db,
    search: Annotated[str, Query(max_length=200, description="Words that all appear.")] = "",
    topic: Topic | None = None,
    retired: bool | None = None,
) -> Page[StoredItem]:
    """The bank's items in order, with their keys. Admins only."""
    with database.read() as db:
        return browsing.search(db, slug, paging, search, topic, retired)


@router.post(
    "/banks/{slug}/items", status_code=201, responses=problems(Forbidden, NotFound, Conflict)
)
def create_item(slug: Slug, item: Item, _: Admin, database: Db, now: Now) -> StoredItem:
    """Add a family, a template or a fixed question at the end of a bank. Admins only."""
    with database.write() as db:
        return store.add(db, slug, item, now)


@router.get("/banks/{slug}/items/{id}", responses=problems(Forbidden, NotFound))
def get_item(slug: Slug, id: IdInPath, _: Admin, database: Db) -> StoredItem:
    """One item, with its key. Admins only."""
    with database.read() as db:
        return store.get(db, slug, id)


@router.put("/banks/{slug}/items/{id}", responses=problems(Forbidden, NotFound, Conflict))
def replace_item(
    slug: Slug, id: IdInPath, item: EditedItem, _: Admin, database: Db, now: Now
) -> StoredItem:
    """Save a new version of an item. Learners keep their cards and past answers. Admins only."""
    with database.write() as db:
        return store.replace(db, slug, id, item, now)


@router.patch("/banks/{slug}/items/{id}", responses=problems(Forbidden, NotFound))
def retire_item(slug: Slug, id: IdInPath, change: Retirement, _: Admin, database: Db) -> StoredItem:
    """Stop asking an item, or start again. Its cards and answers are kept. Admins only."""
    with database.write() as db:
        return store.set_retired(db, slug, id, change.retired)


@router.post("/previews", responses=problems(Forbidden))
def preview_item(
    item: Item,
    _: Admin,
    tier: Annotated[int, Query(ge=1, le=3)] = 1,
    seed: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> Rendered:
    """An item as a learner would see it, with its key. Nothing is saved. Admins only."""
    return render_item(item.content(), tier, seed)


@router.post("/previews/lesson", responses=problems(Forbidden))
def preview_lesson(lesson: Lesson, _: Admin) -> Text:
    """A lesson as a learner would see it. Nothing is saved. Admins only."""
    return render(lesson.markdown or "")


@router.put("/banks/{slug}/lessons", status_code=204, responses=problems(Forbidden, NotFound))
def save_lesson(slug: Slug, lesson: Lesson, _: Admin, database: Db) -> None:
    """Write a topic's lesson. An empty text removes it. Admins only."""
    with database.write() as db:
        lessons.save(db, slug, {lesson.topic: lesson.markdown or ""})
