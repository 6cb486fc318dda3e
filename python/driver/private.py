"""The parts of JAX that are private, and move between releases."""

import importlib
import importlib.util
from typing import Any

from jax._src.interpreters.mlir import make_ir_context
from jaxlib import _jax, xla_client
from jaxlib import _profiler as profiler
from jaxlib.cpu import _lapack

__all__ = [
    "CompileOptions",
    "DeviceAssignment",
    "HloSharding",
    "hlo",
    "load_lapack",
    "make_cpu_client",
    "make_ir_context",
    "mlir",
    "profiler",
    "transforms",
]

CompileOptions = xla_client.CompileOptions
DeviceAssignment = xla_client.DeviceAssignment
HloSharding = xla_client.HloSharding
make_cpu_client = xla_client.make_cpu_client
# JAX calls it when it lowers linear algebra.
load_lapack = _lapack.initialize
# HloModule and its parser.
hlo: Any = getattr(xla_client, "hlo", _jax)
# Conversions between HLO and StableHLO.
mlir: Any = _jax.mlir
# Callbacks within the compiler, or None.
transforms: Any = importlib.util.find_spec("jaxlib._xla") and importlib.import_module("jaxlib._xla")
