"""How the server's time and memory grow with its input, as ratios from one run.

usage: python tests/benchmarks/scaling.py [unique] [weights] [growth] [memory]

It runs the irls that this Python imports, and needs Linux for its memory figures.
`unique` also needs `mlir-opt-22`.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from support.lsp_client import Client, position

URI = "untitled:model"


def function(lines):
    return "\n".join(["func.func @f(%v0: i32) {", *lines, "  return", "}", ""])


def repeated_ops(count):
    return [f"  %v{n} = arith.addi %v{n - 1}, %v0 : i32" for n in range(1, count)]


def unique_ops(count):
    """No two lines share a template: each has a constant, a type or an attribute of its own."""
    kinds = [
        "  %v{n} = arith.addi %v0, %v0 {{tag = {n} : i64}} : i32",
        "  %v{n} = arith.constant {n} : i32",
        "  %v{n} = tensor.empty() : tensor<{n}x4xf32>",
        '  %v{n} = "acme.op"(%v0) {{name = "n{n}"}} : (i32) -> vector<{n}xf32>',
    ]
    return [kinds[(n - 1) % 4].format(n=n) for n in range(1, count)]


def weights(count, megabytes_each):
    elements = megabytes_each * 2**20 // 8
    payloads = (f"{n + 1:08X}" + "0000803F" * (elements - 1) for n in range(count))
    return [f'  %w{n} = arith.constant dense<"0x{data}"> : tensor<{elements}xf32>' for n, data in enumerate(payloads)]


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


class Session:
    def __init__(self):
        self.client = Client().initialize()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.__exit__()

    def megabytes(self, field):
        status = Path(f"/proc/{self.client.process.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) / 1024

    def open(self, text):
        self.client.open(URI, text)
        assert [found for found in self.client.diagnostics(URI) if found["severity"] == 1] == []

    def edit_and_undo(self, line):
        """Add an op that is wrong, hover it, and take it away again."""
        self.client.edit(URI, (line, 0), (line, 0), "  %new = arith.addi %v0, %nowhere : i32\n")
        assert self.client.diagnostics(URI)
        assert "i32" in self.client.hover(URI, position(line, 4))
        self.client.edit(URI, (line, 0), (line + 1, 0), "")
        assert [found for found in self.client.diagnostics(URI) if found["severity"] == 1] == []


def profile(lines, line):
    """(seconds to open, seconds per edit at `line`, peak megabytes beyond the idle server's)"""
    text = function(lines)
    with Session() as session:
        idle = session.megabytes("VmRSS")
        opening = seconds(lambda: session.open(text))
        editing = statistics.median(seconds(lambda: session.edit_and_undo(line)) for _ in range(25))
        return opening, editing, session.megabytes("VmHWM") - idle


def unique():
    alike, unlike = profile(repeated_ops(100_000), 50_000), profile(unique_ops(100_000), 50_000)
    print(
        f"100,000 unique ops, beside repeated ones: open {unlike[0] / alike[0]:.1f}x, edit {unlike[1] / alike[1]:.1f}x"
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "unique.mlir")
        path.write_text(function(unique_ops(100_000)))

        def run(*command):
            return seconds(lambda: subprocess.run([*command, path, "-o", "-"], check=True, stdout=subprocess.DEVNULL))

        ours = run(sys.executable, "-m", "irls", "encode")
        theirs = run("mlir-opt-22", "--allow-unregistered-dialect", "--emit-bytecode")
    print(f"100,000 unique ops, beside mlir-opt: encode {ours / theirs:.1f}x")


def weights_model():
    ops, heavy = repeated_ops(2000), weights(100, 2)
    plain, loaded = profile(ops, 1000), profile([*ops[:500], *heavy, *ops[500:]], 1100)
    print(f"200 MB of hex weights: edit and hover {loaded[1] / plain[1]:.1f}x, memory {loaded[2] / 200:.1f}x the file")


def growth():
    small, large = profile(repeated_ops(20_000), 10_000), profile(repeated_ops(200_000), 100_000)
    opening, editing, memory = (after / before for before, after in zip(small, large, strict=True))
    print(f"ten times the ops: open {opening:.1f}x, edit {editing:.1f}x, memory {memory:.1f}x")


def memory():
    with Session() as session:
        idle = session.megabytes("VmRSS")
        session.open(function(repeated_ops(100_000)))
        session.edit_and_undo(5)
        opened = session.megabytes("VmRSS") - idle
        for count in range(5000):
            session.edit_and_undo(5 + count * 19)
        edited = session.megabytes("VmRSS") - idle
        session.client.notify("textDocument/didClose", {"textDocument": {"uri": URI}})
        time.sleep(8)
        closed = session.megabytes("VmRSS") - idle
    print(f"a document's memory: {edited / opened:.2f}x after 10,000 edits, {closed / opened:.2f}x after closing")


BENCHMARKS = {"unique": unique, "weights": weights_model, "growth": growth, "memory": memory}

if __name__ == "__main__":
    for name in sys.argv[1:] or BENCHMARKS:
        BENCHMARKS[name]()
