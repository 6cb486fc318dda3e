"""Runs `hlofuzz check` on a function."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import jax

from hlofuzz.program import program
from hlofuzz.saving import save
from hlofuzz.verdict import Verdict, verdict_in


def check(
    f: Callable[..., Any],
    *args: Any,
    kwargs: Mapping[str, Any] | None = None,
    time: float | None = None,
    out: str | os.PathLike[str] = "hlofuzz-out",
) -> Verdict:
    """Says whether this Python's jaxlib compiles f(*args, **kwargs) correctly.

    `time` is a limit in seconds. If f is compiled wrongly, a reduced program is saved in `out`.
    """
    name = re.sub(r"\W", "", getattr(f, "__name__", "")) or "function"
    command = [program(), "check", f"{name}.mlir", "--json", "-", "--quiet"]
    command += ["--subject", "jaxlib", "--python", sys.executable]
    command += ["--device", jax.default_backend(), "--out", os.path.abspath(out)]
    if time is not None:
        command += ["--time", f"{time}s"]
    if os.path.isdir("hlofuzz-known"):
        command += ["--known", os.path.abspath("hlofuzz-known")]
    with tempfile.TemporaryDirectory() as folder:
        save(Path(folder, f"{name}.mlir"), f, *args, kwargs=kwargs)
        done = subprocess.run(
            command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
        )
    results = json.loads(done.stdout or "{}")
    if not results.get("programs"):
        raise RuntimeError(done.stderr.strip())
    return verdict_in(results)
