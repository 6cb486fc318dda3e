"""Reads the files that JAX users have: StableHLO, and arguments from numpy.savez."""

import re
import zipfile
from typing import Any

import numpy as np
from channel import Message
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo
from loading import print_module
from private import make_ir_context, mlir

COUNTS = {"num_partitions": "mhlo.num_partitions", "replica_count": "mhlo.num_replicas"}


def stablehlo_to_hlo(request: Message) -> Message:
    (data,) = request.blobs
    try:
        with make_ir_context() as context:
            module = ir.Module.parse(data)
            # What jax.export writes is in a versioned dialect.
            if any(each.operation.name.startswith("vhlo.") for each in module.body):
                module = stablehlo.deserialize_portable_artifact(context, data)
            attributes = module.operation.attributes
            devices = {
                key: ir.IntegerAttr(attributes[name]).value
                for key, name in COUNTS.items()
                if name in attributes
            }
        converted = mlir.mlir_module_to_xla_computation(
            data, use_tuple_args=False, return_tuple=False
        )
    except (ir.MLIRError, RuntimeError, ValueError) as error:
        raise ValueError(with_place(str(error))) from error
    return Message({"devices": devices}, [print_module(converted.get_hlo_module())])


def with_place(error: str) -> str:
    """The first of MLIR's diagnostics, to follow the name of the file."""
    found = re.search(r'error: (?:"-"(:\d+:\d+): )?(.*)', error)
    place, cause = found.groups("") if found else ("", error)
    return f"{place.removesuffix(':0:0')}: {cause}"


def read_npz(request: Message) -> Message:
    source, target = request.blobs
    parameters = request.fields["parameters"]
    try:
        with (
            open(source, "rb") as file,
            np.lib.npyio.NpzFile(file) as saved,
            open(target, "wb") as out,
        ):
            if len(saved.files) != len(parameters):
                raise ValueError(
                    f"it has {len(saved.files)} arrays, and the program takes {len(parameters)}; "
                    "jax.jit drops unused arguments and adds the arrays that a function closes "
                    "over, which hlofuzz.save takes care of"
                )
            names = in_order(saved.files)
            for number, (name, (dtype, sizes)) in enumerate(zip(names, parameters, strict=True)):
                array = as_type(saved[name], np.dtype(dtype))
                if array.dtype != dtype or list(array.shape) != sizes:
                    raise ValueError(
                        f"array {name!r} is {array.dtype}{list(array.shape)}, "
                        f"and argument {number} must be {dtype}{sizes}"
                    )
                out.write(array.tobytes())
    except (OSError, EOFError, AttributeError, zipfile.BadZipFile) as error:
        raise ValueError(f"cannot be read as an .npz file: {error}") from error
    return Message()


def in_order(names: list[str]) -> list[str]:
    """That of the file, unless the names only differ in a number, as arr_0 and arr_1 do."""
    stems = {name.rstrip("0123456789") for name in names}
    return sorted(names, key=lambda name: (len(name), name)) if len(stems) == 1 else names


def as_type(array: np.ndarray, dtype: Any) -> np.ndarray:
    # numpy saves the types that it doesn't know, such as bfloat16, as bare bytes.
    if array.dtype.kind == "V" and array.dtype.itemsize == dtype.itemsize:
        return array.view(dtype)
    # As jax.jit does, unless 64-bit types are enabled.
    is_narrowed = array.dtype.kind == dtype.kind and array.dtype.itemsize == 2 * dtype.itemsize >= 8
    return array.astype(dtype) if is_narrowed or array.dtype.name == dtype.name else array
