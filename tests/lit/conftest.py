from pathlib import Path

import pytest

from irls.cli.main import run
from support.lit_tests import llvm_programs


@pytest.fixture
def irls(tmp_path, monkeypatch, capfd):
    """Saves a test if given one, runs a command on it, and gives the status and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def call(command, text, *flags, name="a.mlir", line=None, llvm=True):
        if text is not None:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(text.encode())
        path = ["--tool-path", str(llvm_programs())] if llvm else []
        status = run([command, name if line is None else f"{name}:{line}", *path, *flags])
        return status, *capfd.readouterr()

    return call
