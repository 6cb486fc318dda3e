"""Translates hlofuzz's requests into calls of jaxlib. It judges nothing.

Usage: python driver DEVICE STACK_LIBRARY, with a socket as standard input.
src/subject/driver.h describes how it forks.
"""

import contextlib
import ctypes
import os
import re
import resource
import sys
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

DEVICE, STACK_LIBRARY = sys.argv[1:]
# These are read on import. A fork must start with no threads, and several
# drivers share one accelerator.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
if DEVICE == "cpu":
    os.environ["JAX_PLATFORMS"] = "cpu"
# The user's other flags apply, but these would write into the dump that is being checked.
os.environ["XLA_FLAGS"] = re.sub(
    r"""--xla_dump_\w+(=("[^"]*"|'[^']*'|\S*))?""", "", os.environ.get("XLA_FLAGS", "")
)

import compiling  # noqa: E402
import importing  # noqa: E402
import loading  # noqa: E402
import measuring  # noqa: E402
import models  # noqa: E402
import schedules  # noqa: E402
import sharded  # noqa: E402
from channel import Channel, Message  # noqa: E402

HANDLERS: dict[str, Callable[[Message], Message]] = {
    "describe": lambda _: compiling.describe(DEVICE),
    "load": loading.load,
    "schedule": schedules.apply,
    "translate": compiling.translate,
    "optimize": lambda request: compiling.optimize(DEVICE, request),
    "run": lambda request: compiling.run(DEVICE, request),
    "run-sharded": lambda request: sharded.run(DEVICE, request),
    "import": importing.stablehlo_to_hlo,
    "read-npz": importing.read_npz,
    "run-model": lambda request: models.run(DEVICE, request),
    "measure": lambda request: measuring.measure(DEVICE, request),
    "profile": lambda request: measuring.profile(DEVICE, request),
}


def error_reply(code: str, message: str) -> Message:
    return Message({"code": code, "error": message})


@contextlib.contextmanager
def memory_limit(more_bytes: int | None) -> Iterator[None]:
    before = resource.getrlimit(resource.RLIMIT_AS)
    if more_bytes is not None and before[0] == resource.RLIM_INFINITY:
        pages = int(Path("/proc/self/statm").read_text().split()[0])
        limit = pages * resource.getpagesize() + more_bytes
        resource.setrlimit(resource.RLIMIT_AS, (limit, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)


def answer(request: Message) -> Message:
    try:
        with memory_limit(request.fields.get("most_bytes")):
            return HANDLERS[request.fields["task"]](request)
    except NotImplementedError as lack:
        return error_reply("UNIMPLEMENTED", str(lack))
    except MemoryError:
        return Message({"out_of_memory": True})
    except UnicodeError:
        return error_reply("UNIMPLEMENTED", "jaxlib passes on only UTF-8 text")
    # These are what the bindings make of a status or an exception of C++.
    except (RuntimeError, ValueError, IndexError) as error:
        if status := re.fullmatch(r"([A-Z_]+): (.*)", str(error), re.DOTALL):
            return error_reply(*status.groups())
        return error_reply("UNKNOWN", str(error))
    except Exception:
        return Message({"fault": traceback.format_exc()})


def serve(channel: Channel) -> None:
    channel.send(str(os.getpid()).encode())
    while (request := channel.receive()) is not None:
        channel.send(answer(Message.decode(request)).encode())


def main() -> None:
    stack = ctypes.CDLL(STACK_LIBRARY)
    channel = Channel(sys.stdin.fileno())
    channel.send(b"")
    while (message := channel.receive()) is not None:
        # Any other was meant for a fork that has ended.
        if message:
            continue
        parent = os.getpid()
        if (child := os.fork()) == 0:
            stack.hlofuzz_watch(parent)
            serve(channel)
            os._exit(0)
        _, status = os.waitpid(child, 0)
        channel.send(b"")
        channel.send(str(status).encode())


main()
