"""Ordinary programs that jaxlib compiles correctly. Each gives a function and its arguments."""

import jax
import jax.numpy as jnp
import layers
from jax.experimental.ode import odeint
from layers import labels, normal, weights


def transformer_bf16():
    params = layers.transformer_params(64, 32, 2, jnp.bfloat16)
    return layers.sgd_step(layers.language_loss), (params, labels(64, 2, 9))


def cnn():
    def loss(params, images, y):
        kernels, head = params
        for kernel in kernels:
            images = layers.max_pool(jax.nn.relu(layers.convolve(images, kernel)))
        return layers.cross_entropy(layers.mlp(head, images.reshape(len(images), -1)), y)

    params = [weights(3, 3, 3, 8), weights(3, 3, 8, 16)], layers.dense_layers(256, 32, 10)
    return layers.sgd_step(loss), (params, normal(4, 16, 16, 3), labels(10, 4))


def recurrent():
    def loss(params, xs):
        last, _ = jax.lax.scan(lambda h, x: (layers.gru(params, h, x), None), xs[0], xs)
        return (last**2).mean()

    return layers.sgd_step(loss), (layers.gru_params(16), normal(30, 4, 16))


def sharded_step():
    step = layers.sgd_step(lambda params, x, y: layers.cross_entropy(layers.mlp(params, x), y))
    params = [
        (jax.device_put(w, layers.sharding(None, "model")), b)
        for w, b in layers.dense_layers(16, 32, 32, 8)
    ]
    batch = jax.device_put((normal(8, 16), labels(8, 8)), layers.sharding("data"))
    return jax.jit(step, donate_argnums=0), (params, *batch)


def sampling():
    def generate(params, tokens, key):
        logits = layers.transformer(params, tokens)[:, -1]
        logits = jnp.where(logits < jax.lax.top_k(logits, 5)[0][:, -1:], -jnp.inf, logits)
        return jax.random.categorical(key, logits), jnp.argsort(logits), jnp.cumsum(tokens, 1)

    params = layers.transformer_params(32, 16, 1, jnp.float32)
    return generate, (params, labels(32, 4, 6), jax.random.key(0))


def regression():
    def fit(params, x, y):
        features = layers.mlp(params, x)
        kernel = jnp.exp(-((features[:, None] - features) ** 2).sum(-1)) + jnp.eye(len(x))
        return kernel @ jax.scipy.linalg.cho_solve(jax.scipy.linalg.cho_factor(kernel), y)

    return fit, (layers.dense_layers(4, 16, 16, 4), normal(24, 4), normal(24))


def differential_equation():
    def final(w, y):
        path = odeint(lambda y, t: jnp.tanh(y @ w), y, jnp.linspace(0, 1, 4), rtol=1e-3, atol=1e-3)
        return path.sum()

    return jax.grad(final), (weights(4, 4), normal(4))


def ten_million_parameters():
    params = layers.transformer_params(8192, 384, 4, jnp.float32)
    zeros = jax.tree.map(jnp.zeros_like, params)
    return layers.adam_step(layers.language_loss), (params, zeros, zeros, labels(8192, 4, 65))
