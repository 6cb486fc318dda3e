"""XLA's parser, printer and proto loader."""

from typing import Any

from channel import Message
from private import hlo


def parse(text: bytes) -> Any:
    return hlo.hlo_module_from_text(text.decode())


def print_module(module: Any) -> bytes:
    options = hlo.HloPrintOptions()
    options.print_large_constants = True
    return str(module.to_string(options)).encode()


def load(request: Message) -> Message:
    """Reads a module in one format, and gives it back in another or in none."""
    (data,) = request.blobs
    if request.fields["from"] == "text":
        module = parse(data)
    else:
        module = hlo.HloModule.from_serialized_hlo_module_proto(data)
    match request.fields["to"]:
        case "text":
            return Message(blobs=[print_module(module)])
        case "proto":
            return Message(blobs=[module.as_serialized_hlo_module_proto()])
    return Message()
