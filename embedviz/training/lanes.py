"""Several floats as one value in numba code. Sixteen are a cache line, and one to four registers of any processor.

With the vectors spelled out, the compiler keeps a whole step in registers, and sums always add up in the same order,
which bit-for-bit repeatability needs. Arrays are flat float32, addressed without bounds checks.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

LANES = 16
FLOAT, INT32 = ir.FloatType(), ir.IntType(32)
_VECTOR = ir.VectorType(FLOAT, LANES)


class Lanes(types.Type):
    def __init__(self, count: int) -> None:
        self.count = count
        super().__init__(f"Lanes{count}")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, ir.VectorType(FLOAT, lanes.count))


LINE = Lanes(LANES)


def padded(width: int) -> int:
    return -(-width // LANES) * LANES


def aligned_zeros(size: int) -> np.ndarray:
    """Zeros that start on a cache line."""
    spare = np.zeros(size + LANES, np.float32)
    start = -spare.ctypes.data % (4 * LANES) // 4
    return spare[start : start + size]


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), _VECTOR.as_pointer())


def addresses(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    """For an intrinsic whose first arguments are an array, a tuple of starts and a column."""
    array, starts, column = arguments[:3]
    offsets = (builder.add(start, column) for start in cgutils.unpack_tuple(builder, starts))
    return [_address(context, builder, signature, (array, offset)) for offset in offsets]


def fused(builder: Any, *values: Any) -> Any:
    return _call(builder, f"llvm.fmuladd.v{values[0].type.count}f32", values[0].type, list(values))


def read(builder: Any, address: Any) -> Any:
    return builder.load(address, typ=_VECTOR, align=4)


def _call(builder: Any, name: str, result: Any, arguments: list[Any]) -> Any:
    function_type = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, function_type, name), arguments)


def pick(builder: Any, first: Any, second: Any, positions: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(INT32, len(positions)), positions))


def broadcast(builder: Any, value: Any, count: int) -> Any:
    if isinstance(value.type, ir.VectorType):
        return value
    single = builder.insert_element(ir.VectorType(FLOAT, count)(ir.Undefined), value, INT32(0))
    return pick(builder, single, single, [0] * count)


def _lanewise(operands: tuple[Any, ...], emit: Callable[..., Any]) -> Any:
    """The signature and code of an operation on lanes, in which a plain number stands for all lanes alike."""
    result = next((operand for operand in operands if isinstance(operand, Lanes)), LINE)
    signature = result(*(operand if isinstance(operand, Lanes) else types.float32 for operand in operands))
    return signature, lambda _context, builder, _signature, values: emit(
        builder, *(broadcast(builder, value, result.count) for value in values)
    )


@intrinsic
def load(_typing: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return read(builder, _address(context, builder, signature, arguments))

    return LINE(array, types.int64), emit


@intrinsic
def store(_typing: Any, array: Any, at: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return types.void(array, types.int64, LINE), emit


@intrinsic
def prefetch(_typing: Any, array: Any, starts: Any, column: Any) -> Any:
    """Start fetching array[start + column] for each of a tuple of starts."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        for_writing, keep_close, is_data = INT32(1), INT32(3), INT32(1)
        for address in addresses(context, builder, signature, arguments):
            pointer = builder.bitcast(address, ir.IntType(8).as_pointer())
            _call(builder, "llvm.prefetch.p0", ir.VoidType(), [pointer, for_writing, keep_close, is_data])

    return types.void(array, starts, types.int64), emit


@intrinsic
def splat(_typing: Any, value: Any) -> Any:
    return _lanewise((value,), lambda _builder, lanes: lanes)


@intrinsic
def multiply_add(_typing: Any, a: Any, b: Any, c: Any) -> Any:
    return _lanewise((a, b, c), fused)


@intrinsic
def clip(_typing: Any, lanes: Any, least: Any, most: Any) -> Any:
    def emit(builder: Any, value: Any, low: Any, high: Any) -> Any:
        value = builder.select(builder.fcmp_ordered("<", value, low), low, value)
        return builder.select(builder.fcmp_ordered(">", value, high), high, value)

    return _lanewise((lanes, least, most), emit)


def _define_operator(python_operator: Callable[..., Any], instruction: str) -> None:
    @intrinsic
    def apply(_typing: Any, a: Any, b: Any) -> Any:
        return _lanewise((a, b), lambda builder, *pair: getattr(builder, instruction)(*pair))

    overload(python_operator, jit_options={"forceinline": True})(
        lambda a, b: (lambda a, b: apply(a, b)) if isinstance(a, Lanes) or isinstance(b, Lanes) else None
    )


for _operator, _instruction in [
    (operator.add, "fadd"),
    (operator.sub, "fsub"),
    (operator.mul, "fmul"),
    (operator.truediv, "fdiv"),
]:
    _define_operator(_operator, _instruction)
