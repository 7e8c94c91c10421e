"""Classes that describe plain memory, shared by Python and the compiled code.

Python sees a record through NumPy. Compiled code sees a bare pointer, as C would: it counts no
references, knows no negative indices, and reads every integer as 64 bits.
"""

import operator
import zlib
from typing import Annotated, Any, Protocol, Self, TypeVar, cast, get_args, get_origin

import numpy as np

from succession_chess.engine.core.bits import BITS, STORED, Bits
from succession_chess.engine.core.extension import extending, ir, numba, templates, types

T_co = TypeVar("T_co", covariant=True)
_WORD = ir.IntType(64)


class Array(Protocol[T_co]):
    """A field declared as ``Annotated[Array[int], np.int16, rows, columns]``."""

    def __getitem__(self, index: int | tuple[int, ...], /) -> T_co: ...
    def __setitem__(self, index: int | slice | tuple[int, ...], value: Any, /) -> None: ...
    def __len__(self) -> int: ...


class Record:
    """The annotations of a subclass are its fields."""

    @classmethod
    def zeroed(cls) -> Self:
        return cast(Self, _Handle(dtype_of(cls)))


def dtype_of(annotation: Any) -> np.dtype[Any]:
    if annotation is Bits:
        return STORED
    if get_origin(annotation) is Annotated:
        _, element, *shape = get_args(annotation)
        return np.dtype((dtype_of(element), tuple(shape)))
    if issubclass(annotation, Record):
        fields = [(name, dtype_of(kind)) for name, kind in annotation.__annotations__.items()]
        return np.dtype(fields, align=True)
    return np.dtype(np.int64 if annotation is int else annotation)


class _Pointer(types.Type):  # type: ignore[misc]
    """To a record, or to an array in one."""

    def __init__(self, layout: np.dtype[Any]) -> None:
        self.layout = layout
        super().__init__(f"pointer{zlib.crc32(repr(layout).encode()):x}")


def type_of(layout: np.dtype[Any]) -> Any:
    """What compiled code gets when it reads memory of this layout."""
    if layout == STORED:
        return BITS
    return _Pointer(layout) if layout.kind == "V" else types.int64


class _Handle:
    """A record that Python owns, and can pass to compiled code."""

    def __init__(self, layout: np.dtype[Any]) -> None:
        memory = np.zeros(1, layout).view(np.recarray)
        vars(self).update(_view=memory[0], _at=memory.ctypes.data, _numba_type_=type_of(layout))

    def __getattr__(self, name: str) -> Any:
        field = getattr(self._view, name)
        if isinstance(field, np.ndarray | np.record):  # a view, which NumPy is slow to make
            vars(self)[name] = field
        return field

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._view, name, value)


def _unbox(_kind: Any, handle: Any, unboxing: Any) -> Any:
    address = unboxing.pyapi.object_getattr_string(handle, "_at")
    pointer = unboxing.pyapi.long_as_voidptr(address)
    unboxing.pyapi.decref(address)
    return extending.NativeValue(pointer)


def _typed(builder: Any, pointer: Any, layout: np.dtype[Any]) -> Any:
    return builder.bitcast(pointer, ir.IntType(8 * layout.itemsize).as_pointer())


def _read(builder: Any, pointer: Any, layout: np.dtype[Any]) -> Any:
    if isinstance(type_of(layout), _Pointer):
        return pointer
    value = builder.load(_typed(builder, pointer, layout), align=layout.alignment)
    return builder.sext(value, _WORD) if layout.itemsize < 8 else value


def _write(context: Any, builder: Any, pointer: Any, layout: Any, value: Any, given: Any) -> None:
    if isinstance(given, _Pointer):
        numba.core.cgutils.raw_memcpy(builder, pointer, value, _WORD(layout.itemsize), 1)
        return
    value = context.cast(builder, value, given, type_of(layout))
    value = builder.trunc(value, ir.IntType(8 * layout.itemsize))
    builder.store(value, _typed(builder, pointer, layout), align=layout.alignment)


def _field(builder: Any, kind: Any, pointer: Any, name: str) -> tuple[Any, Any]:
    layout, offset = kind.layout.fields[name]
    return builder.gep(pointer, [_WORD(offset)], inbounds=True), layout


def _element(context: Any, builder: Any, signature: Any, values: Any) -> tuple[Any, Any]:
    (kind, index_kind, *_), (pointer, index, *_) = signature.args, values
    indices = [(index, index_kind)]
    if isinstance(index_kind, types.BaseTuple):
        indices = list(
            zip(numba.core.cgutils.unpack_tuple(builder, index), index_kind, strict=True)
        )
    stride = kind.layout.itemsize
    for (given, given_kind), length in zip(indices, kind.layout.shape, strict=True):
        position = context.cast(builder, given, given_kind, types.int64)
        if numba.config.BOUNDSCHECK:
            with builder.if_then(builder.icmp_unsigned(">=", position, _WORD(length))):
                context.call_conv.return_user_exc(builder, IndexError, (str(kind.layout),))
        stride //= length
        pointer = builder.gep(pointer, [builder.mul(position, _WORD(stride))], inbounds=True)
    return pointer, kind.layout.base


class _Fields(templates.AttributeTemplate):  # type: ignore[misc]
    key = _Pointer

    def generic_resolve(self, kind: Any, name: str) -> Any:
        return type_of(kind.layout[name])


class _Elements(templates.AbstractTemplate):  # type: ignore[misc]
    """The types of ``len(array)``, ``array[index]`` and ``array[index] = value``."""

    def generic(self, arguments: Any, _keywords: Any) -> Any:
        if not isinstance(arguments[0], _Pointer):
            return None
        results = types.int64, type_of(arguments[0].layout.base), types.none
        return results[len(arguments) - 1](*map(types.unliteral, arguments))


def _get_field(_context: Any, builder: Any, kind: Any, pointer: Any, name: str) -> Any:
    return _read(builder, *_field(builder, kind, pointer, name))


def _set_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    place = _field(builder, signature.args[0], values[0], name)
    _write(context, builder, *place, values[1], signature.args[1])


def _get_element(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _read(builder, *_element(context, builder, signature, values))


def _set_element(context: Any, builder: Any, signature: Any, values: Any) -> None:
    place = _element(context, builder, signature, values)
    _write(context, builder, *place, values[2], signature.args[2])


def _length(_context: Any, _builder: Any, signature: Any, _values: Any) -> Any:
    return _WORD(signature.args[0].layout.shape[0])


extending.register_model(_Pointer)(extending.models.OpaqueModel)
extending.unbox(_Pointer)(_unbox)
templates.infer_getattr(_Fields)
for _function in len, operator.getitem, operator.setitem:
    templates.infer_global(_function)(_Elements)
extending.lower_getattr_generic(_Pointer)(_get_field)
extending.lower_setattr_generic(_Pointer)(_set_field)
extending.lower_builtin(operator.getitem, _Pointer, types.Any)(_get_element)
extending.lower_builtin(operator.setitem, _Pointer, types.Any, types.Any)(_set_element)
extending.lower_builtin(len, _Pointer)(_length)
