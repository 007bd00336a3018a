"""Password hashing, by Argon2."""

import threading
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from app.models.accounts import new_secret

_hasher = PasswordHasher()
_hashing = threading.Semaphore(2)  # each hash takes 64 MiB


def hash_of(password: str) -> str:
    with _hashing:
        return _hasher.hash(password)


def matches(stored: str | None, password: str) -> bool:
    """Takes as long without a stored hash, so that timing tells nobody which accounts exist."""
    stored = stored or _unknowable_hash()
    try:
        with _hashing:
            return _hasher.verify(stored, password)
    except VerificationError:
        return False


@cache
def _unknowable_hash() -> str:
    return hash_of(new_secret())
