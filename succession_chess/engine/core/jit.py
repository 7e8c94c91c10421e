"""Compiling annotated functions with Numba, each once, for the types that it declares."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

from succession_chess.engine.core import cache
from succession_chess.engine.core.bits import Bits
from succession_chess.engine.core.extension import numba
from succession_chess.engine.core.records import Record, dtype_of, type_of
from succession_chess.messages import Message, Notify

F = TypeVar("F", bound=Callable[..., Any])

_functions: list[Any] = []
_entries: list[Any] = []


def jit(function: F) -> F:
    """A function for compiled callers only. It must be defined before them."""
    return _declare(function, no_cpython_wrapper=True)


def inline(function: F) -> F:
    """Like `jit`, for a small function on a hot path."""
    return _declare(function, no_cpython_wrapper=True, forceinline=True)


def entry(function: F) -> F:
    """A function that Python may call too, after `prepare`. Other threads run meanwhile."""
    _entries.append(compiled := _declare(function, nogil=True))
    return compiled


def on_demand(function: F) -> F:
    """A function that is compiled when first called, after `prepare`, and is not kept.

    It is for rare jobs, so that no other start waits for it. It may call the core and use NumPy.
    """
    return cast(F, numba.njit(function, nogil=True, fastmath=True, error_model="numpy"))


def prepare(notify: Notify) -> None:
    """Make every entry callable, from the cache if it is there."""
    if not load():
        notify(Message("engine.compiling"))
        build(notify)


def load() -> bool:
    """Whether every entry is now callable, without compiling."""
    if all(function.overloads for function in _entries):
        return True
    code = cache.read()
    if any(function.__name__ not in code for function in _entries):
        # This loads the last of Numba's libraries, so that `build` may run in any thread.
        _entries[0].typingctx.refresh()
        _entries[0].targetctx.refresh()
        return False
    numba.core.runtime.rtsys.initialize(_entries[0].targetctx)  # all that machine code may call
    rebuild = numba.core.compiler.CompileResult._rebuild
    for function in _entries:
        result = rebuild(function.targetctx, *code[function.__name__])
        function.add_overload(result)
        # For the training's code, which is compiled later and calls this.
        function.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])
        function.disable_compile()
    return True


def build(notify: Notify) -> None:
    """Compile every function, and keep the result for later starts."""
    for function in _functions:
        function.compile(_signature(function.py_func))
        function.disable_compile()
    code = {f.__name__: f.overloads[f.signatures[0]]._reduce() for f in _entries}
    if not cache.write(code):
        notify(Message("engine.not_cached", folder=cache.folders()[0]))


def _declare(function: F, **options: bool) -> F:
    # Nothing here allocates, so Numba's runtime, which counts references, is left out.
    compiled = numba.njit(
        function, _nrt=False, error_model="numpy", no_cfunc_wrapper=True, **options
    )
    _functions.append(compiled)
    return cast(F, compiled)


def _signature(function: Callable[..., Any]) -> Any:
    *arguments, result = map(_numba_type, inspect.get_annotations(function).values())
    return result(*arguments)


def _numba_type(annotation: Any) -> Any:
    if annotation is Bits or (isinstance(annotation, type) and issubclass(annotation, Record)):
        return type_of(dtype_of(annotation))
    scalars = {int: numba.int64, bool: numba.boolean, None: numba.void}
    return scalars.get(annotation, numba.int64[::1])
