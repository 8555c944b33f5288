from typing import Annotated

from fastapi import APIRouter, Path

from service.banks import catalogue, families, store, syllabus
from service.banks.families import Family
from service.banks.models import Bank, BankChanges, EditedItem, Item, ItemId, NewBank, StoredItem
from service.dependencies import Admin, Db, Now, Paged, SignedIn
from service.errors import Conflict, Forbidden, NotFound, NotSignedIn
from service.models import Page, Slug
from service.problems import problems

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
def get_syllabus(slug: Slug, account: SignedIn, database: Db) -> syllabus.Syllabus:
    """The bank's topics with their lessons, and the tracks that a learner can follow."""
    with database.read() as db:
        catalogue.get(db, slug, account)  # refuses a draft to a learner
        return syllabus.of_bank(db, catalogue.id_of(db, slug))


@router.patch("/banks/{slug}", responses=problems(Forbidden, NotFound))
def update_bank(slug: Slug, changes: BankChanges, admin: Admin, database: Db) -> Bank:
    """Retitle a bank, publish it, or make it a draft again. Admins only."""
    with database.write() as db:
        catalogue.change(db, slug, changes)
        return catalogue.get(db, slug, admin)


@router.get("/banks/{slug}/items", responses=problems(Forbidden, NotFound))
def list_items(slug: Slug, _: Admin, paging: Paged, database: Db) -> Page[StoredItem]:
    """A bank's items in order, with their keys. Admins only."""
    with database.read() as db:
        return store.page(db, slug, paging)


@router.post(
    "/banks/{slug}/items", status_code=201, responses=problems(Forbidden, NotFound, Conflict)
)
def create_item(slug: Slug, item: Item, _: Admin, database: Db, now: Now) -> StoredItem:
    """Add a family or a fixed question at the end of a bank. Admins only."""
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
