"""Programs and files from outside the project. A test that lacks one skips, or fails in CI."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def missing(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def program(name):
    return shutil.which(name) or missing(f"{name} is not on PATH")


def jax_python():
    """A Python that has jaxlib, which is too large to share an environment with the tests."""
    return os.environ.get("IRLS_JAX_PYTHON") or missing("IRLS_JAX_PYTHON does not name a Python with jax==0.10.2")


def shared(relative):
    path = ROOT.parent / "shared" / relative
    return path if path.exists() else missing(f"../shared/{relative} is not there")


def run_mlir_opt(source, *flags, release=22):
    """The finished process, given text or bytecode on standard input."""
    command = [program(f"mlir-opt-{release}"), "--allow-unregistered-dialect", "--mlir-disable-threading", *flags]
    data = source.encode() if isinstance(source, str) else source
    return subprocess.run(command, input=data, capture_output=True, check=False)


def mlir_opt(source, *flags, release=22):
    """What mlir-opt writes for an input that it must accept."""
    done = run_mlir_opt(source, *flags, release=release)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout
