"""The fuzzers still run, and tell a fault when there is one."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs limits on memory and CPU time")


def replay(name, work, prelude=""):
    start = f"{prelude}\nimport runpy\nrunpy.run_module({name!r}, run_name='__main__', alter_sys=True)"
    command = [sys.executable, "-c", start, str(work), "--replay", "--seconds", "0"]
    return subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(("name", "sample"), [("text", "structure.mlir"), ("bytecode", "structure.22.v6.mlirbc")])
def test_fault_is_recorded_once_and_the_run_goes_on(tmp_path, name, sample):
    data = (Path(__file__).parents[1] / "bytecode" / "samples" / sample).read_bytes()
    (tmp_path / "corpus").mkdir()
    for copy in "ab":
        (tmp_path / "corpus" / copy).write_bytes(data)
    assert replay(name, tmp_path).stdout == "2 inputs and 0 mutations: 0 faults\n"
    planted = replay(name, tmp_path, "import targets\ntargets.EncodeOptions = lambda version: 1 / 0")
    assert (planted.returncode, planted.stdout) == (1, "2 inputs and 0 mutations: 1 faults\n")
    assert [path.read_bytes() for path in tmp_path.glob("replay-faults/ZeroDivisionError-*.input")] == [data]
