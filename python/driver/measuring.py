"""Times a program's compilation and its calls. It expects a process of its own."""

import collections
import re
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import compiling
import jax
import models
import sharded
from channel import Message
from private import load_lapack, profiler

WARM_UP = b"""func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
  %y = stablehlo.tanh %x : tensor<8xf32>
  return %y : tensor<8xf32>
}"""


def repeat(work: Callable[[], Any], prepare: Callable[[], Any], seconds: float) -> list[Any]:
    """The processor and wall time of each turn, until so many seconds have passed."""
    turns: list[Any] = []
    end = time.perf_counter() + seconds
    while not turns or time.perf_counter() < end:
        prepare()
        processor, wall = time.process_time(), time.perf_counter()
        # It is freed after the clocks are read.
        result = work()
        turns.append((time.process_time() - processor, time.perf_counter() - wall))
        del result
    return turns


def status_bytes(key: str) -> int:
    return int(re.findall(rf"{key}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) << 10


class Program:
    def __init__(self, kind: str, request: Message) -> None:
        self._kind, self._request = kind, request
        self._arguments: list[Any] = []
        self.executable: Any = None
        load_lapack()
        compiling.devices_of(kind, request.fields.get("partitions", 1))
        # The first compilation also starts threads and sets up LLVM.
        compiling.compile_program(kind, Message({"flags": {}}, [WARM_UP]))

    def compile(self) -> Any:
        before, self.executable = (
            self.executable,
            compiling.compile_program(self._kind, self._request),
        )
        return before

    def prepare_call(self) -> None:
        """A call uses up the arguments that are donated."""
        if self._arguments and not any(each.is_deleted() for each in self._arguments):
            return
        arrays = models.arguments_in(self._request.fields["arguments"], self._request)
        if "partitions" in self._request.fields:
            module = self.executable.hlo_modules()[0]
            self._arguments = sharded.spread_all(self._kind, self._request, module, arrays)
        else:
            self._arguments = [compiling.put(each, None, self._kind) for each in arrays]
        jax.block_until_ready(self._arguments)

    def call(self) -> Any:
        results = self.executable.execute_sharded(self._arguments)
        return jax.block_until_ready(results.disassemble_into_single_device_arrays())


def measure(kind: str, request: Message) -> Message:
    seconds = request.fields["seconds"]
    program = Program(kind, request)
    resident = status_bytes("VmRSS")
    compilations = repeat(program.compile, lambda: None, 0)
    peak = status_bytes("VmHWM") - resident
    if compilations[0][1] < seconds:
        compilations += repeat(program.compile, lambda: None, seconds)
    plan = program.executable.get_compiled_memory_stats()
    calls = []
    if "arguments" in request.fields:
        repeat(program.call, program.prepare_call, 0)
        calls = repeat(program.call, program.prepare_call, seconds)
    return Message(
        {
            "compilations": compilations,
            "calls": calls,
            "compiler_bytes": peak,
            "planned_bytes": plan.argument_size_in_bytes
            + plan.output_size_in_bytes
            + plan.temp_size_in_bytes
            - plan.alias_size_in_bytes,
        }
    )


def trace(work: Callable[[], Any]) -> list[list[Any]]:
    """The events of each thread."""
    options = profiler.ProfileOptions()
    options.python_tracer_level = 0
    options.enable_hlo_proto = False
    session = profiler.ProfilerSession(options)
    try:
        work()
    finally:
        data = jax.profiler.ProfileData.from_serialized_xspace(session.stop())
    return [list(line.events) for plane in data.planes for line in plane.lines]


def own_times(events: Iterable[Any]) -> Iterator[tuple[list[str], float]]:
    """The names of each event and those around it, with seconds to add to it."""
    around: list[tuple[str, float]] = []
    for event in sorted(events, key=lambda each: (each.start_ns, -each.duration_ns)):
        while around and around[-1][1] <= event.start_ns:
            around.pop()
        seconds = event.duration_ns * 1e-9
        if around:
            yield [name for name, _ in around], -seconds
        around.append((event.name, event.start_ns + event.duration_ns))
        yield [name for name, _ in around], seconds


def stage_of(names: list[str]) -> str:
    """A pipeline's event has the module's name in newer releases."""
    if any("RunBackend" in name for name in names):
        return "codegen"
    if "RunInvariantCheckers" in names:
        return "verifier"
    name = re.sub(r" \(.*\)$", "", names[-1])
    return "outside the passes" if re.search("::|Compile", name) else name


def profile(kind: str, request: Message) -> Message:
    """The seconds of each pass, and of each kernel in an average call."""
    program = Program(kind, request)
    passes: collections.defaultdict[str, float] = collections.defaultdict(float)
    kernels: collections.defaultdict[str, float] = collections.defaultdict(float)
    for events in trace(program.compile):
        # Some releases compile on a thread of their own.
        if any("RunBackend" in event.name for event in events):
            for names, seconds in own_times(events):
                passes[stage_of(names)] += seconds
    if "arguments" in request.fields:
        repeat(program.call, program.prepare_call, 0)
        # A single call would find the threads asleep and the caches cold.
        calls: list[Any] = []
        for events in trace(lambda: calls.extend(repeat(program.call, program.prepare_call, 0.1))):
            ran = [event for event in events if "hlo_op" in dict(event.stats)]
            for names, seconds in own_times(ran):
                kernels[names[-1]] += seconds / len(calls)
    return Message({"passes": passes, "kernels": kernels})
