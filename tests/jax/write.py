"""write.py FOLDER NAME...: saves these programs of buried.py and correct.py."""

import sys

import buried
import correct
import jax

import hlofuzz

jax.config.update("jax_num_cpu_devices", 4)
folder, *names = sys.argv[1:]
for name in names:
    f, args = (vars(buried) | vars(correct))[name]()
    hlofuzz.save(f"{folder}/{name}.mlir", f, *args)
