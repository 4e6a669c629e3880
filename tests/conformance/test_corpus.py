"""A sample of each conformance check, held at the rate that the whole corpus reaches."""

import json
import os
import subprocess
import sys

import pytest

from support.outside import jax_python, mlir_opt, program, shared

CHECKS = [
    ("bytes", "core", 150),
    ("generic", "core", 100),
    ("versions", "core", 120),
    ("read", "core", 60),
    ("valid", "core", 400),
    ("mistakes", "core", 150),
    ("bytes", "extended", 150),
    ("read", "extended", 60),
    ("valid", "extended", 300),
    ("mistakes", "extended", 100),
    ("valid", "downstream", 120),
    ("valid", "lit", 20),
    ("valid", "dumps", 3),
    ("valid", "models", 3),
    ("jax", "stablehlo", 60),
    ("jax-bytes", "stablehlo", 60),
    ("valid", "shardy", 40),
    ("jax-bytes", "shardy", 40),
]


@pytest.mark.parametrize(("check", "folder", "sample"), CHECKS)
def test_every_sampled_file_passes(check, folder, sample, tmp_path):
    program("mlir-opt-22")
    python = jax_python() if check.startswith("jax") else sys.executable
    command = [python, shared("checks/conformance.py"), check, shared(f"corpus/{folder}"), "--sample", str(sample)]
    environment = os.environ | {"IRLS": program("irls"), "TMPDIR": str(tmp_path)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("folder", ["core", "extended"])
@pytest.mark.parametrize(("release", "sample"), [(19, 12), (20, 5), (21, 5)])
def test_every_sampled_file_of_another_release_is_read(release, sample, folder, tmp_path):
    program(f"mlir-opt-{release}")
    script, corpus = shared("checks/conformance.py"), shared(f"corpus/{folder}")
    command = [sys.executable, script, "read", corpus, f"--release={release}", f"--sample={sample}"]
    environment = os.environ | {"IRLS": program("irls"), "TMPDIR": str(tmp_path)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_what_the_main_branch_accepts_has_no_error_under_release():
    command = [program("irls"), "check", "--release=newer", shared("corpus/newer"), shared("corpus/iree")]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0 and "hint[syntax]" in done.stdout, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("check", "folder", "sample"),
    [
        ("hovers", "iree", 25),
        ("valid", "iree", 40),
        ("valid", "newer", 25),
        ("mistakes", "iree", 25),
        ("read", "iree", 6),
        ("honest", "iree", 10),
    ],
)
def test_every_sampled_file_passes_with_iree_opt_as_the_tool(check, folder, sample, tmp_path):
    script, corpus = shared("checks/toolchain.py"), shared(f"corpus/{folder}")
    command = [sys.executable, script, check, program("iree-opt"), corpus, "--sample", str(sample)]
    environment = os.environ | {"IRLS": program("irls"), "TMPDIR": str(tmp_path)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_what_jaxlib_rejects_is_found(tmp_path):
    script, corpus = shared("checks/conformance.py"), shared("corpus/stablehlo_invalid")
    environment = os.environ | {"IRLS": program("irls"), "TMPDIR": str(tmp_path)}
    command = [sys.executable, script, "rejected", corpus, "--at-least", "0.96"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_deepseek_models_encode_byte_for_byte():
    models = sorted(shared("corpus/models").glob("deepseek*.mlir"))
    assert len(models) == 2
    for model in models:
        text = model.read_bytes()
        ours = subprocess.run([program("irls"), "encode", "-"], input=text, capture_output=True, check=True).stdout
        assert ours == mlir_opt(text, "--emit-bytecode")


def test_all_that_jax_exports_opens_and_the_embedding_is_on_its_line(tmp_path):
    script = shared("checks/export_jax.py")
    subprocess.run([jax_python(), script, tmp_path], check=True, capture_output=True)
    files = sorted(tmp_path.iterdir())
    assert len(files) == 15

    def irls(*arguments):
        done = subprocess.run([program("irls"), *arguments], capture_output=True, check=True)
        assert done.stderr == b""
        return done.stdout

    assert irls("check", *files) == b""
    irls("print", *files)
    line = ["[tokens]" in text for text in script.read_text().splitlines()].index(True) + 1
    for file in tmp_path.glob("layers.*"):
        largest = json.loads(irls("size", file, "--by", "source", "--json"))["rows"][0]
        assert largest["name"].endswith(f"export_jax.py:{line}") and largest["bytes"] > 512_000


@pytest.mark.parametrize(("check", "sample"), [("quiet", 8), ("run", 4), ("update", 4)])
def test_every_sampled_lit_test_passes(check, sample, tmp_path):
    command = [sys.executable, shared("checks/lit_tests.py"), check, shared("corpus/lit"), "--sample", str(sample)]
    environment = os.environ | {"IRLS": program("irls"), "TMPDIR": str(tmp_path)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
