"""Stand-ins for a project's tool, and a file that only `iree-opt` can read."""

import subprocess

from support.outside import program

IREE_TEXT = """\
// RUN: iree-opt %s
util.func public @twice(%a: index, %flag: i1) -> index {
  %n = util.optimization_barrier %a : index
  %r = scf.if %flag -> index {
    %s = arith.addi %n, %a overflow<nsw> : index
    scf.yield %s : index
  } else {
    scf.yield %a : index
  }
  util.return %r : index
}
"""


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def logging_tool(path, log, real="iree-opt"):
    """Runs the real program, after adding a line to `log`."""
    return script(path, f"echo \"$@\" >> '{log}'\nexec '{program(real)}' \"$@\"")


def written_by(tool, folder, name, *flags):
    command = [program(tool), "--allow-unregistered-dialect", "--emit-bytecode", *flags, "--", name]
    return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
