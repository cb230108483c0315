"""The values that a load gives. They are Python's own dicts, lists and arrays, which also know what a save must keep."""

from __future__ import annotations

import array
import copy
from typing import TYPE_CHECKING, Any, Iterable, SupportsIndex, TypeVar

# Its text, and the numbers of its `cairn::Comment::Place` and its `cairn::Comment::Kind`.
Comment = tuple[str, int, int]


if TYPE_CHECKING:
    NumberArray = array.array[Any]
else:
    NumberArray = array.array

# Each may be unset. `_comments` goes by key or position, and has the container's own under None. Only a root has
# `_traits`, and only a bare value at the root has `_root_comments`.
CONTAINER_SLOTS = ("_comments", "_traits", "_root_comments")

Copied = TypeVar("Copied")


def notes_of(container: object) -> dict[str, Any]:
    return {name: getattr(container, name) for name in ("_types", *CONTAINER_SLOTS) if hasattr(container, name)}


def with_notes_of(original: object, duplicate: Copied) -> Copied:
    for name, value in notes_of(original).items():
        setattr(duplicate, name, value)
    return duplicate


class Key(str):
    """The key of a record whose id is empty or repeated. It is spelled as its step in a path: `[2]` or `frame#1`."""

    id: str

    def __new__(cls, id: str, text: str) -> Key:
        key = super().__new__(cls, text)
        key.id = id
        return key

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return self.id, str(self)


def id_of(key: str) -> str:
    return key.id if isinstance(key, Key) else key


class Block(dict[str, Any]):
    """A list of records, by id. A value that is put under a loaded key is saved with the type that the key had."""

    __slots__ = ("_types", *CONTAINER_SLOTS)

    def get_all(self, id: str) -> list[Any]:
        """The values of all the records that have this id."""
        return [value for key, value in self.items() if id_of(key) == id]

    def add(self, id: str, value: Any) -> str:
        """Adds a record at the end, even if the id is empty or taken, and returns its key."""
        text = f"{id}#{self._count(id)}" if id else f"[{len(self)}]"
        while text in self:
            text += "#"
        key = id if id and id not in self else Key(id, text)
        self[key] = value
        return key

    def _count(self, id: str) -> int:
        """The number after that of the last record with this id. It bisects, as the keys count up."""
        low, high = 1, len(self) + 1
        while low < high:
            middle = (low + high) // 2
            if f"{id}#{middle}" in self:
                low = middle + 1
            else:
                high = middle
        return low

    def copy(self) -> Block:
        return with_notes_of(self, Block(self))

    def __or__(self, other: Any) -> Block:  # type: ignore[override]
        joined = self.copy()
        joined.update(other)
        return joined


class Array(list[Any]):
    """An array that holds anything but numbers of one type. A number that replaces a wrapped one gets its type."""

    __slots__ = CONTAINER_SLOTS

    def __setitem__(self, index: SupportsIndex | slice, value: Any) -> None:
        if not isinstance(index, slice) and type(value) in (int, float):
            wrapper = type(self[index])
            if wrapper is not char and wrapper in WRAPPERS.values():
                value = wrapper(value)
        super().__setitem__(index, value)

    def copy(self) -> Array:
        return with_notes_of(self, type(self)(self))


class Tuple(Array):
    """A list of records without ids, as which C++ stores a pair or a tuple."""

    __slots__ = ()


class Numbers(NumberArray):
    """An array of numbers of one type. NumPy reads and writes it in place, and it equals a list of the same values."""

    __slots__ = CONTAINER_SLOTS

    def __eq__(self, other: object) -> bool:
        return self.tolist() == other if isinstance(other, list) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return self.tolist() != other if isinstance(other, list) else super().__ne__(other)

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, array.array(self.typecode, value) if isinstance(index, slice) else value)

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Numbers(self.typecode, found) if isinstance(index, slice) else found

    def __add__(self, other: Iterable[Any]) -> Numbers:
        return self.copy().__iadd__(other)

    def __iadd__(self, other: Iterable[Any]) -> Numbers:
        self.fromlist(list(other))
        return self

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return Numbers, (self.typecode, self.tolist()), (None, notes_of(self))

    def __copy__(self) -> Numbers:
        return with_notes_of(self, Numbers(self.typecode, self))

    def __deepcopy__(self, memo: Any) -> Numbers:
        return copy.copy(self)

    def copy(self) -> Numbers:
        return copy.copy(self)

    def clear(self) -> None:
        del self[:]

    def sort(self, *, reverse: bool = False) -> None:
        self[:] = sorted(self, reverse=reverse)


class Later(bytes):
    """A record of a type that only a later version of Cairn knows."""

    type: int

    def __new__(cls, content: bytes, type: int) -> Later:
        record = super().__new__(cls, content)
        record.type = type
        return record

    def __getnewargs__(self) -> tuple[bytes, int]:  # type: ignore[override]
        return bytes(self), self.type


class Integer(int):
    """An int that is saved with its class's type. A result of arithmetic is a plain int again."""

    _type: int
    _typecode: str

    def __new__(cls, value: Any = 0) -> Any:
        if value != int(value):
            raise ValueError(f"{value!r} does not fit {cls.__name__}")
        try:
            return super().__new__(cls, array.array(cls._typecode, [int(value)])[0])
        except OverflowError:
            raise OverflowError(f"{value!r} does not fit {cls.__name__}") from None

    @classmethod
    def array(cls, values: Iterable[int] = ()) -> Numbers:
        return Numbers(cls._typecode, iter(values))


class Real(float):
    """A float that is saved with its class's type."""

    _type: int
    _typecode: str

    @classmethod
    def array(cls, values: Iterable[float] = ()) -> Numbers:
        return Numbers(cls._typecode, iter(values))


class u_int8(Integer):
    _type, _typecode = 2, "B"


class s_int8(Integer):
    _type, _typecode = 3, "b"


class u_int16(Integer):
    _type, _typecode = 4, "H"


class s_int16(Integer):
    _type, _typecode = 5, "h"


class u_int32(Integer):
    _type, _typecode = 6, "I"


class s_int32(Integer):
    _type, _typecode = 7, "i"


class u_int64(Integer):
    _type, _typecode = 13, "Q"


class s_int64(Integer):
    _type, _typecode = 14, "q"


class float32(Real):
    _type, _typecode = 15, "f"


class float64(Real):
    _type, _typecode = 16, "d"


class char(str):
    """Text of one byte that is saved as a char."""

    _type = 1


_wrappers: list[Any] = [u_int8, s_int8, u_int16, s_int16, u_int32, s_int32, u_int64, s_int64, float32, float64, char]
WRAPPERS: dict[int, type] = {wrapper._type: wrapper for wrapper in _wrappers}
