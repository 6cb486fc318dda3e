"""Ordinary programs with a listed defect inside. Each gives a function and its arguments."""

import jax
import jax.numpy as jnp
import layers
from layers import labels, normal, weights


def shifted_convolution():
    """A gradient step. jaxlib 0.10.2 pads with the next row where the other side is cropped."""

    def loss(params, images, y):
        first, shift, head = params
        x = jax.nn.relu(layers.convolve(images, first))
        x = layers.convolve(x, shift, ((0, 0), (-1, 1)))
        return layers.cross_entropy(layers.mlp(head, x.reshape(len(x), -1)), y)

    params = weights(3, 3, 3, 8), weights(1, 1, 8, 4), layers.dense_layers(256, 16, 10)
    return layers.sgd_step(loss), (params, normal(2, 8, 8, 3), labels(10, 2))


def lookback_in_scan():
    """jaxlib 0.10.2 merges two dynamic slices, and doesn't clamp the second to the first."""

    def run(params, head, memory, xs):
        def step(h, item):
            t, x = item
            recent = jax.lax.dynamic_slice_in_dim(memory, t // 2, 4)
            recalled = jax.lax.dynamic_slice_in_dim(recent, t, 2)
            h = layers.gru(params, h, x + recalled.mean(0))
            return h, layers.mlp(head, h)

        return jax.lax.scan(step, xs[0], (jnp.arange(len(xs)), xs))

    return run, (
        layers.gru_params(8),
        layers.dense_layers(8, 16, 16, 4),
        normal(16, 8),
        normal(12, 2, 8),
    )


def refinement_countdown():
    """jaxlib 0.12.2 runs a loop only once if it counts an unsigned integer down."""

    def run(encoder, cell, decoder, x):
        code = layers.mlp(encoder, x)
        _, h = jax.lax.while_loop(
            lambda state: state[0] > 0,
            lambda state: (state[0] - 1, layers.gru(cell, state[1], code)),
            (jnp.uint32(4), code),
        )
        return layers.mlp(decoder, h)

    encoder, decoder = layers.dense_layers(8, 32, 32, 16), layers.dense_layers(16, 32, 4)
    return run, (encoder, layers.gru_params(16), decoder, normal(4, 8))


def sharded_cache():
    """The partitioner doesn't clamp the start of an update of a sharded array."""

    def decode(params, cache, tokens, position):
        logits = layers.transformer(params, tokens)[0]
        cache = jax.lax.dynamic_update_slice_in_dim(cache, logits, position, 0)
        cache = jax.lax.with_sharding_constraint(cache, layers.sharding("data"))
        return cache, jax.nn.softmax(cache.mean(0))

    params = layers.transformer_params(16, 16, 1, jnp.float32)
    cache = jax.device_put(normal(8, 16), layers.sharding("data"))
    return decode, (params, cache, labels(16, 1, 1), 9)


def quantized_energy():
    """jaxlib 0.10.2 takes a square of integers for non-negative, though it wraps."""

    def run(encoder, decoder, x):
        code = (layers.mlp(encoder, x) * 150).astype(jnp.int16)
        energy = code * code
        energy = jnp.where(energy < 0, 2**15 - 1, energy)
        return layers.mlp(decoder, energy / 2**15)

    return run, (layers.dense_layers(8, 32, 32, 16), layers.dense_layers(16, 32, 4), normal(8, 8))


def leading_zeros_of_table():
    """jaxlib 0.10.2 folds the leading zeros of a negative constant at 64 bits."""

    def run(params, tokens):
        shifts = jax.lax.clz(jnp.arange(-8, 8, dtype=jnp.int32) * 0 + jnp.int32(-5))
        return jax.nn.softmax(layers.transformer(params, tokens) / (2 + shifts))

    return run, (layers.transformer_params(16, 16, 1, jnp.float32), labels(16, 2, 6))


def sharded_moving_sum():
    """The partitioner doesn't shift a window that is padded and cropped by the same amount."""

    def run(encoder, decoder, x):
        h = layers.mlp(encoder, x)
        h = jax.lax.with_sharding_constraint(h, layers.sharding())
        h = jax.lax.reduce_window(h, 0.0, jax.lax.add, (2, 1), (1, 1), ((2, -2), (0, 0)))
        h = jax.lax.with_sharding_constraint(h, layers.sharding("data"))
        return layers.mlp(decoder, h)

    x = jax.device_put(normal(3, 8), layers.sharding())
    return run, (layers.dense_layers(8, 32, 32, 16), layers.dense_layers(16, 32, 4), x)
