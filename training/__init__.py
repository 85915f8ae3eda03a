"""Teaches `clever_bot` Hearts. Importing this lets numba compile the package's own features."""

from collections.abc import Callable
from inspect import getmembers, isfunction
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic, overload_method, register_jitable

from cardgames.bots.hearts import features

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """numba's `njit`, with the function's types kept for mypy."""
    return cast(Function, njit(function))


@intrinsic
def _ones(typing: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, _, args: builder.ctpop(args[0])


@intrinsic
def _leading_zeros(typing: Any, mask: Any) -> Any:
    zero_is_an_error = ir.Constant(ir.IntType(1), False)
    return types.int64(types.int64), lambda c, builder, _, a: builder.ctlz(a[0], zero_is_an_error)


@overload_method(types.Integer, "bit_count")
def _bit_count(mask):  # type: ignore[no-untyped-def]  # numba wants both signatures alike
    return lambda mask: _ones(mask)  # type: ignore[call-arg]


@overload_method(types.Integer, "bit_length")
def _bit_length(mask):  # type: ignore[no-untyped-def]
    return lambda mask: 64 - _leading_zeros(mask)  # type: ignore[call-arg]


for _, _function in getmembers(features, isfunction):
    if _function.__module__ == features.__name__:
        register_jitable(_function)
