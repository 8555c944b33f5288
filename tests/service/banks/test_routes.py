from concurrent.futures import ThreadPoolExecutor

import pytest

from question_gen import FAMILIES
from tests.service.banks.samples import fixed
from tests.service.people import Person

ITEMS = "/banks/demo/items"


@pytest.fixture
def draft(admin):
    return admin.post("/banks", {"slug": "demo", "title": "Demo"}, expect=201)


def test_families_are_listed_with_their_mistakes(learner):
    families = learner.list("/families", limit=2)
    assert [family["id"] for family in families] == list(FAMILIES)
    assert all(family["mistakes"] for family in families)
    assert {family["kind"] for family in families} == {"computed", "worded"}


def test_learners_see_a_bank_only_once_it_is_published(admin, learner, draft):
    admin.post(ITEMS, fixed())
    assert [bank["slug"] for bank in admin.list("/banks", limit=1)] == ["neural-networks", "demo"]
    assert [bank["slug"] for bank in learner.list("/banks")] == ["neural-networks"]
    learner.get("/banks/demo", expect=404)

    admin.patch("/banks/demo", {"published": True})
    assert learner.get("/banks/demo") == draft | {"published": True, "item_count": 1}
    learner.put("/enrolments/demo")
    assert learner.get("/banks/demo")["enrolled"]
    assert not admin.get("/banks/demo")["enrolled"]


def test_only_admins_write_banks_or_see_keys(client, admin, learner, draft):
    admin.post(ITEMS, fixed())
    admin.patch("/banks/demo", {"published": True})
    for call in [
        ("POST", "/banks", {"slug": "mine", "title": "Mine"}),
        ("PATCH", "/banks/demo", {"title": "Mine"}),
        ("GET", ITEMS),
        ("POST", ITEMS, fixed("q2")),
        ("GET", f"{ITEMS}/q1"),
        ("PUT", f"{ITEMS}/q1", fixed(key="5")),
    ]:
        learner.call(*call, expect=403)
        Person(client).call(*call, expect=401)
    assert [(item["id"], item["version"]) for item in admin.list(ITEMS)] == [("q1", 1)]


def test_a_slug_or_an_id_in_use_is_refused(admin, draft):
    admin.post("/banks", {"slug": "demo", "title": "Other"}, expect=409)
    admin.post(ITEMS, fixed(), expect=201)
    admin.post(ITEMS, fixed(stem="Other?"), expect=409)
    assert admin.get("/banks/demo")["title"] == "Demo"
    assert admin.get(f"{ITEMS}/q1")["stem"] == "2 + 2?"


def test_a_family_brings_its_own_id_and_topic(admin, draft):
    item = admin.post(ITEMS, {"family": "gd-update"})
    assert (item["id"], item["topic"]) == ("gd-update", str(FAMILIES["gd-update"].topic))


def test_only_a_change_of_content_makes_a_version(admin, draft):
    item = admin.post(ITEMS, fixed())
    assert admin.put(f"{ITEMS}/q1", item) == item  # what was read can be sent back
    assert admin.put(f"{ITEMS}/q1", fixed(topic="Sums")) == item | {"topic": "Sums"}
    assert admin.put(f"{ITEMS}/q1", fixed(None, key="four"))["version"] == 2


def test_an_edit_cannot_rename_or_create_an_item(admin, draft):
    admin.post(ITEMS, fixed())
    admin.put(f"{ITEMS}/q1", fixed("q2"), expect=422)
    admin.put(f"{ITEMS}/q2", fixed("q2"), expect=404)
    admin.get(f"{ITEMS}/q%00", expect=422)
    assert [item["id"] for item in admin.list(ITEMS)] == ["q1"]


def test_a_faulty_item_is_refused_with_its_reason(admin, draft):
    for item, reason in [
        ({"family": "gd-updat"}, "gd-update"),
        (fixed(family="gd-update"), "Remove them"),
        ({"stem": "2 + 2?"}, "'options'"),
        (fixed(wrong=" 4 "), "2 options read '4'"),
        (fixed(options=[{"text": "4"}, {"text": "5"}]), "exactly one"),
        (fixed(stem="a\0b"), "NUL"),
        (fixed("a/b"), "slash"),
    ]:
        assert reason in admin.post(ITEMS, item, expect=422)["detail"]
    assert admin.list(ITEMS) == []


def test_simultaneous_writers_lose_no_item_and_no_version(admin, draft):
    admin.post(ITEMS, fixed())

    def write(n):
        admin.post(ITEMS, fixed(f"new{n}"))
        return admin.put(f"{ITEMS}/q1", fixed(stem=f"Edit {n}"))["version"]

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(write, range(12))) == list(range(2, 14))
    assert len(admin.list(ITEMS, limit=1)) == 13  # paging would miss an item at a shared position


def test_an_edit_of_an_outdated_version_is_refused(admin, draft):
    read = admin.post(ITEMS, fixed())
    admin.put(f"{ITEMS}/q1", read | {"stem": "First edit"})
    admin.put(f"{ITEMS}/q1", read | {"stem": "Second edit"}, expect=409)
    assert admin.get(f"{ITEMS}/q1")["stem"] == "First edit"
