"""Who may sign up: anyone, those with a bank's join code, or nobody."""

from service.accounts import known_callers, passwords, registry
from service.accounts.models import Account, NewLearner
from service.accounts.throttle import SIGN_UPS_BY_NETWORK, Throttle
from service.database import Database
from service.errors import Forbidden
from service.settings import SignUpMode
from service.study import enrolments


def sign_up(
    database: Database, throttle: Throttle, mode: SignUpMode, details: NewLearner, device_key: str
) -> Account:
    if mode == "closed":
        raise Forbidden("Sign-up is closed. Ask an admin for an account.")
    if mode == "code" and not details.join_code:
        raise Forbidden("Signing up here needs a join code. Ask your teacher for it.")
    bank = None
    if details.join_code:
        # First, so that someone with no code cannot learn who has an account.
        with throttle.join_code(details.email, throttle.network), database.read() as db:
            bank = enrolments.bank_with_code(db, details.join_code)
    throttle.count(SIGN_UPS_BY_NETWORK.of(throttle.network))
    password_hash = passwords.hashed(details.password)
    with database.write() as db:
        account = registry.add(db, details, password_hash, "learner", throttle.now)
        known_callers.remember(db, account.id, device_key, throttle.network, throttle.now)
        if bank:
            enrolments.enrol(db, account.id, bank.id, throttle.now)
        return account
