"""Small lit tests, and a shell with LLVM's own programs to judge them."""

import os
import subprocess
from pathlib import Path

from support.outside import missing, program

FOLDING = """\
// RUN: mlir-opt %s --canonicalize --split-input-file | FileCheck %s

// CHECK-LABEL: func.func @same(
// CHECK-NEXT: return
func.func @same(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %a, %zero : i32
  return %sum : i32
}

// -----

// CHECK-LABEL: func.func @less(
// CHECK-NEXT: arith.subi
func.func @less(%left: i32, %right: i32) -> i32 {
  %gap = arith.subi %left, %right : i32
  return %gap : i32
}
"""
# Its line 14 fails.
BROKEN = FOLDING.replace("= arith.subi", "= arith.muli")


def llvm_programs():
    """The folder that has `mlir-opt`, `FileCheck` and `split-file` under those names."""
    folder = Path(program("mlir-opt-22")).resolve().parent
    return folder if (folder / "FileCheck").exists() else missing(f"FileCheck is not in {folder}")


def passes_in_a_shell(path):
    commands = [line.partition("RUN:")[2] for line in path.read_text().splitlines() if line.startswith("// RUN:")]
    environment = os.environ | {"PATH": f"{llvm_programs()}{os.pathsep}{os.environ['PATH']}"}
    # As LLVM's own suites have it.
    environment["FILECHECK_OPTS"] = "--enable-var-scope"
    script = "\n".join(commands).replace("%s", path.name).replace("%t", "scratch")
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script], cwd=path.parent, env=environment, capture_output=True
    )
    return done.returncode == 0
