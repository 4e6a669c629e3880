"""Runs the commands and the server on extreme files, with 2 GB of memory and 20 s of CPU each."""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from support import lsp_client
from support.extremes import EXTREMES

CPU_SECONDS = 20
CAPS = f"""
import resource
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
resource.setrlimit(resource.RLIMIT_CPU, ({CPU_SECONDS}, {CPU_SECONDS}))
"""
COMMANDS = {
    "check": ["check", "in.mlir"],
    "print": ["print", "--locations", "in.mlir"],
    "custom": ["print", "--custom", "in.mlir"],
    "encode": ["encode", "in.mlir", "-o", "out.mlirbc"],
    "size": ["size", "in.mlir"],
    "format": ["format", "--check", "in.mlir"],
    "read": ["print", "--locations", "out.mlirbc"],
    "dump": ["dump", "out.mlirbc"],
}
FAILURES = ("internal", "out of memory", "MemoryError", "Traceback")


def run_command(arguments, folder):
    """Whether it ended well, and the start of what it said."""
    command = [sys.executable, "-c", f"{CAPS}\nfrom irls.cli.main import main\nmain()", *arguments]
    output = subprocess.PIPE if arguments[0] == "check" else subprocess.DEVNULL
    done = subprocess.run(command, cwd=folder, stdout=output, stderr=subprocess.PIPE, check=False)
    said = (done.stderr + (done.stdout or b"")).decode(errors="replace")
    if done.returncode < 0:
        return False, f"signal {-done.returncode}"
    return not any(word in said for word in FAILURES), said.partition("\n")[0]


def run_server(text, folder):
    log = folder / "log"
    with lsp_client.Client("--log-file", str(log), prelude=CAPS) as client:
        try:
            uri = client.initialize().open("untitled:in", text)
            client.diagnostics(uri)
            for offset in (1, len(text) // 2, len(text.rstrip("\n})")) - 9, text.rfind("%") + 1, text.rfind("#") + 1):
                line, start = text.count("\n", 0, offset), text.rfind("\n", 0, offset) + 1
                client.hover(uri, lsp_client.position(line, max(offset - start, 0)))
            for method in ("documentSymbol", "foldingRange"):
                with suppress(lsp_client.Refused):
                    client.request(f"textDocument/{method}", {"textDocument": {"uri": uri}})
            client.edit(uri, (0, 0), (0, 0), " ")
            client.diagnostics(uri)
        except Exception as error:
            return False, f"{error!r}, status {client.process.poll()}"
    said = log.read_text(errors="replace")
    return "Traceback" not in said, said.strip().rpartition("\n")[2] if "Traceback" in said else ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(EXTREMES), help="functions of extremes.py (default: all)")
    parser.add_argument("--only", default=",".join([*COMMANDS, "server"]), help="default: %(default)s")
    args = parser.parse_args()
    # Each of its threads reserves address space, which the cap counts.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    lsp_client.TIMEOUT = 20 * CPU_SECONDS
    failures = 0
    for name in args.names:
        make, n = EXTREMES[name]
        text = make(n)
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            (folder / "in.mlir").write_text(text)
            for step in args.only.split(","):
                if step in ("read", "dump") and not (folder / "out.mlirbc").exists():
                    continue
                before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
                passed, said = run_server(text, folder) if step == "server" else run_command(COMMANDS[step], folder)
                seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
                failures += not passed
                print(f"{'ok' if passed else 'FAIL':4} {name:26} {step:6} {seconds:4.1f} s  {said[:150]}", flush=True)
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
