from concurrent.futures import ThreadPoolExecutor

from tests.service.people import PASSWORD, Person


def add(admin, email, expect=201, **fields):
    return admin.post("/users", {"email": email, "password": PASSWORD, **fields}, expect=expect)


def emails(admin, **params):
    return [user["email"] for user in admin.list("/users", limit=1, **params)]


def test_users_are_added_and_found(admin, client):
    assert set(add(admin, "Bo_b@example.com")) == {"id", "email", "role", "disabled", "created_at"}
    add(admin, "boab@example.com", role="admin")
    add(admin, "boab@example.com", expect=409)
    assert Person.sign_in(client, "bo_b@example.com").get("/me")["role"] == "learner"
    assert emails(admin, role="admin") == ["admin@example.com", "boab@example.com"]
    assert emails(admin, search=" BO_") == ["bo_b@example.com"]
    assert emails(admin, search="%") == []
    admin.get("/users", params={"search": "\0"}, expect=422)


def test_a_role_changes_at_once_and_the_last_admin_stays(admin, learner):
    first, second = (f"/users/{each.get('/me')['id']}" for each in (admin, learner))
    assert "only admin" in admin.patch(first, {"role": "learner"}, expect=409)["detail"]
    admin.patch("/users/999", {"role": "admin"}, expect=404)
    assert admin.patch(second, {"role": "admin"})["role"] == "admin"
    learner.patch(first, {"role": "learner"})
    admin.get("/users", expect=403)


def test_two_admins_cannot_both_step_down(admin, learner, client):
    admin.patch(f"/users/{learner.get('/me')['id']}", {"role": "admin"})

    def step_down(person):
        path = f"/api/v1/users/{person.get('/me')['id']}"
        return client.patch(path, json={"role": "learner"}, headers=person.headers).status_code

    with ThreadPoolExecutor() as threads:
        assert sorted(threads.map(step_down, (admin, learner))) == [200, 409]


def test_a_disabled_user_is_out_at_once_and_is_no_admin_to_fall_back_on(admin, learner, stranger):
    me, ada = (f"/users/{each.get('/me')['id']}" for each in (admin, learner))
    details = {"email": "ada@example.com", "password": PASSWORD}
    reset_token = admin.post(f"{ada}/password-reset")["link"].split("=")[1]
    assert admin.patch(ada, {"role": "admin", "disabled": True})["disabled"]
    learner.get("/me", expect=401)
    stranger.post("/tokens", details | {"password": "wrong"}, expect=401)
    stranger.post("/tokens", details, expect=403)
    admin.post(f"{ada}/password-reset", expect=409)
    admin.patch(me, {"disabled": True}, expect=409)
    admin.delete("/me", {"password": PASSWORD}, expect=409)

    admin.patch(ada, {"disabled": False})
    learner.get("/me", expect=401)
    reset = {"reset_token": reset_token, "password": PASSWORD}
    stranger.post("/password-resets/redeem", reset, expect=403)
    stranger.post("/tokens", details)
