"""Generators for thousands of calls. Seeding NumPy's own takes as long as a small call does."""

from functools import cached_property
from hashlib import shake_128
from typing import Any

import numpy as np
from numpy.random import PCG64, Generator, SeedSequence
from numpy.random.bit_generator import ISpawnableSeedSequence


def generator(seed: int) -> Generator:
    """Like `default_rng(seed)` in all but its numbers."""
    return Generator(PCG64(_Hashed(seed)))


class _Hashed(ISpawnableSeedSequence):
    """Hashes the seed into a state, and leaves all else to a real `SeedSequence`."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def generate_state(self, n_words: int, dtype: Any = np.uint32) -> Any:
        return np.frombuffer(shake_128(b"%d" % self._seed).digest(8 * n_words), dtype, n_words)

    def spawn(self, n_children: int) -> Any:
        return self._real.spawn(n_children)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def __reduce__(self) -> Any:
        return self._real.__reduce__()

    @cached_property
    def _real(self) -> SeedSequence:
        return SeedSequence(self._seed)
