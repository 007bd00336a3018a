"""Plain values as bytes. Decoding is safe on any input, in time and memory bounded by its length.

A plain value is None, a bool, int, float, complex, str or bytes, a NumPy array of those, or a list,
tuple, set or dict of plain values. Encoding turns their look-alikes into one of these. Each value
is a tag byte and a count, followed by that many bytes or values.

NumPy is imported late, so that the host can start a fork server before paying for it.
"""

import math
import numbers
import re
import struct
import sys
from array import array
from collections.abc import Callable, Mapping, MappingView, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

MAX_DEPTH = 64
MAX_VALUES = 500_000
"""An array counts as a few values, whatever its size."""
MAX_BYTES = 2**28
MAX_INT_BYTES = 1700
"""Python refuses to print much longer integers."""
MAX_COLLISIONS = 16
"""Keys with equal hashes make a dict take quadratic time to build."""

_HEAD = struct.Struct("<cI")
_FLOAT = struct.Struct("<d")
_COMPLEX = struct.Struct("<dd")
_ARRAY = struct.Struct("<8s?B")
_DTYPE = re.compile(rb"(\|b1|\|[iu]1|<[iu][248]|<f[248]|<c8|<c16|<U[1-9]\d{0,4})\0*")
_ARRAY_WEIGHT = 4
_COLLECTIONS: dict[type, bytes] = {list: b"l", tuple: b"t", set: b"e"}
_LOOK_ALIKES: tuple[tuple[Any, Any], ...] = (
    (tuple, tuple),
    (Mapping, dict),
    (MappingView | Sequence | array, list),
    (Set, set),
)


class Unsupported(TypeError):
    """A value has no plain form. The message is the name of its type."""


class TooLarge(ValueError):
    """A value is too large, or nested too deeply."""


class Encoded(bytes):
    """Marks an argument as the result of `encode`, so that it is passed on as it is."""


@dataclass(frozen=True)
class Rng:
    """An argument that becomes `np.random.default_rng(seed)` in the child."""

    seed: int


def encode(value: Any, limit: int = MAX_BYTES) -> Encoded:
    """Raises `Unsupported` or `TooLarge`."""
    if (head := _plain_head(value)) and len(head) + value.nbytes <= limit:
        return Encoded(head + value.tobytes("A"))
    writer = _Writer(limit)
    writer.write(value, 0)
    return Encoded(b"".join(writer.parts))


def decode(data: bytes, rng: Callable[[int], object] | None = Rng) -> Any:
    """Raises `ValueError`. `rng` is given each `Rng`'s seed; without it, they are refused."""
    reader = _Reader(data, rng)
    try:
        value = reader.read(0)
    except (struct.error, TypeError) as error:
        raise ValueError(f"Malformed value: {error}") from error
    if reader.at != len(data):
        raise ValueError("Bytes are left over.")
    return value


class _Writer:
    def __init__(self, limit: int) -> None:
        self.parts: list[bytes] = []
        self.room = limit
        self.values = 0

    def write(self, value: Any, depth: int) -> None:
        self.values += 1
        if depth > MAX_DEPTH or self.values > MAX_VALUES:
            raise TooLarge
        kind = type(value)
        if kind is float:
            self.put(b"f", _FLOAT.pack(value))
        elif kind is int:
            self.put_integer(b"i", value)
        elif kind in _COLLECTIONS:
            self.put_collection(_COLLECTIONS[kind], value, depth)
        elif kind is str:
            self.put(b"s", value.encode(errors="replace"))
        elif value is None or kind is bool:
            self.put(b"N" if value is None else b"T" if value else b"F", b"")
        elif kind is dict:
            self.put_collection(b"d", [part for pair in value.items() for part in pair], depth)
        elif kind is bytes:
            self.put(b"b", value)
        elif kind is complex:
            self.put(b"c", _COMPLEX.pack(value.real, value.imag))
        elif kind is Rng:
            self.put_integer(b"r", int(value.seed))
        elif head := _plain_head(value):
            self.put_array(head, value)
        elif hasattr(kind, "__array__"):
            self.write(_simplify_array(value), depth)
        else:
            self.write(_simplify(value), depth)

    def put(self, tag: bytes, body: bytes, count: int | None = None) -> None:
        self.room -= _HEAD.size + len(body)
        if self.room < 0:
            raise TooLarge
        self.parts += _HEAD.pack(tag, len(body) if count is None else count), body

    def put_integer(self, tag: bytes, value: int) -> None:
        size = value.bit_length() // 8 + 1
        if size > MAX_INT_BYTES:
            raise TooLarge
        self.put(tag, value.to_bytes(size, "little", signed=True))

    def put_collection(self, tag: bytes, items: Any, depth: int) -> None:
        if tag == b"l" and len(items) > 3 and all(isinstance(item, float) for item in items):
            self.put(b"L", array("d", items).tobytes())
            return
        self.put(tag, b"", len(items))
        for item in items:
            self.write(item, depth + 1)

    def put_array(self, head: bytes, value: Any) -> None:
        self.values += _ARRAY_WEIGHT
        self.room -= len(head) + value.nbytes
        if self.room < 0:
            raise TooLarge
        self.parts += head, value.tobytes("A")


def _plain_head(value: Any) -> bytes:
    """All that goes before the data of an ordinary array of a plain type. Otherwise nothing."""
    if type(value) is not getattr(sys.modules.get("numpy"), "ndarray", None):
        return b""
    return _array_head(value.dtype, value.shape, value.flags.fnc)


@lru_cache(maxsize=256)
def _array_head(dtype: Any, shape: tuple[int, ...], fortran: bool) -> bytes:
    if not _code(dtype):
        return b""
    size = math.prod(shape) * dtype.itemsize
    if size > 2**31 or (not size and _extent(shape) > MAX_VALUES):
        raise TooLarge
    head = _ARRAY.pack(_code(dtype), fortran, len(shape)) + array("I", shape).tobytes()
    return _HEAD.pack(b"a", len(head) + size) + head


@lru_cache(maxsize=64)
def _code(dtype: Any) -> bytes:
    """The name of an array's type, or nothing if that is not plain."""
    code: bytes = dtype.str.encode()
    return code if _DTYPE.fullmatch(code) else b""


def _simplify(value: Any) -> Any:
    """The built-in value that a look-alike stands for."""
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, complex):
        return complex(value.real, value.imag)
    if isinstance(value, numbers.Number):
        return float(value)  # type: ignore[arg-type]
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, bytes | bytearray):
        return bytes(memoryview(value))
    if isinstance(value, Mapping | MappingView | Set | Sequence) and len(value) > MAX_VALUES:
        raise TooLarge
    for abstract, plain in _LOOK_ALIKES:
        if isinstance(value, abstract):
            return plain(value)
    raise Unsupported(type(value).__name__)


def _simplify_array(value: Any) -> Any:
    """An ordinary array of a plain type if there is one, or else lists or a scalar."""
    import numpy as np

    if isinstance(value, np.generic) and _code(value.dtype):
        return value.item()
    if isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value):
        value = np.where(value.mask, np.nan, value.data)
    plain = np.asarray(value)
    if plain.dtype.kind in "iufc" and not _code(plain.dtype):
        plain = plain.astype({"i": "<i8", "u": "<u8", "f": "<f8", "c": "<c16"}[plain.dtype.kind])
    if _code(plain.dtype):
        return plain.item() if isinstance(value, np.generic) else plain
    if plain.size > MAX_VALUES:
        raise TooLarge
    if plain.dtype.kind == "O" and all(isinstance(item, numbers.Number) for item in plain.flat):
        numeric = np.array([_simplify(item) for item in plain.flat]).reshape(plain.shape)
        if numeric.dtype.kind != "O":
            return numeric
    return plain.tolist()


def _extent(shape: Sequence[int]) -> int:
    """How much work it is to walk an array. An empty one can have a billion rows."""
    return math.prod(filter(None, shape))


class _Reader:
    def __init__(self, data: bytes, rng: Callable[[int], object] | None) -> None:
        self.data = data
        self.rng = rng
        self.at = 0
        self.values = 0

    def read(self, depth: int) -> Any:
        self.values += 1
        if depth > MAX_DEPTH or self.values > MAX_VALUES:
            raise TooLarge
        tag, count = _HEAD.unpack_from(self.data, self.at)
        self.at += _HEAD.size
        if tag in b"lted":
            return _collect(tag, [self.read(depth + 1) for _ in range(count)])
        body = self.data[self.at : self.at + count]
        self.at += count
        if len(body) < count:
            raise ValueError("The value is cut short.")
        return self.read_leaf(tag, body)

    def read_leaf(self, tag: bytes, body: bytes) -> Any:
        match tag:
            case b"a":
                self.values += _ARRAY_WEIGHT
                return _read_array(body)
            case b"i" if len(body) <= MAX_INT_BYTES:
                return int.from_bytes(body, "little", signed=True)
            case b"f":
                return _FLOAT.unpack(body)[0]
            case b"r" if self.rng:
                return self.rng(int.from_bytes(body, "little", signed=True))
            case b"L":
                return array("d", body).tolist()
            case b"s":
                return body.decode()
            case b"N" | b"T" | b"F":
                return None if tag == b"N" else tag == b"T"
            case b"b":
                return body
            case b"c":
                return complex(*_COMPLEX.unpack(body))
        raise ValueError("Unknown kind of value.")


def _collect(tag: bytes, items: list[Any]) -> Any:
    if tag in b"lt":
        return items if tag == b"l" else tuple(items)
    keys = items if tag == b"e" else items[::2]
    hashes = sorted(map(hash, keys))
    if any(a == b for a, b in zip(hashes, hashes[MAX_COLLISIONS:], strict=False)):
        raise TooLarge
    return set(keys) if tag == b"e" else dict(zip(keys, items[1::2], strict=True))


def _read_array(body: bytes) -> Any:
    import numpy as np

    start = _ARRAY.size + 4 * _ARRAY.unpack_from(body)[2]
    dtype, shape, order = _layout(body[:start])
    flat = np.frombuffer(body, dtype, offset=start)
    if dtype.kind == "U" and (flat.view("<u4") >= 0xD800).any():
        body[start:].decode("utf-32-le")  # NumPy takes code points on trust
    flat = flat.view("u1") != 0 if dtype.kind == "b" else flat
    return flat.reshape(shape, order=order).copy("K")


@lru_cache(maxsize=256)
def _layout(head: bytes) -> tuple[Any, tuple[int, ...], Literal["C", "F"]]:
    import numpy as np

    code, fortran, dimensions = _ARRAY.unpack_from(head)
    shape = struct.unpack_from(f"<{dimensions}I", head, _ARRAY.size)
    if not (dtype := _DTYPE.fullmatch(code)) or (0 in shape and _extent(shape) > MAX_VALUES):
        raise ValueError("Not a plain array.")
    return np.dtype(dtype[1].decode()), shape, "F" if fortran else "C"
