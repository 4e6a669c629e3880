"""The folder that both editors open, and what they must show for it. Sizes come from mlir-opt."""

import subprocess
from pathlib import Path

from support.outside import ROOT, program

LOOP = (ROOT / "examples/loop.mlir").read_text()
# Each of these characters means something in a URI, a glob, a shell or an Ex command.
ODD_NAME = "a b#1 [é] 5%.mlir"
PLUGIN = ROOT / "editors/neovim"
SETUP = f'vim.opt.runtimepath:prepend([[{PLUGIN}]])\nvim.lsp.enable("irls")'

# The text under the cursor, and parts of its hover. The function's 2 arguments and 7 results come before %i and %acc.
HOVERS = [
    ("%acc = ", ["argument 1 of", "bytecode value #10"]),
    ("scf.for", ["16 iterations", "captures", "%data", "%scale"]),
    ("arith.cmpf", ["predicate = olt", "Record:"]),
    ("memref<64xf32>", ["type #", "stored as binary"]),
    ("0.0 : f32", ["attribute #", "stored as binary"]),
]

# Only IREE's C++ knows the syntax of `util.func`. Its two arguments come before %sum.
IREE_TEST = """\
// RUN: iree-opt %s | FileCheck %s

// CHECK-LABEL: @blend
util.func public @blend(%left: i32, %right: i32) -> i32 {
  %sum = arith.addi %left, %right : i32
  %kept = util.optimization_barrier %sum : i32
  util.return %kept : i32
}
"""

# All that makes typing go wrong: a word that starts a longer one at the end of a line, brackets over several lines,
# brackets in comments and strings, and labels. The editor supplies the indentation.
TYPED = """\
// A comment :( that ends in {
func.func @f(%init: i4) -> i4 {
  %i = arith.addi %init, %init : i4 // {
  %in = "my.op"(%i) ({
  ^bb0(%x: i1):
    "my.end"() {a = "\\"{"} : () -> ()
  }) : (i4) -> i4

  "my.op"(
    %i, %in, %i
  ) : (i4, i4, i4) -> ()
  cf.br ^b
^b:
  return %i : i4
}
"""


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


def is_alive(pid_file):
    return Path(f"/proc/{pid_file.read_text().strip()}").exists()


def place(needle, text=LOOP):
    """The line and column, from 1, of the second character of the first `needle`."""
    before = text[: text.index(needle) + 1].split("\n")
    return len(before), len(before[-1]) + 1


def bytecode(folder, name, *flags):
    command = [program("mlir-opt-22"), "--allow-unregistered-dialect", "--emit-bytecode", *flags, name]
    return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout


def iree_bytecode(folder, name):
    command = [program("iree-opt"), "--emit-bytecode", name]
    return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout


def size_text(data):
    return f"{len(data):,} B"


def make_project(folder):
    (folder / ".git").mkdir(parents=True)
    (folder / "loop.mlir").write_text(LOOP)
    (folder / "blend.mlir").write_text(IREE_TEST)
    (folder / ODD_NAME).write_text(LOOP)
    # An older version and no locations, so that encoding its text again would give another size.
    flags = ["--emit-bytecode-version=5", "--strip-debuginfo"]
    (folder / f"old {ODD_NAME}bc").write_bytes(bytecode(folder, "loop.mlir", *flags))
    return folder
