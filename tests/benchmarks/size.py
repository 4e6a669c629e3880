"""The time and memory of `irls size` on bytecode.

usage: python tests/benchmarks/size.py [MODEL.mlir]

With a model, it times `size` on the model's bytecode beside `mlir-opt-22` reading it. It then measures
peak memory on 1 GB of weights, which needs that much free disk space and Linux.
It runs the `irls` on PATH, or `$IRLS`.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

IRLS = os.environ.get("IRLS", "irls")
ROUNDS = 5
BLOBS = 64
BLOB_BYTES = 2**24


def measure(*command):
    """Its wall time in seconds, and its peak resident memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command[0]} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def time_model(model, folder):
    stored = folder / "model.mlirbc"
    subprocess.run(["mlir-opt-22", model, "--emit-bytecode", "-o", stored], check=True)
    # mlir-opt always writes something, and bytecode is the cheapest thing that it can write.
    commands = [(IRLS, "size", stored), ("mlir-opt-22", stored, "--emit-bytecode", "-o", os.devnull)]
    ours, theirs = map(min, zip(*[[measure(*command)[0] for command in commands] for _ in range(ROUNDS)], strict=True))
    print(f"size on {stored.stat().st_size:,} B: {ours:.2f} s, mlir-opt {theirs:.2f} s, ratio {ours / theirs:.2f}")


def write_weights(path, as_resources):
    """Pairs of equal blobs, so that `size` has to read them all to be sure that they are equal."""
    from irls.base.job import finish
    from irls.bytecode.write.writer import EncodeOptions, write_bytecode
    from irls.ir.build import new_op
    from irls.ir.runs import fill
    from irls.ir.terms.attributes import dense_elements_attr, dense_resource_attr
    from irls.ir.terms.types import I8, tensor_type
    from irls.ir.unit import Blob, Metadata, Resource, Unit
    from irls.specs.registry import load_registry

    registry = load_registry()
    unit = Unit(registry.make_form(registry.op("builtin.module"), (), (), {}))
    pool = memoryview(random.Random(0).randbytes(BLOB_BYTES + BLOBS))
    ops, resources = [], []
    for number in range(BLOBS):
        data = pool[number // 2 :][:BLOB_BYTES]
        type_ = tensor_type((1, BLOB_BYTES) if number % 2 else (BLOB_BYTES,), I8)
        value = dense_resource_attr(type_, f"w{number}") if as_resources else dense_elements_attr(type_, data, False)
        ops.append(new_op(registry.make_form(registry.op("arith.constant"), (), (type_,), {"value": value})))
        resources.append(Resource(False, "builtin", f"w{number}", Blob(64, data)))
    unit.metadata.append(Metadata(tuple(resources)))
    fill(unit.body, [unit.body.header, *ops])
    with open(path, "wb") as stream:
        stream.writelines(finish(write_bytecode(unit, registry, EncodeOptions(), None)).chunks)


def measure_weights(folder):
    path = folder / "weights.mlirbc"
    for kind in ("resources", "dense attributes"):
        # In a process of its own, because a child starts with its parent's peak memory.
        subprocess.run([sys.executable, __file__, "--write", path, kind], check=True)
        seconds, peak = measure(IRLS, "size", path)
        print(f"size on {path.stat().st_size:,} B of {kind}: {seconds:.2f} s, peak {peak:.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--write"]:
        write_weights(sys.argv[2], sys.argv[3] == "resources")
        sys.exit()
    with tempfile.TemporaryDirectory() as work:
        for argument in sys.argv[1:]:
            time_model(argument, Path(work))
        measure_weights(Path(work))
