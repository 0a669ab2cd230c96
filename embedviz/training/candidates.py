"""The parts of a step that visit each candidate: the target, and its negatives.

`rows` is a tuple of the places where the candidates' output rows start. The code for each candidate is written out
here, because the compiler declines to unroll such loops beyond six, and a step then takes three times as long.
"""

from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from embedviz.training.lanes import FLOAT, INT32, LANES, LINE, Lanes, addresses, broadcast, fused, pick, read

_HALF = LANES // 2


def _halves(builder: Any, line: Any) -> list[Any]:
    return [pick(builder, line, line, list(range(start, start + _HALF))) for start in (0, _HALF)]


@intrinsic
def rows_at(_typing: Any, like: Any, target: Any, noise: Any, cursor: Any, width: Any) -> Any:
    """The rows of the target, and of the words from noise[cursor] on."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        _, first, table, at, size = arguments
        start = builder.gep(context.make_array(signature.args[2])(context, builder, table).data, [at])
        drawn = (builder.load(builder.gep(start, [INT32(n)]), typ=INT32) for n in range(len(like) - 1))
        words = [first, *(builder.zext(word, size.type) for word in drawn)]
        return context.make_tuple(builder, like, [builder.mul(word, size) for word in words])

    return like(like, types.int64, noise, types.int64, types.int64), emit


@intrinsic
def no_products(_typing: Any, rows: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, _arguments: Any) -> Any:
        return context.make_tuple(builder, signature.return_type, [ir.VectorType(FLOAT, _HALF)(None)] * len(rows))

    return types.UniTuple(Lanes(_HALF), len(rows))(rows), emit


@intrinsic
def add_products(_typing: Any, outputs: Any, rows: Any, column: Any, hidden: Any, products: Any) -> Any:
    """Each candidate's running products, plus those of `hidden` with its row at this column."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums = cgutils.unpack_tuple(builder, arguments[4])
        for n, address in enumerate(addresses(context, builder, signature, arguments)):
            for pair in zip(_halves(builder, arguments[3]), _halves(builder, read(builder, address)), strict=True):
                sums[n] = fused(builder, *pair, sums[n])
        return context.make_tuple(builder, products, sums)

    return products(outputs, rows, types.int64, LINE, products), emit


@intrinsic
def totals(_typing: Any, products: Any) -> Any:
    """Lanes in which lane n is the sum of candidate n's products."""
    count = -(-len(products) // _HALF) * _HALF

    def fold(builder: Any, first: Any, second: Any, run: int) -> Any:
        # Adds neighbouring runs, in the order that x86 can shuffle cheaply.
        low = [0, 2, 8, 10, 4, 6, 12, 14] if run == 1 else [0, 1, 2, 3, 8, 9, 10, 11]
        return builder.fadd(*(pick(builder, first, second, [at + shift for at in low]) for shift in (0, run)))

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        level = cgutils.unpack_tuple(builder, arguments[0])
        for run in (1, 1, 4):
            if len(level) % 2:
                level.append(level[-1])
            level = [fold(builder, first, second, run) for first, second in zip(level[::2], level[1::2], strict=True)]
        result = ir.VectorType(FLOAT, count)(ir.Undefined)
        for position in range(count):
            value = builder.extract_element(level[position // _HALF], INT32(position % _HALF))
            result = builder.insert_element(result, value, INT32(position))
        return result

    return Lanes(count)(products), emit


@intrinsic
def by_label(_typing: Any, rows: Any, for_target: Any, for_negatives: Any, for_neither: Any) -> Any:
    """A value for each candidate, from the lanes for its label. A negative that equals the target gets `for_neither`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        target, *negatives = cgutils.unpack_tuple(builder, arguments[0])
        values = [builder.extract_element(arguments[1], INT32(0))]
        for n, row in enumerate(negatives, 1):
            own = builder.extract_element(arguments[2], INT32(n))
            values.append(builder.select(builder.icmp_signed("==", row, target), arguments[3], own))
        return context.make_tuple(builder, signature.return_type, values)

    return types.UniTuple(types.float32, len(rows))(rows, for_target, for_negatives, types.float32), emit


@intrinsic
def product(_typing: Any, values: Any) -> Any:
    return types.float32(values), lambda _context, builder, _signature, arguments: reduce(
        builder.fmul, cgutils.unpack_tuple(builder, arguments[0])
    )


@intrinsic
def exchange(_typing: Any, outputs: Any, rows: Any, column: Any, gradients: Any, hidden: Any, error: Any) -> Any:
    """For each candidate in turn: error += gradient × row, then row += gradient × hidden. Returns the error."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        summed, scalars = arguments[5], cgutils.unpack_tuple(builder, arguments[3])
        for address, scalar in zip(addresses(context, builder, signature, arguments), scalars, strict=True):
            gradient, row = broadcast(builder, scalar, LANES), read(builder, address)
            summed = fused(builder, gradient, row, summed)
            builder.store(fused(builder, gradient, arguments[4], row), address, align=4)
        return summed

    return LINE(outputs, rows, types.int64, gradients, LINE, LINE), emit
