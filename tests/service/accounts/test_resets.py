import re
import ssl
import subprocess
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from service.accounts import mail
from service.errors import Invalid
from service.settings import Settings, from_environment
from service.tables import reset_tokens
from tests.service.accounts.mail_server import mail_server
from tests.service.people import PASSWORD, Person

ADA, NEW = "ada@example.com", "another passphrase"
REDEEM = "/password-resets/redeem"


def link_for(admin, learner_id):
    return admin.post(f"/users/{learner_id}/password-reset")["link"]


def using(link):
    return {"reset_token": link.partition("#/reset?token=")[2], "password": NEW}


def test_a_change_of_password_ends_other_tokens_and_links(learner, admin, stranger, client):
    phone, link = Person.sign_in(client, ADA), link_for(admin, learner.get("/me")["id"])
    learner.put("/me/password", {"current_password": "wrong", "new_password": NEW}, expect=403)
    phone.get("/me")
    learner.put("/me/password", {"current_password": PASSWORD, "new_password": NEW})
    learner.get("/me")
    phone.get("/me", expect=401)
    stranger.post(REDEEM, using(link), expect=403)
    stranger.post("/tokens", {"email": ADA, "password": PASSWORD}, expect=401)
    stranger.post("/tokens", {"email": ADA, "password": NEW})


def test_an_admins_link_works_once_and_for_a_day(learner, admin, stranger, client, clock, database):
    assert stranger.get("/account-options")["reset_by_mail"] is False
    stranger.post("/password-resets", {"email": ADA}, expect=409)
    id = learner.get("/me")["id"]
    old = link_for(admin, id)
    clock.advance(hours=23)
    link = link_for(admin, id)
    assert link.startswith("#/reset?token=")
    with database.read() as db:
        assert using(link)["reset_token"] not in str(db.execute(select(reset_tokens)).all())
    clock.advance(hours=1)
    stranger.post(REDEEM, using(old), expect=403)

    with ThreadPoolExecutor() as threads:
        replies = threads.map(lambda _: client.post(f"/api/v1{REDEEM}", json=using(link)), "abc")
        assert sorted(each.status_code for each in replies) == [200, 403, 403]
    learner.get("/me", expect=401)
    stranger.post("/tokens", {"email": ADA, "password": NEW})


def test_a_link_is_mailed_only_to_an_account_and_names_our_host(learner, stranger, configure):
    odd = ["eve,ada@example.com", "=?utf-8?q?a=0d=0abcc=3aeve?=@example.com"]
    for email in odd:
        Person.sign_up(stranger.client, email)
    with mail_server() as server:
        configure(**server.settings)
        stranger.headers = {"Host": "elsewhere.example"}
        for email in ("nobody@example.com", *odd, ADA):
            assert stranger.post("/password-resets", {"email": email}, expect=202) is None
        stranger.post("/password-resets", {"email": f"{ADA}\r\nBcc: eve@example.com"}, expect=422)
        for status in (202, 202, 429):
            stranger.post("/password-resets", {"email": "nobody@example.com"}, expect=status)
    assert re.findall(r"rcpt to:(\S+)", " ".join(server.commands).lower()) == [f"<{ADA}>"]
    [link] = re.findall(r"https\S+", server.letters[0])
    assert link.startswith("https://drill.example.org/course/#/reset?token=")
    assert stranger.post(REDEEM, using(link))["email"] == ADA


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_mail_goes_only_to_a_server_whose_certificate_is_trusted(scheme, tmp_path, monkeypatch):
    command = (
        "openssl req -x509 -newkey ed25519 -nodes -keyout key.pem -out cert.pem "
        "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    login = "AUTH PLAIN " + b64encode(b"\0me\0p@ss").decode()
    with mail_server(scheme, tls) as server:
        with pytest.raises(ssl.SSLCertVerificationError):
            mail.send(Settings(**server.settings), ADA, "Hello", "Text")
        assert login not in server.commands
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
        mail.send(Settings(**server.settings), ADA, "Hello", "Text")
    assert login in server.commands
    assert "Subject: Hello" in server.letters[0]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SMTP_URL", "http://me:secret@localhost"),
        ("SMTP_URL", "smtp://me:secret/x@localhost"),
        ("PUBLIC_URL", ""),
        ("PUBLIC_URL", "https://example.org/#/"),
        ("MAIL_FROM", ""),
        ("MAIL_FROM", "a@example.org\nBcc: b@example.org"),
    ],
)
def test_a_bad_mail_setting_is_named_without_its_secret(name, value, monkeypatch):
    good = {"SMTP_URL": "smtp://localhost", "PUBLIC_URL": "http://localhost", "MAIL_FROM": ADA}
    for each, text in (good | {name: value}).items():
        monkeypatch.setenv(f"NEURODRILL_{each}", text)
    with pytest.raises(Invalid, match=name) as refusal:
        from_environment()
    assert "secret" not in str(refusal.value)


def test_links_end_when_an_admin_who_could_have_made_them_steps_down(admin, learner, stranger):
    id = learner.get("/me")["id"]
    admin.patch(f"/users/{id}", {"role": "admin"})
    link = link_for(learner, admin.get("/me")["id"])
    admin.patch(f"/users/{id}", {"role": "learner"})
    stranger.post(REDEEM, using(link), expect=403)


def test_one_account_cannot_keep_the_server_hashing(learner, stranger):
    for _ in range(99):
        stranger.post("/tokens", {"email": ADA, "password": PASSWORD})
    stranger.post("/tokens", {"email": ADA, "password": PASSWORD}, expect=429)
