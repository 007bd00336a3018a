"""Password hashing, by Argon2."""

import threading
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from app.models.accounts import new_secret

_hasher = PasswordHasher()
_hashing = threading.Semaphore(2)  # each hash takes 64 MiB


def hash_of(password: str) -> str:
    with _hashing:
        return _hasher.hash(_normalised(password))


def matches(stored: str | None, password: str) -> bool:
    """Takes as long without a stored hash, so that timing tells nobody which accounts exist."""
    stored = stored or _unknowable_hash()
    try:
        with _hashing:
            return _hasher.verify(stored, _normalised(password))
    except VerificationError:
        return False


def _normalised(password: str) -> str:
    """Keyboards differ in whether an accent is part of its letter."""
    return unicodedata.normalize("NFC", password)


@cache
def _unknowable_hash() -> str:
    return hash_of(new_secret())
