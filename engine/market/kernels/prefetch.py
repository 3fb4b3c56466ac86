"""Asks the processor for memory before it is needed. That changes no result.

numba's intrinsics are written with llvmlite, which comes with it.
"""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic

# mypy: allow-untyped-calls


def _prefetch(_: Any, record: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        pointer, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], shape)
        to_read, every_level, data = word(0), word(3), word(1)
        first = builder.bitcast(arguments[0], pointer)
        last = builder.gep(first, [word(record.size - 1)])  # It may lie in the next cache line.
        for byte in (first, last):
            builder.call(function, [byte, to_read, every_level, data])

    return types.void(record), build


prefetch: Any = intrinsic(_prefetch)
"""In a kernel, `prefetch(table[row])` starts to load the record, and does not wait for it."""
