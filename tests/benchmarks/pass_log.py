"""`irls passes` on a large log, beside the mlir-opt run that wrote it.

usage: pass_log.py [MEGABYTES]

The log has module and function dumps. No two dumps of the module are equal, so reading equal text once saves
little. The exit status is 1 if irls is slower, or needs more memory than the file.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

FUNCTIONS, OPS = 20, 500
PLUS_ONE = "affine_map<(d0) -> (d0 + 1)>"


def source(rounds):
    """Each round of symbol-privatize and symbol-dce drops a function, so that each dump of the module is new."""
    lines = [f"func.func @spare{n}() {{\n  return\n}}" for n in range(rounds)]
    for function in range(FUNCTIONS):
        lines.append(f"func.func @f{function}(%v0: tensor<64x128xf32>, %i0: index) -> (tensor<64x128xf32>, index) {{")
        for n in range(OPS // 2):
            lines.append(f"  %v{n + 1} = arith.addf %v{n}, %v0 {{t.id = {n}}} : tensor<64x128xf32>")
            lines.append(f"  %i{n + 1} = affine.apply {PLUS_ONE}(%i{n})")
        lines.append(f"  return %v{OPS // 2}, %i{OPS // 2} : tensor<64x128xf32>, index\n}}")
    return "\n".join(lines)


def measured(command, **streams):
    """Seconds of processor time, and the peak of memory in bytes."""
    process = subprocess.Popen(command, **streams)
    _, status, usage = os.wait4(process.pid, 0)
    assert not status, f"{command[0]} failed"
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024


def write_log(folder, rounds):
    (folder / "in.mlir").write_text(source(rounds))
    spares = [f"spare{n}" for n in range(rounds)]
    kept = [f"f{n}" for n in range(FUNCTIONS)]
    passes = [
        f"symbol-privatize{{exclude={','.join(kept + spares[n + 1 :])}}},symbol-dce,func.func(cse)"
        for n in range(rounds)
    ]
    (folder / "flags").write_text(f"--pass-pipeline=builtin.module({','.join(passes)})")
    command = ["mlir-opt-22", folder / "in.mlir", f"@{folder / 'flags'}", "-o", os.devnull]
    with (folder / "log").open("wb") as log:
        return measured([*command, "--mlir-disable-threading", "--mlir-print-ir-after-all"], stderr=log)[0]


def main():
    wanted = float(sys.argv[1] if sys.argv[1:] else 500) * 1e6
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_log(folder, 1)
        rounds = int(wanted / (folder / "log").stat().st_size) + 1
        writing = write_log(folder, rounds)
        size = (folder / "log").stat().st_size
        with (folder / "rows").open("wb") as rows:
            reading, memory = measured([sys.executable, "-m", "irls", "passes", folder / "log", "--json"], stdout=rows)
        dumps = json.loads((folder / "rows").read_text())
    assert all(dump["changed"] is (dump["pass"] != "CSE") for dump in dumps[1:])
    print(f"{size / 1e6:.0f} MB, {len(dumps):,} dumps: mlir-opt {writing:.1f} s, irls {reading:.1f} s")
    print(f"time {reading / writing:.2f} of mlir-opt's; memory {memory / 1e6:.0f} MB, {memory / size:.2f} of the file")
    return reading > writing or memory > size


if __name__ == "__main__":
    sys.exit(main())
