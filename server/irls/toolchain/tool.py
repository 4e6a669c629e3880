"""A project's own `*-opt`, and what can be asked of it with MLIR's standard flags."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from irls.base import limits
from irls.base.diagnostic import InputError
from irls.base.job import Job
from irls.base.patterns import regex
from irls.base.wording import shortened
from irls.bytecode import versions
from irls.bytecode.jax_export import without_wrapper
from irls.bytecode.read.container import BytecodeFile
from irls.bytecode.write.options import EncodeOptions
from irls.toolchain.child import Child, Command, Exit, seconds_allowed
from irls.toolchain.complaints import Complaint, read_complaints

STDIN: Final = "<stdin>"
GENERIC: Final = "--mlir-print-op-generic"
WITH_LOCATIONS: Final = "--mlir-print-debuginfo"
# Hovers show no more of a constant than this, and printing weights would take longer than all else.
CHECKING: Final = (GENERIC, "--mlir-elide-elementsattrs-if-larger=64")
SPLIT: Final = "--split-input-file"

_EMIT_BYTECODE: Final = "--emit-bytecode"
_ALWAYS: Final = ("--allow-unregistered-dialect", "--mlir-disable-threading")
# A stack trace with names takes seconds, and is not shown.
_ENVIRONMENT: Final = {"LLVM_DISABLE_SYMBOLIZATION": "1", "LLVM_DISABLE_CRASH_REPORT": "1"}
# What would leave the scratch folder, read as a flag or a response file, or not be a file's name on Windows.
_UNSAFE: Final = regex(r'^[-@/]|[<>:"|?*\\\0]|(?<![^/])\.\.(?![^/])|(?<![^/])\.?$')
_PRINTED_MODULE: Final = regex(rb'^(?:"?builtin\.)?module\b', re.MULTILINE)
_CRASH_CAUSE: Final = regex(rb"^.*(?:Assertion|LLVM ERROR|UNREACHABLE|terminate called).*", re.MULTILINE)


class ToolFailure(InputError):
    """The tool is of no use, whatever it is given."""


@dataclass(frozen=True)
class Answer:
    # None if the tool rejected the input, or crashed on it.
    output: bytes | None
    complaints: list[Complaint]
    crashed: bool = False

    @property
    def first_error(self) -> Complaint | None:
        return next((found for found in self.complaints if found.severity == "error"), None)


def bytecode_flags(options: EncodeOptions, name_producer: bool = False) -> list[str]:
    """As few as will do, since some builds lack some."""
    flags = {
        _EMIT_BYTECODE: True,
        f"--emit-bytecode-version={options.version}": options.version != versions.LATEST,
        f"--emit-bytecode-producer={options.producer}": name_producer,
        "--strip-debuginfo": options.strip_locations,
        "--elide-resource-data-from-bytecode": options.elide_resources,
    }
    return [flag for flag, wanted in flags.items() if wanted]


class Tool:
    """One per document, which so has one child at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = path.name
        self._child: Child | None = None

    def ask(self, data: bytes | memoryview, name: str, flags: Sequence[str]) -> Job[Answer]:
        """Run the tool on `data` as the file `name`, which its output then mentions. Raises `ToolFailure`."""
        scratch_name = name if name == STDIN else _UNSAFE.sub(lambda found: "_" * max(len(found[0]), 1), name)
        ended = yield from self._run(without_wrapper(data), scratch_name, flags)
        complaints = read_complaints(ended.stderr, scratch_name)
        if ended.status == 0:
            writes_bytecode = _EMIT_BYTECODE in flags
            if not (versions.is_bytecode(ended.stdout) if writes_bytecode else _PRINTED_MODULE.search(ended.stdout)):
                wanted = "MLIR bytecode" if writes_bytecode else "MLIR"
                raise self.failure(f"printed {_excerpt(ended.stdout)}, not {wanted}, so it may be no `*-opt` program")
            return Answer(self._renamed(ended.stdout, scratch_name, name), complaints)
        answer = Answer(None, complaints)
        crash = _crash(ended)
        located = any(found.position for found in complaints)
        if located and answer.first_error and not crash:
            return answer
        # Only a tool that manages an empty file can be believed about this one.
        if (yield from self._run(b"", scratch_name, flags)).status:
            raise self.failure(crash or f"exits with status {ended.status} and says {_excerpt(ended.stderr)}")
        if answer.first_error and not crash:
            return answer
        cause = crash or f"exits with status {ended.status} and says {_excerpt(ended.stderr)}"
        return Answer(None, [Complaint("error", f"on this IR, the tool {cause}", None), *complaints], crashed=True)

    def failure(self, cause: str) -> ToolFailure:
        return ToolFailure(f"the tool `{self.path}` {cause}")

    def _run(self, data: bytes | memoryview, name: str, flags: Sequence[str]) -> Job[Exit]:
        while (earlier := self._child) is not None and not earlier.ready():
            yield earlier
        from_stdin = name == STDIN
        command = Command(
            [str(self.path), *_ALWAYS, *flags, "-" if from_stdin else name],
            seconds=seconds_allowed("IRLS_TOOL_SECONDS", limits.TOOL_SECONDS)
            * (1 + len(data) / limits.TOOL_BYTES_IN_TIME),
            output_bytes=limits.TOOL_OUTPUT_BYTES + limits.TOOL_OUTPUT_GROWTH * len(data),
            files={} if from_stdin else {name: data},
            stdin=data if from_stdin else b"",
            environment=_ENVIRONMENT,
        )
        child = self._child = Child(command)
        ended = yield from child.outcome()
        if ended.failure:
            raise self.failure(ended.failure)
        return ended

    def _renamed(self, output: bytes, scratch_name: str, name: str) -> bytes:
        """The scratch name is as long as the real one, so swapping them in the string table moves no byte."""
        old, new = os.fsencode(scratch_name), os.fsencode(name)
        if old == new or old not in output:
            return output
        if not versions.is_bytecode(output):
            return output.replace(b'"%b":' % _escaped(old), b'"%b":' % _escaped(new))
        files = split_outputs(output)
        clash = any(file.count(old) > 1 or name in BytecodeFile(file).layout.strings for file in files)
        if clash or len(old) != len(new):
            raise InputError(f"`{self.name}` cannot be given a file called `{name}`; use a plain relative name")
        return output.replace(old, new)


def split_outputs(output: bytes) -> list[bytes]:
    """The bytecode of each part, from a run with `SPLIT`."""
    return re.split(rb"// -----\n(?=%b)" % versions.MAGIC, output)


def _escaped(name: bytes) -> bytes:
    """As MLIR prints a string."""
    return re.sub(rb'[^ -~]|"', lambda found: b"\\%02X" % found[0][0], name.replace(b"\\", b"\\\\"))


def _crash(ended: Exit) -> str:
    # A wrapper script passes a signal on as 128 plus its number, or as its negative in one byte.
    if 0 <= ended.status <= 128:
        return ""
    cause = _CRASH_CAUSE.search(ended.stderr[: 2**16])
    how = f"signal {-ended.status}" if ended.status < 0 else f"status {ended.status}"
    return f"crashed with {how}" + (f": {_excerpt(cause[0])}" if cause else "")


def _excerpt(printed: bytes) -> str:
    line = printed[:1000].strip().partition(b"\n")[0].decode("utf-8", "replace").replace("`", "'")
    return f"`{shortened(line, 300)}`" if line else "nothing"
