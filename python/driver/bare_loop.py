"""The yardstick of `bench --throughput`: it compiles and runs programs, and judges nothing.

Usage: python bare_loop.py FILE..., with HLO text. It prints the seconds that they took.
"""

import sys
import time
from pathlib import Path

import compiling
import numpy as np
from channel import Message
from private import hlo, mlir


def compile_and_run(program: bytes, arguments: list[np.ndarray]) -> None:
    executable = compiling.compile_program("cpu", Message({"flags": {}}, [program]))
    for result in executable.execute([compiling.put(each, None, "cpu") for each in arguments]):
        np.asarray(result)


def prepared(path: str) -> tuple[bytes, list[np.ndarray]]:
    """The first line of a file gives the arrays that it takes, as in `// float32:2,3 bool:`."""
    text = Path(path).read_text()
    arguments = [
        np.ones([int(size) for size in sizes.split(",") if size], dtype)
        for dtype, sizes in (word.split(":") for word in text.partition("\n")[0].split()[1:])
    ]
    proto = hlo.hlo_module_from_text(text).as_serialized_hlo_module_proto()
    return mlir.hlo_to_stablehlo(proto), arguments


def main() -> None:
    programs = list(map(prepared, sys.argv[1:]))
    compile_and_run(*programs[0])
    start = time.perf_counter()
    for program in programs:
        compile_and_run(*program)
    print(time.perf_counter() - start)


main()
