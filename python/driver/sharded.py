"""Runs a program on several devices."""

import itertools
from collections.abc import Iterable
from typing import Any

import compiling
import jax
import numpy as np
from channel import Message
from private import HloSharding


def shard_sizes(array: np.ndarray, sharding: Any) -> list[int]:
    tiles = sharding.tile_assignment_dimensions()
    return [-(-size // count) for size, count in zip(array.shape, tiles, strict=False)]


def place_of(array: np.ndarray, sharding: Any, device: int) -> tuple[slice, ...]:
    tiles = sharding.tile_assignment_dimensions()
    tile = np.unravel_index(list(sharding.tile_assignment_devices()).index(device), tiles)
    sizes = shard_sizes(array, sharding)
    return tuple(slice(i * n, i * n + n) for i, n in zip(tile, sizes, strict=False))


def shard(array: np.ndarray, sharding: Any, device: int, padding: int) -> np.ndarray:
    if not sharding.is_tiled():
        return array.copy()
    part = array[place_of(array, sharding, device)]
    padded = np.full(shard_sizes(array, sharding), padding, array.dtype)
    padded[tuple(map(slice, part.shape))] = part
    return padded


def result_shardings(module: Any, count: int) -> list[Any]:
    (whole,) = compiling.shardings_of(module)[1] or [HloSharding.replicate()]
    return list(whole.tuple_elements()) or [whole] * count


def spread_all(kind: str, request: Message, module: Any, arrays: Iterable[np.ndarray]) -> list[Any]:
    """Puts the shards of whole arguments on their devices."""
    devices = compiling.devices_of(kind, request.fields["partitions"])
    shardings = compiling.shardings_of(module)[0] or itertools.repeat(HloSharding.replicate())
    # JAX has no arrays that the mesh doesn't divide, so shards pass for replicas.
    everywhere = jax.sharding.NamedSharding(
        jax.sharding.Mesh(devices, "all"), jax.sharding.PartitionSpec()
    )

    def spread(array: np.ndarray, sharding: Any) -> Any:
        shards = [
            jax.device_put(shard(array, sharding, number, request.fields["padding"]), device)
            for number, device in enumerate(devices)
        ]
        return jax.make_array_from_single_device_arrays(shards[0].shape, everywhere, shards)

    return list(map(spread, arrays, shardings))


def execute(
    kind: str, request: Message, executable: Any, module: Any, arrays: Iterable[np.ndarray]
) -> list[list[Any]]:
    """Takes whole arguments, and gives each result as its shards."""
    results = executable.execute_sharded(spread_all(kind, request, module, arrays))
    return list(results.disassemble_into_single_device_arrays())


def run(kind: str, request: Message) -> Message:
    """The reply has a call for each set of arguments and each device."""
    executable = compiling.compile_program(kind, request)
    module = executable.hlo_modules()[0]
    reply = Message({"calls": [], **compiling.placement_of(module)})
    for arrays in compiling.argument_sets(request):
        shards = execute(kind, request, executable, module, arrays)
        for number in range(request.fields["partitions"]):
            compiling.add_call(reply, request, [each[number] for each in shards])
    return reply
