from tests.service.people import PASSWORD

DETAILS = {"email": "ada@example.com", "password": PASSWORD}


def test_the_cookie_is_hidden_from_scripts_and_ends_with_a_sign_out(client, learner):
    reply = client.post("https://testserver/api/v1/tokens/cookie", json=DETAILS)
    assert {"HttpOnly", "SameSite=strict", "Secure"} <= set(reply.headers["set-cookie"].split("; "))
    assert "nd_" not in reply.text
    cookie = {"Cookie": reply.headers["set-cookie"].partition(";")[0]}
    assert client.delete("/api/v1/tokens/current", headers=cookie).status_code == 204
    assert client.get("/api/v1/me", headers=cookie).status_code == 401


def test_only_our_own_pages_can_use_or_set_the_cookie(client, learner):
    client.post("/api/v1/tokens/cookie", json=DETAILS)
    for headers, status in [
        ({"Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "http://testserver"}, 200),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Origin": "http://testserver"}, 403),
        ({"Origin": "http://testserver:8080"}, 403),
        ({"Origin": "null"}, 403),
    ]:
        assert client.patch("/api/v1/me", json={}, headers=headers).status_code == status
        reply = client.post("/api/v1/tokens/cookie", json=DETAILS, headers=headers)
        assert reply.status_code == status
