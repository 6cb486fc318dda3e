"""Tests of the package, on the JAX of the Python that runs them."""

import functools
import tempfile
import unittest

import jax
import jax.numpy as jnp
import numpy as np

import hlofuzz

jax.config.update("jax_num_cpu_devices", 2)


class Check(unittest.TestCase):
    def check(self, f, *args, **options):
        out = self.enterContext(tempfile.TemporaryDirectory())
        return hlofuzz.check(f, *args, out=out, **options)

    def test_takes_arguments_as_jit_does(self):
        table = np.arange(400, dtype=np.float32)

        @functools.partial(jax.jit, static_argnums=1, static_argnames="power")
        def f(params, count, unused, key, *, power, scale):
            noise = jax.random.uniform(key, (count,))
            return (params["w"].astype(jnp.float32) * table).sum() ** power * scale + noise

        params = {"w": jnp.full(400, 0.5, jnp.bfloat16)}
        kwargs = {"power": 2, "scale": 0.25}
        verdict = self.check(f, params, 3, 7, jax.random.key(0), kwargs=kwargs)
        self.assertTrue(verdict, verdict)
        self.assertEqual(verdict.judged, 1)
        self.assertIn(f"is right on jaxlib {jax.__version__}", str(verdict))

    def test_a_listed_defect_is_still_wrong(self):
        rows = jax.NamedSharding(jax.sharding.Mesh(jax.devices(), "x"), jax.P("x"))

        def update(cache, row, position):
            cache = jax.lax.dynamic_update_slice_in_dim(cache, row, position, 0)
            return jax.lax.with_sharding_constraint(cache, rows)

        cache = jax.device_put(jnp.zeros((4, 2)), rows)
        verdict = self.check(update, cache, jnp.ones((1, 2)), 5)
        self.assertFalse(verdict)
        self.assertEqual((verdict.kind, verdict.stage), ("wrong", "spmd-partitioning"))
        self.assertTrue(verdict.is_known)
        self.assertIn("package_test.py:", verdict.source_line)
        with open(verdict.reproducer) as file:
            self.assertIn("dynamic-update-slice", file.read())

    def test_what_was_not_judged_is_false(self):
        call = jax.ffi.ffi_call("my_kernel", jax.ShapeDtypeStruct((2,), jnp.float32))
        verdict = self.check(lambda x: call(x), jnp.ones(2))
        self.assertFalse(verdict)
        self.assertEqual(verdict.kind, "not-judged")


unittest.main()
