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
_FLOAT, _INT32 = ir.FloatType(), ir.IntType(32)
_VECTOR = ir.VectorType(_FLOAT, LANES)


class _Lanes(types.Type):
    def __init__(self, count: int) -> None:
        self.count = count
        super().__init__(f"Lanes{count}")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        super().__init__(manager, lanes, ir.VectorType(_FLOAT, lanes.count))


_LINE = _Lanes(LANES)


def padded(width: int) -> int:
    return -(-width // LANES) * LANES


def aligned_zeros(size: int) -> np.ndarray:
    """Zeros that start on a cache line."""
    spare = np.zeros(size + LANES, np.float32)
    start = -spare.ctypes.data % (4 * LANES) // 4
    return spare[start : start + size]


def _address(context: Any, builder: Any, signature: Any, arguments: Any, kind: Any = _VECTOR) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), kind.as_pointer())


def _call(builder: Any, name: str, result: Any, arguments: list[Any]) -> Any:
    function_type = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, function_type, name), arguments)


def _pick(builder: Any, first: Any, second: Any, positions: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INT32, len(positions)), positions))


def _broadcast(builder: Any, value: Any, count: int) -> Any:
    if isinstance(value.type, ir.VectorType):
        return value
    single = builder.insert_element(ir.VectorType(_FLOAT, count)(ir.Undefined), value, _INT32(0))
    return _pick(builder, single, single, [0] * count)


def _lanewise(operands: tuple[Any, ...], emit: Callable[..., Any]) -> Any:
    """The signature and code of an operation on lanes, in which a plain number stands for all lanes alike."""
    result = next((operand for operand in operands if isinstance(operand, _Lanes)), _LINE)
    signature = result(*(operand if isinstance(operand, _Lanes) else types.float32 for operand in operands))
    return signature, lambda _context, builder, _signature, values: emit(
        builder, *(_broadcast(builder, value, result.count) for value in values)
    )


@intrinsic
def load(_typing: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), typ=_VECTOR, align=4)

    return _LINE(array, types.int64), emit


@intrinsic
def store(_typing: Any, array: Any, at: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return types.void(array, types.int64, _LINE), emit


@intrinsic
def prefetch(_typing: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, signature, arguments, ir.IntType(8))
        for_writing, keep_close, is_data = _INT32(1), _INT32(3), _INT32(1)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), [address, for_writing, keep_close, is_data])

    return types.void(array, types.int64), emit


@intrinsic
def splat(_typing: Any, value: Any) -> Any:
    return _lanewise((value,), lambda _builder, lanes: lanes)


@intrinsic
def multiply_add(_typing: Any, a: Any, b: Any, c: Any) -> Any:
    def emit(builder: Any, *values: Any) -> Any:
        return _call(builder, f"llvm.fmuladd.v{values[0].type.count}f32", values[0].type, list(values))

    return _lanewise((a, b, c), emit)


@intrinsic
def clip(_typing: Any, lanes: Any, least: Any, most: Any) -> Any:
    def emit(builder: Any, value: Any, low: Any, high: Any) -> Any:
        value = builder.select(builder.fcmp_ordered("<", value, low), low, value)
        return builder.select(builder.fcmp_ordered(">", value, high), high, value)

    return _lanewise((lanes, least, most), emit)


@intrinsic
def lane(_typing: Any, lanes: Any, position: Any) -> Any:
    return types.float32(lanes, types.int64), lambda _context, builder, _signature, pair: builder.extract_element(*pair)


@intrinsic
def totals(_typing: Any, lines: Any) -> Any:
    """From a tuple of lines, lanes in which lane n is the sum of line n."""
    count = -(-len(lines) // 8) * 8

    def fold(builder: Any, first: Any, second: Any, run: int) -> Any:
        # Adds neighbouring runs, in the order that x86 can shuffle cheaply.
        low = [0, 2, 8, 10, 4, 6, 12, 14] if run == 1 else [0, 1, 2, 3, 8, 9, 10, 11]
        return builder.fadd(*(_pick(builder, first, second, [at + shift for at in low]) for shift in (0, run)))

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        level = [
            builder.fadd(*(_pick(builder, line, line, list(range(start, start + 8))) for start in (0, 8)))
            for line in cgutils.unpack_tuple(builder, arguments[0])
        ]
        for run in (1, 1, 4):
            level += level[-1:] * (len(level) % 2)
            level = [fold(builder, first, second, run) for first, second in zip(level[::2], level[1::2], strict=True)]
        result = ir.VectorType(_FLOAT, count)(ir.Undefined)
        for position in range(count):
            value = builder.extract_element(level[position // 8], _INT32(position % 8))
            result = builder.insert_element(result, value, _INT32(position))
        return result

    return _Lanes(count)(lines), emit


@intrinsic
def repeated(_typing: Any, value: Any, like: Any) -> Any:
    """A tuple of one value, as long as another tuple."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.make_tuple(builder, signature.return_type, [arguments[0]] * len(like))

    return types.UniTuple(value, len(like))(value, like), emit


def _define_operator(python_operator: Callable[..., Any], instruction: str) -> None:
    @intrinsic
    def apply(_typing: Any, a: Any, b: Any) -> Any:
        return _lanewise((a, b), lambda builder, *pair: getattr(builder, instruction)(*pair))

    overload(python_operator, jit_options={"forceinline": True})(
        lambda a, b: (lambda a, b: apply(a, b)) if isinstance(a, _Lanes) or isinstance(b, _Lanes) else None
    )


for _operator, _instruction in [
    (operator.add, "fadd"),
    (operator.sub, "fsub"),
    (operator.mul, "fmul"),
    (operator.truediv, "fdiv"),
]:
    _define_operator(_operator, _instruction)
