import random
import struct
from array import array
from collections import OrderedDict, deque, namedtuple
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.sandbox import Ending, Rng, Unsupported, decode, encode, replies

KEYS = st.none() | st.booleans() | st.integers() | st.text() | st.binary()
DTYPES = st.sampled_from(["?", "i1", "u2", "i4", "i8", "f2", "f4", "f8", "c16", "U3"])
ARRAYS = arrays.arrays(DTYPES, arrays.array_shapes(min_dims=0, min_side=0, max_side=3))
VALUES = st.recursive(
    KEYS | st.floats() | st.complex_numbers() | ARRAYS | st.builds(Rng, st.integers(0)),
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)


@given(VALUES)
def test_plain_values_survive(value):
    assert repr(decode(encode(value))) == repr(value)


@pytest.mark.parametrize(
    ("value", "plain"),
    [
        (np.float32(0.5), 0.5),
        (np.longdouble(0.5), 0.5),
        (np.int8(3), 3),
        (np.True_, True),
        (np.str_("a"), "a"),
        (np.complex64(1j), 1j),
        (Fraction(1, 4), 0.25),
        (Decimal("0.25"), 0.25),
        (IntEnum("E", "a").a, 1),
        (namedtuple("Pair", "a b")(1, [2]), (1, [2])),
        (OrderedDict(a=1), {"a": 1}),
        ({"a": 1}.values(), [1]),
        (range(2), [0, 1]),
        (deque([1]), [1]),
        (array("i", [1]), [1]),
        (frozenset({1}), {1}),
        ([np.float64(0.5)] * 5, [0.5] * 5),
        (np.ma.array([1, 2]), np.array([1, 2])),
        (np.ma.array([1, 2], mask=[0, 1]), np.array([1, np.nan])),
        (np.eye(2).view(np.matrix), np.eye(2)),
        (np.array([1, 2], ">i4"), np.array([1, 2])),
        (np.array([1, 2], np.longdouble), np.array([1.0, 2.0])),
        (np.array([[1, Fraction(1, 2)]], object), np.array([[1, 0.5]])),
        (np.array([1, 2], object), np.array([1, 2])),
        (np.array([[1], [2, 3]], object), [[1], [2, 3]]),
        (np.arange(12).reshape(3, 4).T[::2], np.array([[0, 4, 8], [2, 6, 10]])),
    ],
    ids=lambda value: type(value).__name__,
)
def test_look_alikes_become_plain(value, plain):
    assert repr(decode(encode(value))) == repr(plain)


def test_an_array_keeps_its_order_and_can_be_written():
    value = decode(encode(np.arange(6).reshape(2, 3).T))
    assert value.tolist() == [[0, 3], [1, 4], [2, 5]]
    assert value.flags.f_contiguous and value.flags.writeable and value.flags.aligned


@pytest.mark.parametrize("value", [object(), print, iter([]), np.array([object()]), np.ndarray])
def test_other_values_are_unsupported(value):
    with pytest.raises(Unsupported):
        encode([value])


def item(tag, count, body=b""):
    return tag + struct.pack("<I", count) + body


def array_of(dtype, shape, data):
    body = struct.pack(f"<8s?B{len(shape)}I", dtype, False, len(shape), *shape) + data
    return item(b"a", len(body), body)


@pytest.mark.parametrize(
    "data",
    [
        item(b"l", 1) * 10**5 + item(b"N", 0),
        item(b"l", 2**32 - 1) + item(b"l", 0) * 10**6,
        item(b"i", 10**5, bytes(10**5)),
        item(b"d", 2, item(b"l", 0) * 2),
        array_of(b"|O", [1], bytes(8)),
        array_of(b"|V8", [1], bytes(8)),
        array_of(b"<f8", [2**31, 0], b""),
        array_of(b"<f8", [1] * 200, bytes(8)),
        array_of(b"<f8", [3], bytes(8)),
        array_of(b"<U1", [1], b"\xff" * 4),
    ],
    ids=range(10),
)
def test_hostile_bytes_are_refused(data):
    with pytest.raises(ValueError):
        decode(data)


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at, length = rng.randrange(len(data) + 1), rng.choice([0, 1, 1, 1, 4])
        byte = rng.choice([b"\0", b"\1", b"\xff", rng.randbytes(1), *map(str.encode, "ltedaLr")])
        data[at : at + length] = byte * rng.choice([length, length, 0, 1])
    return bytes(data)


def test_fuzzed_replies_are_read_or_refused_and_nothing_else():
    rng = random.Random(0)
    seeds = [
        encode([1, -2.5, None, True, "é", b"x", 1j, {1: (2,)}, {3}, [0.5] * 4]),
        encode((np.eye(2), np.array(["ab"]), np.array([True]), np.zeros((0, 2), "i2"))),
        encode(("ValueError", ["Exception"], "message", [(1, "f")], "", 0, 0)),
        encode(([bytes(encode(1))], bytes(8))),
        encode(["f", "g"]),
    ]
    readers = [
        replies.returned,
        replies.loaded,
        lambda body: replies.repeated(body, times=2, limit=1000),
        lambda body: replies.failure(rng.choice(list(Ending)), body),
    ]
    read = 0
    for _ in range(10_000):
        data = mutated(rng.choice(seeds), rng)
        for reader in readers:
            try:
                outcome = reader(data)
            except ValueError:
                continue
            assert repr(outcome).encode()
            read += 1
    assert 1000 < read < 30_000
