"""Writes bench/programs/, the suite that `bench` measures when it is given no path.

Run it with the oldest tested release, so that every release can read the files:

    python tests/jax/typical.py bench/programs
"""

import sys
from pathlib import Path

import jax

jax.config.update("jax_num_cpu_devices", 4)

import jax.numpy as jnp  # noqa: E402
import layers  # noqa: E402


def classifier_loss(params, x, y):
    return layers.cross_entropy(layers.mlp(params, x), y)


def mlp():
    params = layers.dense_layers(256, 512, 512, 10)
    batch = layers.normal(128, 256), layers.labels(10, 128)
    return jax.jit(layers.adam_step(classifier_loss), donate_argnums=(0, 1, 2)).lower(
        params, params, params, *batch
    )


def transformer():
    params = layers.transformer_params(512, 128, 2, jnp.float32)
    return jax.jit(layers.sgd_step(layers.language_loss)).lower(params, layers.labels(512, 4, 65))


def convolutions():
    def loss(kernels, x, y):
        for kernel in kernels:
            x = layers.max_pool(jax.nn.relu(layers.convolve(x, kernel)))
        return layers.cross_entropy(x.mean((1, 2)), y)

    kernels = [layers.weights(3, 3, 3, 16), layers.weights(3, 3, 16, 32)]
    batch = layers.normal(8, 32, 32, 3), layers.labels(32, 8)
    return jax.jit(layers.sgd_step(loss)).lower(kernels, *batch)


def recurrence():
    def last_state(params, xs):
        return jax.lax.scan(lambda h, x: (layers.gru(params, h, x), None), xs[0], xs)[0]

    return jax.jit(last_state).lower(layers.gru_params(64), layers.normal(100, 16, 64))


def embedding():
    def loss(table, rows, targets):
        return jnp.mean((table[rows].sum(1) - targets) ** 2)

    batch = layers.labels(10_000, 256, 16), layers.normal(256, 64)
    return jax.jit(layers.sgd_step(loss), donate_argnums=0).lower(layers.normal(10_000, 64), *batch)


def sampling():
    def nucleus(logits):
        chances = jax.nn.softmax(jnp.sort(logits, descending=True))
        return (jnp.cumsum(chances, -1) < 0.9).sum(-1), jax.lax.top_k(logits, 40)[0]

    return jax.jit(nucleus).lower(layers.normal(8, 4096))


def stencil():
    def step(_, u):
        p = jnp.pad(u, 1)
        return 0.6 * u + 0.1 * (p[2:, 1:-1] + p[:-2, 1:-1] + p[1:-1, 2:] + p[1:-1, :-2])

    return jax.jit(lambda u: jax.lax.fori_loop(0, 20, step, u)).lower(layers.normal(256, 256))


def sharded():
    params = [
        (jax.device_put(w, layers.sharding(None, "model")), b)
        for w, b in layers.dense_layers(256, 512, 16)
    ]
    x = jax.device_put(layers.normal(128, 256), layers.sharding("data"))
    return jax.jit(layers.sgd_step(classifier_loss)).lower(params, x, layers.labels(16, 128))


for write in mlp, transformer, convolutions, recurrence, embedding, sampling, stencil, sharded:
    (Path(sys.argv[1]) / f"{write.__name__}.mlir").write_text(write().as_text())
