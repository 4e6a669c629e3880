"""`encode`, `print`, `check` and `inspect`, and what they do when things go wrong."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from irls.cli.main import run
from support.outside import mlir_opt, program

GOOD = "func.func @f(%a: i32) -> i32 {\n  return %a : i32\n}\n"
BAD = "func.func @f() -> i32 {\n\treturn %gone : i32\n}\n"
GENERIC = ("--mlir-print-op-generic", "--mlir-print-debuginfo")
posix_only = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and /dev/full")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good.mlir").write_text(GOOD)
    Path("bad.mlir").write_text(BAD)


@pytest.fixture
def irls(capfdbinary):
    def call(*arguments):
        status = run(list(arguments))
        output, errors = capfdbinary.readouterr()
        return status, output, errors.decode()

    return call


def process(*arguments, prelude="", **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 60} | options
    with tempfile.TemporaryDirectory() as folder:
        # In a file, so that a worker that is not forked runs the prelude too.
        script = Path(folder, "start.py")
        script.write_text(f"{prelude}\nfrom irls.cli.main import main\nif __name__ == '__main__':\n    main()")
        return subprocess.run([sys.executable, script, *arguments], **options)


def when_reading(name, statement):
    """A prelude that runs `statement` when the input `name` is read."""
    return f"""
import os, signal, time, irls.cli.files as files
read = files.map_file
def faulty(path):
    if path == {name!r}:
        {statement}
    return read(path)
files.map_file = faulty
"""


def test_encode_reads_standard_input_and_writes_what_mlir_opt_writes():
    assert process("encode", "-", input=GOOD.encode()).stdout == mlir_opt(GOOD, "--emit-bytecode")


def test_parts_are_encoded_as_mlir_opt_encodes_them(irls):
    text = GOOD + "// -----\n" + GOOD
    Path("parts.mlir").write_text(text)
    expected = mlir_opt(text, "--emit-bytecode", "--split-input-file")
    assert irls("encode", "parts.mlir", "--split-input-file", "--source-name", "<stdin>") == (0, expected, "")


@pytest.mark.parametrize("flags", [(), ("--custom",)])
def test_printed_text_is_the_same_ir_to_mlir_opt(irls, flags):
    _, text, _ = irls("print", "good.mlir", "--locations", "--source-name", "<stdin>", *flags)
    assert mlir_opt(text, *GENERIC) == mlir_opt(GOOD, *GENERIC)


def test_bytecode_is_an_input_whatever_its_suffix(irls):
    data = mlir_opt(GOOD, "--emit-bytecode")
    Path("stored.mlir").write_bytes(data)
    assert irls("encode", "stored.mlir") == (0, data, "")
    assert irls("check", "stored.mlir") == (0, b"", "")
    assert "bytecode has no lines" in irls("inspect", "stored.mlir:1:1")[2]
    assert mlir_opt(irls("print", "stored.mlir", "--locations")[1], *GENERIC) == mlir_opt(GOOD, *GENERIC)


def test_error_shows_its_line_with_a_caret(irls):
    status, output, _ = irls("check", "bad.mlir")
    heading, source, marks = output.decode().splitlines()[:3]
    assert status == 1
    assert heading.startswith("bad.mlir:2:9: error[")
    assert (source, marks) == ("    return %gone : i32", "           ^~~~~")


def test_long_line_is_cut_and_control_characters_are_escaped(irls):
    Path("a.mlir").write_text(" " * 100_000 + '"demo.a"(%x) {s = "\x1b[2J"} : (i32) -> ()')
    output = irls("check", "a.mlir")[1]
    assert len(output) < 1000
    assert b"\x1b" not in output
    assert b"\\1B[2J" in output


def test_check_walks_folders_and_lists_unreadable_files_in_its_json(irls):
    status, output, _ = irls("check", "--format", "json", ".", "absent.mlir")
    found = [(item["path"], item["line"], item["column"], item["end_column"]) for item in json.loads(output)]
    assert (status, found) == (1, [(os.path.join(".", "bad.mlir"), 2, 9, 14), ("absent.mlir", 1, 1, 1)])


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_failing_file_gets_no_output_and_spares_the_others(jobs):
    done = process("encode", "bad.mlir", "good.mlir", "--out-dir", "out/new", "-j", jobs)
    assert (done.returncode, os.listdir("out/new")) == (1, ["good.mlirbc"])
    assert b"bad.mlir:2:9" in done.stderr


def test_failure_leaves_an_earlier_output_whole(irls):
    Path("out").write_text("earlier")
    assert irls("encode", "bad.mlir", "-o", "out")[0] == 1
    assert Path("out").read_text() == "earlier"


def test_output_replaces_its_input_only_if_forced(irls):
    status, _, errors = irls("print", "good.mlir", "--out-dir", ".")
    assert (status, Path("good.mlir").read_text()) == (1, GOOD)
    assert "--force" in errors
    assert irls("print", "good.mlir", "--out-dir", ".", "--force")[0] == 0
    assert '"func.func"' in Path("good.mlir").read_text()


def test_second_input_of_a_name_does_not_replace_the_firsts_output(irls):
    Path("sub").mkdir()
    Path("sub/good.mlir").write_text(GOOD.replace("@f", "@second"))
    status, _, errors = irls("print", "good.mlir", "sub/good.mlir", "--out-dir", "out")
    assert status == 1
    assert "would replace that of good.mlir" in errors
    assert "second" not in Path("out/good.mlir").read_text()


@pytest.mark.parametrize(
    "line",
    ["", "encode", "encode a b", "print a b -o c", "encode a --bytecode-version 7", "inspect a:0:1", "bogus"],
)
def test_wrong_usage_is_status_2(irls, line):
    status, output, errors = irls(*line.split())
    assert (status, output) == (2, b"")
    assert errors


def test_settings_file_applies_below_it_and_a_flag_overrides_it(irls):
    Path("irls.toml").write_text("bytecode-version = 2\nbytecode_verison = 1\n")
    Path("sub").mkdir()
    Path("sub/a.mlir").write_text('"demo.a"() : () -> ()')
    status, output, errors = irls("encode", "sub/a.mlir")
    assert (status, output[4] >> 1) == (0, 2)
    assert "irls.toml: unknown key `bytecode_verison`" in errors
    assert irls("encode", "sub/a.mlir", "--bytecode-version", "4")[1][4] >> 1 == 4


def test_inspect_gives_the_hover_and_its_facts(irls):
    assert b"bytecode value #0 in @f" in irls("inspect", "good.mlir:2:10")[1]
    facts = json.loads(irls("inspect", "good.mlir:2:10", "--json")[1])
    subprocess.run([program("mlir-opt-22"), "good.mlir", "--emit-bytecode", "-o", "expected"], check=True)
    assert (facts["file_size"], facts["op"]["name"]) == (os.path.getsize("expected"), "func.return")


def test_encoding_imports_nothing_heavy():
    # Not `-X importtime`, which misses what one compiled module imports from another.
    script = "import sys, irls.cli.main as m; m.run(['encode', 'good.mlir', '-o', 'out']); print(*sys.modules)"
    imported = set(subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split())
    assert os.path.exists("out")
    assert "irls.cli.convert" in imported
    libraries = "pygls lsprotocol attrs numpy rich parsimonious flatbuffers lit filecheck"
    standard = "asyncio multiprocessing subprocess logging importlib.metadata tomllib shutil tempfile decimal"
    # From 3.14 on, argparse itself imports it.
    standard += " dataclasses" if sys.version_info < (3, 14) else ""
    ours = "lsp ide importer bytecode.read bytecode.report printer.custom passes.noise toolchain.tool workspace.judge"
    ours += " parse.reparse"
    assert not imported & {*libraries.split(), *standard.split(), *[f"irls.{name}" for name in ours.split()]}


def test_internal_error_is_one_line_and_spares_the_others():
    done = process("encode", "bad.mlir", "good.mlir", "--out-dir", "out", prelude=when_reading("bad.mlir", "1 / 0"))
    (line,) = done.stderr.splitlines()
    assert line.startswith(b"bad.mlir: error[internal]")
    assert (done.returncode, os.listdir("out")) == (1, ["good.mlirbc"])


@posix_only
def test_dead_worker_is_blamed_on_its_file():
    prelude = when_reading("bad.mlir", "os.kill(os.getpid(), signal.SIGKILL)")
    done = process("encode", "bad.mlir", "good.mlir", "--out-dir", "out", "-j", "2", prelude=prelude)
    assert done.stderr.splitlines()[-1].startswith(b"bad.mlir: error[internal]: the process died")
    assert (done.returncode, os.listdir("out")) == (1, ["good.mlirbc"])


@posix_only
def test_ctrl_c_is_one_line_and_stops_the_workers():
    prelude = when_reading("bad.mlir", f"os.killpg(0, {signal.SIGINT}); time.sleep(600)")
    # A shell's background job inherits an ignored SIGINT, which a terminal's foreground job does not.
    prelude += "\nsignal.signal(signal.SIGINT, signal.default_int_handler)"
    arguments = "encode", "bad.mlir", "good.mlir", "--out-dir", "out", "-j", "2"
    done = process(*arguments, prelude=prelude, start_new_session=True)
    assert (done.returncode, done.stderr, os.listdir("out")) == (130, b"irls: error: interrupted\n", [])


@posix_only
def test_full_disk_is_one_line(irls):
    line = "irls: error: cannot write /dev/full: no space left on device\n"
    assert irls("encode", "good.mlir", "-o", "/dev/full") == (1, b"", line)


@posix_only
def test_write_that_fails_midway_leaves_the_earlier_output_and_no_litter():
    Path("out").write_text("earlier")
    prelude = "import sys, resource; sys.dont_write_bytecode = True; resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9))"
    done = process("encode", "good.mlir", "-o", "out", prelude=prelude)
    assert (done.returncode, done.stderr) == (1, b"irls: error: cannot write out: file too large\n")
    assert (Path("out").read_text(), sorted(os.listdir())) == ("earlier", ["bad.mlir", "good.mlir", "out"])


def test_closed_pipe_is_one_line():
    reader, writer = os.pipe()
    os.close(reader)
    done = process("print", "good.mlir", stdout=writer)
    os.close(writer)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)


@posix_only
def test_closed_standard_output_is_one_line_and_only_if_it_is_needed():
    done = process("print", "good.mlir", preexec_fn=lambda: os.close(1))
    assert (done.returncode, done.stderr) == (1, b"irls: error: cannot write standard output: bad file descriptor\n")
    assert process("print", "good.mlir", "-o", "out", preexec_fn=lambda: os.close(1)).returncode == 0


def test_invalid_bytecode_is_printed_with_a_warning_but_not_encoded(irls):
    text = GOOD.replace("-> i32", "-> i64")
    flags = ("--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=0", "--emit-bytecode")
    Path("invalid.mlirbc").write_bytes(mlir_opt(text, *flags))
    status, output, errors = irls("print", "invalid.mlirbc")
    assert (status, b"func.return" in output, "warning[yield-mismatch]" in errors) == (0, True, True)
    status, output, errors = irls("encode", "invalid.mlirbc")
    assert (status, output, "error[yield-mismatch]" in errors) == (1, b"", True)


def test_an_op_that_only_its_producer_has_is_no_error(irls):
    text = "func.func @f(%x: f32) {\n  %v = vector.splat %x : vector<4xf32>\n  return\n}"
    Path("old.mlirbc").write_bytes(mlir_opt(text, "--emit-bytecode", release=19))
    status, output, _ = irls("check", "old.mlirbc")
    assert status == 0
    assert b"warning[unknown-op]: `vector.splat` in `@f`: `MLIR19" in output
