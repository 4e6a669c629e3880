"""Samples, what mlir-opt wrote for them, and short ways to the writer and reader. Run it to record them again."""

from pathlib import Path

from irls.base.job import finish
from irls.bytecode.read.container import BytecodeFile
from irls.bytecode.read.reader import read_bytecode, skim_bytecode
from irls.bytecode.write.writer import EncodeOptions, write_bytecode
from irls.specs.registry import load_registry
from irls.workspace.sizes import encode_part
from support.documents import document
from support.outside import mlir_opt

SAMPLES = Path(__file__).parents[1] / "bytecode" / "samples"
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

    return mlir_opt(text(name), "--emit-bytecode", f"--emit-bytecode-version={version}", release=release)


def encode(source, **options):
    parsed = document(source) if isinstance(source, str) else source
    return finish(encode_part(parsed, parsed.parts[0], EncodeOptions(**options), "<stdin>"))


def read(data):
    return finish(read_bytecode(data, load_registry()))


def rewrite(data, **options):
    return finish(write_bytecode(read(data).unit, load_registry(), EncodeOptions(**options), None))


def skim(data):
    file = BytecodeFile(data)
    finish(skim_bytecode(file, load_registry()))
    return file.layout


if __name__ == "__main__":
    for recording in RECORDINGS:
        path(*recording).write_bytes(fresh(*recording))
