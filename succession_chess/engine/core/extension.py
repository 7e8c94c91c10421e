"""Numba's interface for new types, which has no annotations, and a short way to use it."""

from collections.abc import Callable
from typing import Any

import numba as _numba
from llvmlite import ir as _ir  # type: ignore[import-untyped]

numba: Any = _numba
ir: Any = _ir
types: Any = numba.types
extending: Any = numba.extending
imputils: Any = numba.core.imputils
templates: Any = numba.core.typing.templates


def operation(function: Any, result: Any, *arguments: Any) -> Callable[[Callable[..., Any]], None]:
    """Define `function`, for these types, by a generator of LLVM code: (builder, *values)."""

    def define(generate: Callable[..., Any]) -> None:
        members = {"key": staticmethod(function), "cases": [result(*arguments)]}
        template = type("Typing", (templates.ConcreteTemplate,), members)
        templates.infer_global(function, types.Function(template))
        extending.lower_builtin(function, *arguments)(
            lambda _context, builder, _signature, values: generate(builder, *values)
        )

    return define


def intrinsic(result: Any, *arguments: Any) -> Callable[[Callable[..., Any]], Any]:
    """Turn a generator of code into a function that compiled code can call."""

    def declare(generate: Callable[..., Any]) -> Any:
        operation(generate, result, *arguments)(generate)
        return generate

    return declare


def _prefetch(builder: Any, array: Any, index: Any) -> None:
    pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
    place = builder.bitcast(builder.gep(builder.extract_value(array, _DATA), [index]), pointer)
    kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
    function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
    # To be read, kept in every cache, and as data.
    builder.call(function, [place, number(0), number(3), number(1)])


_DATA = numba.core.datamodel.default_manager[types.int64[::1]].get_field_position("data")
prefetch: Callable[[Any, int], None] = intrinsic(types.none, types.int64[::1], types.int64)(
    _prefetch
)
"""Have an element of an array fetched from memory, without waiting for it."""
