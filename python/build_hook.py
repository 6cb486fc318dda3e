"""Builds the program without TensorFlow's XLA, and puts it into the wheel."""

import os
import subprocess
import tempfile
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.prefix = tempfile.TemporaryDirectory()
        subprocess.run(
            [os.path.join(self.root, "ci", "install"), "--runtime", self.prefix.name],
            env={"HLOFUZZ_BUILD_DIR": os.path.join(self.root, "build-native")}
            | os.environ
            | {"HLOFUZZ_XLA": "off"},
            check=True,
        )
        build_data["force_include"][self.prefix.name] = "hlofuzz/runtime"
        build_data["pure_python"] = False
        build_data["infer_tag"] = True

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.prefix.cleanup()
