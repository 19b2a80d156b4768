"""The innermost loop of the product, written in LLVM's own terms."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

# How many columns are summed at once.
STRIP = 16


@intrinsic
def sum_strip_rows(_: Any, *arguments: Any) -> Any:
    """Takes (out, at, strips, first, offsets, factors, begin, end), and with flat arrays does this:

        total = zeros(STRIP)
        for i in range(begin, end):
            total += factors[i] * strips[first + offsets[i] :][:STRIP]
        out[at : at + STRIP] = total

    Numba would keep the total in memory. As one LLVM vector it stays in registers.
    """

    def generate(context: Any, builder: Any, signature: Any, packed: Any) -> None:
        values = []
        for kind, value in zip(signature.args[0], cgutils.unpack_tuple(builder, packed[0]), strict=True):
            if isinstance(kind, types.Array):
                value = context.make_array(kind)(context, builder, value).data
            values.append(value)
        out, at, strips, first, offsets, factors, begin, end = values
        vector = ir.VectorType(ir.DoubleType(), STRIP)

        def vector_at(data: Any, index: Any) -> Any:
            return builder.bitcast(builder.gep(data, [index]), vector.as_pointer())

        total = cgutils.alloca_once_value(builder, vector(None))
        with cgutils.for_range(builder, end, begin) as loop:
            offset = builder.load(builder.gep(offsets, [loop.index]))
            factor = builder.load(builder.gep(factors, [loop.index]))
            row = builder.load(vector_at(strips, builder.add(first, offset)), align=8)

            factor_in_first_lane = builder.insert_element(vector(None), factor, ir.IntType(32)(0))
            first_lane_for_all = ir.VectorType(ir.IntType(32), STRIP)(None)
            factor_in_all_lanes = builder.shuffle_vector(factor_in_first_lane, factor_in_first_lane, first_lane_for_all)

            product = builder.fmul(row, factor_in_all_lanes, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)
        builder.store(builder.load(total), vector_at(out, at), align=8)

    return types.void(types.StarArgTuple(arguments)), generate
