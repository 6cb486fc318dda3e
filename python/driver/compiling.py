"""Compiles StableHLO and runs it, as jax.jit does."""

import contextlib
import functools
from collections.abc import Iterable, Iterator
from typing import Any

import jax
import jaxlib
import numpy as np
import shardy
from channel import Message
from jax.experimental.layout import Format, Layout
from jax.extend.backend import get_backend
from jaxlib.mlir import ir
from loading import print_module
from private import (
    CompileOptions,
    DeviceAssignment,
    HloSharding,
    hlo,
    make_cpu_client,
    make_ir_context,
    mlir,
    transforms,
)

jax.config.update("jax_enable_x64", True)
jax.config.update("jax_cpu_enable_async_dispatch", False)


@functools.cache
def devices_of(kind: str, count: int) -> list[Any]:
    # Host devices come from a client of their own, so that a program for one
    # device runs as it would for a user.
    is_virtual = kind == "cpu" and count > 1
    client = make_cpu_client(False, num_devices=count) if is_virtual else get_backend(kind)
    devices: list[Any] = client.local_devices()
    if len(devices) < count:
        raise NotImplementedError(f"the machine has too few devices of the kind {kind}")
    return devices[:count]


def device_of(kind: str) -> Any:
    return devices_of(kind, 1)[0]


def describe(device: str) -> Message:
    return Message({"version": jaxlib.__version__, "kind": device_of(device).device_kind})


def translate(request: Message) -> Message:
    proto = request.blobs[0]
    program = mlir.hlo_to_stablehlo(proto)
    with make_ir_context():
        try:
            module = ir.Module.parse(program)
        except ir.MLIRError as error:
            raise ValueError(str(error)) from error
        if "partitions" in request.fields:
            count = ir.IntegerAttr.get(
                ir.IntegerType.get_signless(32), request.fields["partitions"]
            )
            module.operation.attributes["mhlo.num_partitions"] = count
            if "shardy" in request.fields:
                shardy.introduce(module, request.fields["shardy"])
            return Message(blobs=[module.operation.get_asm().encode()])
        if not any(request.fields[key] for key in ("layouts", "result_layouts", "donated")):
            return Message(blobs=[program])
        annotate(ir.SymbolTable(module.operation)["main"], request.fields)
        return Message(blobs=[module.operation.get_asm(binary=True)])


def annotate(main: Any, fields: dict[str, Any]) -> None:
    """Asks for layouts and donation, with the attributes that JAX uses."""
    signature = ir.TypeAttr(main.attributes["function_type"]).value
    inputs: list[dict[str, Any]] = [{} for _ in signature.inputs]
    results: list[dict[str, Any]] = [{} for _ in signature.results]
    for attributes, key in (inputs, "layouts"), (results, "result_layouts"):
        for index, order in fields[key]:
            mode = "{" + ",".join(map(str, order)) + "}"
            attributes[index]["mhlo.layout_mode"] = ir.StringAttr.get(mode)
    for index, result in fields["donated"]:
        if result < 0:
            inputs[index]["jax.buffer_donor"] = ir.BoolAttr.get(True)
        else:
            number = ir.IntegerAttr.get(ir.IntegerType.get_signless(32), result)
            inputs[index]["tf.aliasing_output"] = number
    for name, attributes in ("arg_attrs", inputs), ("res_attrs", results):
        main.attributes[name] = ir.ArrayAttr.get(list(map(ir.DictAttr.get, attributes)))


def compile_program(device: str, request: Message) -> Any:
    options = CompileOptions()
    options.env_option_overrides = list(request.fields["flags"].items())
    fields = request.fields
    devices = devices_of(device, fields.get("partitions", 1))
    if len(devices) > 1:
        options.num_partitions = len(devices)
        options.device_assignment = DeviceAssignment.create(
            np.array([[each.id for each in devices]])
        )
        build = options.executable_build_options
        build.use_spmd_partitioning = True
        build.use_shardy_partitioner = "shardy" in fields
        build.allow_spmd_sharding_propagation_to_parameters = fields["open_parameters"]
        build.allow_spmd_sharding_propagation_to_output = [fields["open_result"]]
    return devices[0].client.compile_and_load(request.blobs[0], devices, options)


def shardings_of(module: Any) -> tuple[list[Any], list[Any]]:
    """Those of the arguments, and that of the result. Either list may be empty."""
    result = module.spmd_output_sharding
    return (
        list(map(HloSharding.from_proto, module.spmd_parameters_shardings or [])),
        [] if result is None else [HloSharding.from_proto(result)],
    )


def placement_of(module: Any) -> dict[str, Any]:
    arguments, results = shardings_of(module)
    return {
        "argument_shardings": list(map(str, arguments)),
        "result_shardings": list(map(str, results)),
    }


def optimize(device: str, request: Message) -> Message:
    """Gives the module that the passes leave, and may stop there."""
    seen: list[bytes] = []

    def stop(proto: bytes) -> None:
        seen.append(proto)
        raise RuntimeError("stopped before code generation")

    with contextlib.ExitStack() as stack:
        # Other back ends are plugins, which don't see this registry.
        if request.fields["stops"] and transforms and device == "cpu":
            transforms.register_xla_transform("hlofuzz", 0, stop)
            stack.callback(transforms.clear_xla_transform, "hlofuzz", 0)
        try:
            module = compile_program(device, request).hlo_modules()[0]
        except RuntimeError:
            if not seen:
                raise
            module = hlo.HloModule.from_serialized_hlo_module_proto(seen[0])
    return Message(placement_of(module), [print_module(module)])


def argument_sets(request: Message) -> Iterator[list[np.ndarray]]:
    data = iter(request.blobs[1:])
    for _ in range(request.fields["sets"]):
        with np.errstate(all="ignore"):
            arrays = [
                np.frombuffer(next(data), wide).astype(dtype).reshape(sizes)
                for wide, dtype, sizes in request.fields["parameters"]
            ]
        yield arrays


def add_call(reply: Message, request: Message, results: Iterable[Any]) -> None:
    arrays = list(map(np.asarray, results))
    with np.errstate(all="ignore"):
        reply.blobs += [
            array.astype(wide).tobytes()
            for array, wide in zip(arrays, request.fields["results"], strict=False)
        ]
    reply.fields["calls"].append({"shapes": [(array.dtype.name, array.shape) for array in arrays]})


def put(array: np.ndarray, order: list[int] | None, device: str) -> Any:
    placed = jax.device_put(array.copy(), device_of(device))
    if order is None:
        return placed
    return jax.device_put(placed, Format(Layout(tuple(reversed(order))), placed.sharding))


def run(device: str, request: Message) -> Message:
    """Calls the program twice on each set of arguments."""
    executable = compile_program(device, request)
    layouts = dict(request.fields["layouts"])
    reply = Message({"calls": []})
    for arrays in argument_sets(request):
        arguments: list[Any] = [None] * len(arrays)
        for _ in range(2):
            for index, argument in enumerate(arguments):
                if argument is None or argument.is_deleted():
                    arguments[index] = put(arrays[index], layouts.get(index), device)
            add_call(reply, request, executable.execute(arguments))
            reply.fields["calls"][-1]["changed"] = changed(arrays, arguments)
    return reply


def changed(arrays: list[np.ndarray], arguments: list[Any]) -> list[int]:
    # An array keeps the copy that it has once made for the host, so this takes
    # a new one of the same buffer.
    return [
        index
        for index, (array, argument) in enumerate(zip(arrays, arguments, strict=True))
        if not argument.is_deleted() and read(argument).tobytes() != array.tobytes()
    ]


def read(argument: Any) -> np.ndarray:
    return np.asarray(
        jax.make_array_from_single_device_arrays(argument.shape, argument.sharding, [argument])
    )
