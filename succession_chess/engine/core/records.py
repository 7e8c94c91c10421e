"""Classes that describe plain memory, shared by Python and the compiled code.

Compiled functions pass a record as one pointer and count no references to it, which is several
times faster than passing its arrays one by one.
"""

from typing import Annotated, Any, Protocol, Self, TypeVar, cast, get_args, get_origin

import numpy as np

T_co = TypeVar("T_co", covariant=True)


class Array(Protocol[T_co]):
    """A field declared as ``Annotated[Array[int], np.int16, rows, columns]``."""

    def __getitem__(self, index: int | tuple[int, ...], /) -> T_co: ...
    def __setitem__(self, index: int | slice | tuple[int, ...], value: Any, /) -> None: ...
    def __len__(self) -> int: ...


class Record:
    """The annotations of a subclass are its fields. An `int` has 64 bits."""

    @classmethod
    def zeroed(cls) -> Self:
        return cast(Self, np.zeros(1, dtype_of(cls)).view(np.recarray)[0])


def dtype_of(annotation: Any) -> np.dtype[Any]:
    if get_origin(annotation) is Annotated:
        _, element, *shape = get_args(annotation)
        return np.dtype((dtype_of(element), tuple(shape)))
    if issubclass(annotation, Record):
        fields = [(name, dtype_of(kind)) for name, kind in annotation.__annotations__.items()]
        return np.dtype(fields, align=True)
    return np.dtype(np.int64 if annotation is int else annotation)
