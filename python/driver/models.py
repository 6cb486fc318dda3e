"""Runs a program of a real model's size, with its arrays in files."""

import functools
import json
import math
from collections.abc import Iterator
from typing import Any

import compiling
import numpy as np
import sharded
from channel import Message
from private import load_lapack


@functools.lru_cache(maxsize=4)
def executable_of(kind: str, program: bytes, fields: str) -> Any:
    load_lapack()
    return compiling.compile_program(kind, Message(json.loads(fields), [program]))


def arguments_in(path: str, request: Message) -> Iterator[np.ndarray]:
    with open(path, "rb") as file:
        for _, dtype, sizes in request.fields["parameters"]:
            data = file.read(math.prod(sizes) * np.dtype(dtype).itemsize)
            yield np.frombuffer(data, dtype).reshape(sizes)


def copies_of(shards: list[np.ndarray], sharding: Any, sizes: list[int]) -> list[np.ndarray]:
    """The whole array, from the first and from the last device that has each shard."""
    if not sharding.is_tiled():
        holders = sharding.tile_assignment_devices() if len(shards) > 1 else []
        return [shards[holders[0]]] if len(holders) == 1 else [shards[0], shards[-1]]
    copies = [np.empty(sizes, shards[0].dtype) for _ in range(2)]
    for whole, step in zip(copies, (-1, 1), strict=True):
        for device, shard in list(enumerate(shards))[::step]:
            part = whole[sharded.place_of(whole, sharding, device)]
            part[...] = shard[tuple(map(slice, part.shape))]
    return copies


def run(kind: str, request: Message) -> Message:
    given, made = request.fields.pop("files")
    executable = executable_of(kind, request.blobs[0], json.dumps(request.fields))
    arrays = arguments_in(given, request)
    results = []
    with open(made, "wb") as file:
        for copies, sharding in execute(kind, request, executable, arrays):
            distinct = dict.fromkeys(copy.tobytes() for copy in copies)
            file.writelines(distinct)
            results.append({"copies": len(distinct), "sharding": sharding})
    return Message({"results": results})


def execute(
    kind: str, request: Message, executable: Any, arrays: Iterator[np.ndarray]
) -> Iterator[tuple[list[np.ndarray], str]]:
    if "partitions" not in request.fields:
        for result in executable.execute([compiling.put(each, None, kind) for each in arrays]):
            yield [np.asarray(result)], ""
        return
    module = executable.hlo_modules()[0]
    results = sharded.execute(kind, request, executable, module, arrays)
    shardings = sharded.result_shardings(module, len(results))
    for shards, sharding, sizes in zip(
        results, shardings, request.fields["sizes_of_results"], strict=True
    ):
        yield copies_of(list(map(np.asarray, shards)), sharding, sizes), str(sharding)
