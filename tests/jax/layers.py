"""The parts that the test programs are made of."""

import itertools

import jax
import jax.numpy as jnp
import numpy as np

rng = np.random.default_rng(0)


def normal(*shape, scale=1.0, dtype=jnp.float32):
    return jnp.asarray(rng.normal(0, scale, shape), dtype)


def labels(count, *shape):
    return jnp.asarray(rng.integers(0, count, shape), jnp.int32)


def weights(*shape, dtype=jnp.float32):
    return normal(*shape, scale=np.prod(shape[:-1]) ** -0.5, dtype=dtype)


def dense_layers(*sizes):
    return [(weights(a, b), normal(b, scale=0.1)) for a, b in itertools.pairwise(sizes)]


def layer_norm(x):
    x = x - x.mean(-1, keepdims=True)
    return x * jax.lax.rsqrt((x * x).mean(-1, keepdims=True) + 1e-5)


def mlp(layers, x):
    for w, b in layers[:-1]:
        x = layer_norm(jax.nn.gelu(x @ w + b))
    w, b = layers[-1]
    return x @ w + b


def cross_entropy(logits, y):
    chosen = jnp.take_along_axis(jax.nn.log_softmax(logits.astype(jnp.float32)), y[..., None], -1)
    return -chosen.mean()


def sgd_step(loss):
    def step(params, *batch):
        value, grads = jax.value_and_grad(loss)(params, *batch)
        return value, jax.tree.map(lambda p, g: p - 0.1 * g, params, grads)

    return step


def adam_step(loss):
    def step(params, mean, square, *batch):
        value, grads = jax.value_and_grad(loss)(params, *batch)
        mean = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, mean, grads)
        square = jax.tree.map(lambda s, g: 0.99 * s + 0.01 * g * g, square, grads)
        params = jax.tree.map(
            lambda p, m, s: p - 1e-2 * m / (jnp.sqrt(s) + 1e-8), params, mean, square
        )
        return value, params, mean, square

    return step


def transformer_params(vocabulary, width, depth, dtype):
    def block():
        sizes = [(width, 3 * width), (width, width), (width, 4 * width), (4 * width, width)]
        return [weights(*each, dtype=dtype) for each in sizes]

    return normal(vocabulary, width, scale=0.2, dtype=dtype), [block() for _ in range(depth)]


def transformer(params, tokens):
    table, blocks = params
    x = table[tokens]
    for qkv, out, up, down in blocks:
        q, k, v = jnp.split((layer_norm(x) @ qkv).reshape(*tokens.shape, 4, -1), 3, -1)
        x += jax.nn.dot_product_attention(q, k, v, is_causal=True).reshape(x.shape) @ out
        x += jax.nn.gelu(layer_norm(x) @ up) @ down
    return layer_norm(x) @ table.T


def language_loss(params, tokens):
    return cross_entropy(transformer(params, tokens[:, :-1]), tokens[:, 1:])


def convolve(x, kernel, padding="SAME"):
    layout = ("NHWC", "HWIO", "NHWC")
    return jax.lax.conv_general_dilated(x, kernel, (1, 1), padding, dimension_numbers=layout)


def max_pool(x):
    return jax.lax.reduce_window(x, -jnp.inf, jax.lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID")


def gru(params, h, x):
    gates, candidate = params
    reset, update = jnp.split(jax.nn.sigmoid(jnp.concatenate([h, x], -1) @ gates), 2, -1)
    new = jnp.tanh(jnp.concatenate([reset * h, x], -1) @ candidate)
    return (1 - update) * h + update * new


def gru_params(width):
    return weights(2 * width, 2 * width), weights(2 * width, width)


def sharding(*spec, shape=(2, 2)):
    devices = np.array(jax.devices()[: np.prod(shape)]).reshape(shape)
    mesh = jax.sharding.Mesh(devices, ("data", "model"))
    return jax.NamedSharding(mesh, jax.P(*spec))
