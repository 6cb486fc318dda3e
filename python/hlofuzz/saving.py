"""Writes a function and its arguments as the files that the program reads."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import jax
import numpy as np


def save(
    path: str | os.PathLike[str],
    f: Callable[..., Any],
    *args: Any,
    kwargs: Mapping[str, Any] | None = None,
) -> None:
    """Writes f(*args, **kwargs) as StableHLO, and its arguments in an .npz file of that name."""
    jitted: Any = f if hasattr(f, "_jit_info") else jax.jit(f)
    lowered = jitted.lower(*args, **(kwargs or {}))
    arrays = [as_array(each) for each in arguments_of(jitted, lowered, args, kwargs or {})]
    np.savez(Path(path).with_suffix(".npz"), *arrays)
    Path(path).write_text(lowered.as_text(debug_info=True), encoding="utf-8")


def arguments_of(
    jitted: Any, lowered: Any, args: Sequence[Any], kwargs: Mapping[str, Any]
) -> list[Any]:
    """Those of the lowered program, which JAX has no public way to ask for.

    It leaves out static and unused arguments, and puts the arrays that f closes over first.
    """
    info = jitted._jit_info
    static = {number + len(args) if number < 0 else number for number in info.static_argnums}
    dynamic = (
        [each for number, each in enumerate(args) if number not in static],
        {name: each for name, each in kwargs.items() if name not in info.static_argnames},
    )
    lowering = lowered._lowering
    leaves = [*lowering.const_args, *jax.tree.leaves(dynamic)]
    return [leaves[number] for number in sorted(lowering.compile_args["kept_var_idx"])]


def as_array(leaf: Any) -> np.ndarray:
    if isinstance(leaf, jax.Array) and jax.dtypes.issubdtype(leaf.dtype, jax.dtypes.prng_key):
        leaf = jax.random.key_data(leaf)
    return np.asarray(leaf)
