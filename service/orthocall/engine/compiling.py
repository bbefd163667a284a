"""How kernels are compiled and cached.

Compiled code must hold no comprehension: numba then drops, as dead code, any write to an array inside a named tuple.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba

from orthocall.engine.cache_folder import private_cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered, so that loops vectorise. NaN and infinity keep their meaning.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "arcp", "nsz"}}
_INNER = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, **_OPTIONS}
_SOURCES = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
_ENGINE_DIGEST = crc32(b"".join(source for source in _SOURCES if b"compiling" in source or b"class Role" in source))


def step(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return cast(Function, numba.njit(function, **_INNER))


def inlined(function: Function) -> Function:
    """A step with one caller. Compiled apart, it would have all that it calls optimised once more."""
    return cast(Function, numba.njit(function, inline="always", **_INNER))


def leaf(function: Function) -> Function:
    """Compile a step that makes no array, and so need count no references to its arguments.

    It is copied into its callers, since passing a dozen arrays takes longer than an EM step on a small plate.
    """
    return cast(Function, numba.njit(function, _nrt=False, forceinline=True, **_INNER))


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep it on disk."""
    # numba notices a change only to the kernel's own file, not to the steps that it calls.
    function.__qualname__ += f"_{_ENGINE_DIGEST:08x}"
    try:
        return cast(Function, numba.njit(function, cache=True, **_OPTIONS))
    except RuntimeError:  # numba can write in none of its usual places.
        numba.config.CACHE_DIR = private_cache_folder(numba.config.CACHE_DIR)
        return cast(Function, numba.njit(function, cache=bool(numba.config.CACHE_DIR), **_OPTIONS))
