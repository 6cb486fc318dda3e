"""Finds the program that does the work."""

import os
import sys
from pathlib import Path


def program() -> str:
    installed = Path(__file__).parent / "runtime" / "bin" / "hlofuzz"
    return os.environ.get("HLOFUZZ_PROGRAM", str(installed))


def main() -> None:
    os.execv(program(), ["hlofuzz", *sys.argv[1:]])
