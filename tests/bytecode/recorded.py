"""The samples, and what mlir-opt wrote for them. Run this file to record them again."""

import sys
from pathlib import Path

SAMPLES = Path(__file__).parent / "samples"
NAMES = sorted(path.stem for path in SAMPLES.glob("*.mlir"))
# (sample, MLIR release, format version)
RECORDINGS = [(name, 22, 6) for name in NAMES]
RECORDINGS += [(name, 22, version) for name in ("structure", "properties") for version in range(6)]
RECORDINGS += [("old_layouts", 19, 6)]


def text(name):
    return (SAMPLES / f"{name}.mlir").read_bytes().decode()


def path(name, release=22, version=6):
    return SAMPLES / f"{name}.{release}.v{version}.mlirbc"


def bytecode(name, release=22, version=6):
    return path(name, release, version).read_bytes()


def fresh(name, release, version):
    from outside import mlir_opt

    return mlir_opt(text(name), "--emit-bytecode", f"--emit-bytecode-version={version}", release=release)


if __name__ == "__main__":
    sys.path.insert(0, str(SAMPLES.parent.parent))
    for recording in RECORDINGS:
        path(*recording).write_bytes(fresh(*recording))
