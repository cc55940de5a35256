"""Keeps NumPy's integers from wrapping at 2**31 in Pyodide, where they have 32 bits by default.

Each operation that could wrap is tried in 64 bits. If its result needs them, the program gets that
result, as it would in an ordinary Python. Other results keep their 32 bits, because a 32-bit NumPy
accepts no wider integers as counts.
"""

import ctypes
import functools
from collections.abc import Callable
from typing import Any

import numpy as np

Operation = Callable[..., Any]

_LIMIT = 2**31
_UFUNCS = {np.add, np.subtract, np.multiply, np.power, np.square, np.left_shift, np.lcm, np.matmul}
_FUNCTIONS = "dot", "inner", "vdot", "convolve", "correlate", "einsum"  # These call no ufunc.
_OPERATORS = "add", "sub", "mul", "pow", "lshift"
_SCALARS = np.intc, np.long
_WHOLE_NUMBERS = int, *_SCALARS
_NUMPY_VALUES = np.ndarray, np.generic
_NARROW, _ZERO = np.dtype(np.int32), np.int64(0)
_FLAGS_OFFSET = 84  # of `tp_flags`, in a type of a 32-bit Python
_IMMUTABLE = 1 << 8


def widen(report: Callable[[], None]) -> None:
    """Patches NumPy. `report` is called if a result does not fit the array that is to hold it."""
    for kind in (np.ufunc, np.ndarray, *_SCALARS):
        # Python offers no other way to replace the operators of a class that is written in C.
        ctypes.c_uint32.from_address(id(kind) + _FLAGS_OFFSET).value &= ~_IMMUTABLE
    for name in ("__call__", "reduce", "accumulate", "outer"):
        _wrap_attribute(np.ufunc, name, functools.partial(_of_ufunc, report))
    for owner, name in ((np.ndarray, "dot"), *((np, name) for name in _FUNCTIONS)):
        _wrap_attribute(owner, name, _widening_function)
    _wrap_attribute(np.ndarray, "astype", _of_astype)
    _wrap_attribute(np.ndarray, "__setitem__", functools.partial(_overflow_aware_setitem, report))
    for name in (f"__{side}{operator}__" for operator in _OPERATORS for side in ("", "r")):
        for kind in _SCALARS:
            _wrap_attribute(kind, name, functools.partial(_of_scalar, getattr(np.int64, name)))
    # `sum` and `prod` looked these up when NumPy was imported, so they have the old ones.
    vars(vars(np)["_core"]._methods).update(umr_sum=np.add.reduce, umr_prod=np.multiply.reduce)


def _wrap_attribute(owner: Any, name: str, wrapper_of: Callable[[Operation], Operation]) -> None:
    real = getattr(owner, name)
    setattr(owner, name, functools.wraps(real)(wrapper_of(real)))


def _of_ufunc(report: Callable[[], None], real: Operation) -> Operation:
    """Wraps a method of all ufuncs, through which an array's operators and sums also go."""

    def method(ufunc: Any, /, *args: Any, **options: Any) -> Any:
        wide = _wide_result(real.__get__(ufunc), args, options) if ufunc in _UFUNCS else None
        if wide is None:
            return real(ufunc, *args, **options)
        targets = [*args[ufunc.nin :], options.get("out")]
        if any(map(_is_narrow_array, targets)):
            report()
        elif any(isinstance(one, np.ndarray) for one in targets):
            return real(ufunc, *args, **options)
        return wide

    return method


def _widening_function(real: Operation) -> Operation:
    def function(*args: Any, **options: Any) -> Any:
        wide = _wide_result(real, args, options)
        return real(*args, **options) if wide is None else wide

    return function


def _of_astype(real: Operation) -> Operation:
    """Wraps `astype`, so that `int` means 64 bits where the values need them."""

    def astype(array: Any, dtype: Any, *args: Any, **options: Any) -> Any:
        if dtype is int and array.dtype.kind in "iuf" and _is_too_large(array):
            dtype = np.int64
        return real(array, dtype, *args, **options)

    return astype


def _overflow_aware_setitem(report: Callable[[], None], real: Operation) -> Operation:
    def setitem(array: Any, index: Any, value: Any) -> None:
        real(array, index, value)
        is_wide = isinstance(value, _NUMPY_VALUES) and value.dtype in (np.int64, np.float64)
        if is_wide and array.dtype == _NARROW and _is_too_large(value):
            report()

    return setitem


def _of_scalar(in_64_bits: Operation, real: Operation) -> Operation:
    """Wraps an operator of NumPy's 32-bit numbers, which uses no ufunc."""

    def operator(own: Any, other: Any, *more: Any) -> Any:
        if type(other) in _WHOLE_NUMBERS:
            wide = in_64_bits(_ZERO + own, other, *more)
            if not -_LIMIT <= int(wide) < _LIMIT:
                return wide
        return real(own, other, *more)

    return operator


def _wide_result(operation: Operation, args: tuple[Any, ...], options: dict[str, Any]) -> Any:
    """Returns the result in 64 bits if it needs them, and else None. It changes no argument."""
    widened: list[Any] = []
    has_narrow = False
    try:
        for one in args:
            # After the first argument, a tuple or a number may name axes.
            if type(one) in (list, range) or (not widened and type(one) in (tuple, int)):
                one = np.asarray(one)
            if isinstance(one, _NUMPY_VALUES) and one.dtype.kind != "b":
                if one.dtype.kind != "i":
                    return None
                one, has_narrow = one.astype(np.int64), has_narrow or one.dtype == _NARROW
            widened.append(one)
        if not has_narrow:
            return None
        # An array to write to is left out, and so is a `dtype` that only names the default.
        kept = {name: one for name, one in options.items() if name != "out" and one is not int}
        wide = operation(*widened, **kept)
    except Exception:  # The call with the program's own arguments will report it.
        return None
    return wide if getattr(wide, "dtype", None) == np.int64 and _is_too_large(wide) else None


def _is_narrow_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype == _NARROW


def _is_too_large(numbers: Any) -> bool:
    flat = np.asarray(numbers).ravel()
    extremes = (flat.item(flat.argmin()), flat.item(flat.argmax())) if flat.size else ()
    return any(one < -_LIMIT or one >= _LIMIT for one in extremes)
