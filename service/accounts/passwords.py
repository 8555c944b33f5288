"""Password hashing with Argon2id. It is slow by design, so call it outside any transaction."""

from concurrent.futures import ThreadPoolExecutor
from unicodedata import normalize

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

# OWASP's least is 19 MiB with 2 passes. More passes, not more memory, keep a worker small.
_hasher = PasswordHasher(memory_cost=19 * 1024, time_cost=6, parallelism=2)
# One thread does them all, since the allocator keeps that much memory for each thread that has.
_thread = ThreadPoolExecutor(1)


def hashed(password: str) -> str:
    # Keyboards differ in how they encode an accented letter.
    return _thread.submit(_hasher.hash, normalize("NFKC", password)).result()


def matches(password: str, password_hash: str | None) -> bool:
    if password_hash is None:
        hashed(password)  # an unknown address takes as long as a wrong password
        return False
    try:
        return _thread.submit(_hasher.verify, password_hash, normalize("NFKC", password)).result()
    except VerifyMismatchError:
        return False
