"""What JAX writes, on the command line and in the Python API. `samples/record.py` made the files."""

import base64
import json
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import irls as api
from irls.bytecode.report.views import VIEWS
from irls.cli.main import run
from support.outside import jax_python, program

SAMPLES = Path(__file__).with_name("samples")
FILES = sorted(path.name for path in SAMPLES.iterdir() if path.suffix in (".mlir", ".mlirbc", ".jaxexport"))
EXPORT, MODULE, VJP = [(SAMPLES / f"model.{end}").read_bytes() for end in ("jaxexport", "mlirbc", "vjp.mlirbc")]
KERNEL = base64.b64decode(re.search(r"body\\22: \\22([^\\]+)", (SAMPLES / "kernel.mlir").read_text())[1])
TABLE_BYTES, BIAS_BYTES = 64 * 16 * 4, 16 * 8 * 4


def line(comment):
    lines = (SAMPLES / "record.py").read_text().splitlines()
    return f"record.py:{[text.endswith(f'# {comment}') for text in lines].index(True) + 1}"


@pytest.fixture
def irls(capfdbinary, tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def call(*arguments, status=0):
        assert run([str(argument) for argument in arguments]) == status
        output, errors = capfdbinary.readouterr()
        return (output + errors).decode()

    return call


def rows(irls, *arguments):
    return json.loads(irls("size", "--json", *arguments))["rows"]


def sizes(irls, *arguments):
    return {row["name"]: row["bytes"] for row in rows(irls, *arguments)}


def test_the_samples_are_what_jax_writes(tmp_path):
    subprocess.run([jax_python(), SAMPLES / "record.py", tmp_path], check=True, capture_output=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == FILES
    assert [name for name in FILES if (tmp_path / name).read_bytes() != (SAMPLES / name).read_bytes()] == []


@pytest.mark.parametrize("name", FILES)
def test_every_file_opens_whole(irls, name):
    assert irls("check", name) == ""
    assert "main" in irls("print", name)
    assert "not known" not in irls("size", name)


def test_an_export_is_known_by_its_content(irls):
    Path("saved.bin").write_bytes(EXPORT)
    assert irls("print", "--locations", "saved.bin") == irls("print", "--locations", "model.mlirbc")
    irls("encode", "saved.bin", "--producer", MODULE[5 : MODULE.index(0)].decode(), "-o", "again")
    assert Path("again").read_bytes() == MODULE
    assert "this is bytecode" in irls("format", "saved.bin", status=1)


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_has_the_wrapper_and_adds_up(irls, view):
    found = rows(irls, "model.jaxexport", "--by", view)
    outer = {row["name"].strip("()"): row["bytes"] for row in found if "JAX" in row["name"]}
    assert outer == {
        "JAX export wrapper": len(EXPORT) - len(MODULE) - len(VJP),
        "JAX export's VJP of order 1": len(VJP),
    }
    assert [row for row in found if "JAX" not in row["name"]] == rows(irls, "model.mlirbc", "--by", view)
    assert sum(row["bytes"] for row in found) == len(EXPORT)


def test_a_dump_counts_from_the_start_of_the_export(irls):
    assert re.search(rf"^{EXPORT.index(MODULE):08x}  4d 4c ef 52 +magic", irls("dump", "model.jaxexport"), re.M)


@pytest.mark.parametrize("command", ["check", "print", "size", "dump", "extract"])
@pytest.mark.parametrize("length", [200, len(EXPORT) // 2, len(EXPORT) - 1])
def test_a_cut_export_is_refused(irls, command, length):
    Path("cut").write_bytes(EXPORT[:length])
    assert "JAX export is cut short or damaged" in irls(command, "cut", status=1)


def test_no_cut_or_changed_byte_of_a_wrapper_raises_anything_else():
    data = (SAMPLES / "kernel.jaxexport").read_bytes()
    for length in range(0, len(data), 7):
        with pytest.raises(api.InputError):
            api.Layout.read(data[:length])
    refused = 0
    for at in range(data.index(b"ML\xefR")):
        changed = data[:at] + bytes([data[at] ^ 0x80]) + data[at + 1 :]
        try:
            assert sum(size for _, size in api.Layout.read(changed).rows()) == len(data)
        except api.InputError:
            refused += 1
    assert refused > 40


def test_check_reads_the_vjp_too(irls):
    Path("bad").write_bytes(EXPORT[: EXPORT.index(VJP) + 24] + b"\xff" * 8 + EXPORT[EXPORT.index(VJP) + 32 :])
    assert "in the VJP of order 1: damaged bytecode" in irls("check", "bad", status=1)


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0",
        b"PK\3\4\24\0\0\0",
        b"\x1c\0\0\0TFL3" + bytes(60),
        random.Random(0).randbytes(900),
    ],
    ids=["png", "zip", "another FlatBuffer", "noise"],
)
@pytest.mark.parametrize("command", ["check", "size", "print", "format"])
def test_any_other_binary_file_is_called_binary(irls, command, data):
    Path("other").write_bytes(data)
    assert "this is a binary file" in irls(command, "other", status=1)


def test_control_characters_in_strings_and_comments_are_text(irls):
    Path("a.mlir").write_bytes(b'// \1\2\3\4\5\nmodule attributes {a.b = "\1\2\3\4\5"} {}\n')
    assert irls("check", "a.mlir") == ""


def test_other_files_do_without_flatbuffers():
    code = "import sys; from irls.cli.main import run; run(sys.argv[1:]); sys.exit('flatbuffers' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, "size", SAMPLES / "model.mlirbc"], capture_output=True, check=True)


def test_a_tool_is_given_the_module_alone(irls):
    assert "vhlo.func_v1" in irls("print", "model.jaxexport", "--tool", program("iree-opt"))
    assert "stable_mosaic.arith.mulf" in irls("extract", "kernel.jaxexport", 2, "--tool", program("iree-opt"))


@pytest.mark.parametrize("name", ["model.mlir", "model.mlirbc", "model.jaxexport"])
def test_constants_count_with_the_line_that_uses_them(irls, name):
    found = sizes(irls, name, "--by", "source")
    assert TABLE_BYTES < found[line("the table")] < TABLE_BYTES + 500
    assert BIAS_BYTES < found[line("the bias")] < BIAS_BYTES + 800


@pytest.mark.parametrize(
    ("name", "op", "user"),
    [
        ("model.mlir", "stablehlo.constant", "stablehlo.gather"),
        ("model.jaxexport", "vhlo.constant_v1", "vhlo.gather_v2"),
    ],
)
def test_a_large_entry_says_what_it_is(irls, name, op, user):
    (row,) = [row for row in rows(irls, name, "--by", "entry") if "64x16" in row["name"] and row["bytes"] > TABLE_BYTES]
    facts = {"type": "tensor<64x16xf32>", "op": op, "user": user, "symbol": "@main", "source": line("the table")}
    assert {key: row[key] for key in facts} == facts
    said = rf"dense<\.\.\.> : tensor<64x16xf32> .* by {op} for {user} in @main at {line('the table')}\)"
    assert re.search(said, irls("size", name))


def test_a_constant_that_only_moved_is_paired(irls):
    found = rows(irls, "moved.jaxexport", "--diff", "model.jaxexport", "--by", "source")
    moves = [(row["moved_from"], row["moved_to"], row["change"]) for row in found if "moved_to" in row]
    assert moves == [(line("the table"), line("the table, moved"), 0)]
    changes = {row["name"]: row["change"] for row in found}
    assert -500 < changes[line("the table")] < 0 < changes[line("the table, moved")] < 500
    assert changes[line("the bias")] < -BIAS_BYTES < BIAS_BYTES < changes[line("another bias")]


def test_a_kernel_is_named_in_its_row_and_its_hovers(irls):
    summary = f"{len(KERNEL):,} B of MLIR bytecode, stored as base64"
    for name in ("kernel.mlir", "kernel.jaxexport"):
        assert re.search(rf"Pallas kernel .*{summary}.* in @main at {line('the kernel')}", irls("size", name))
    lines = Path("kernel.mlir").read_text().splitlines()
    (number,) = [number for number, text in enumerate(lines) if "backend_config" in text]
    for needle in ("custom_call @", "backend_config", "TUzvU"):
        place = f"kernel.mlir:{number + 1}:{lines[number].index(needle) + 1}"
        assert f"Pallas kernel: {summary}" in irls("inspect", place)


def test_extract_lists_prints_and_writes(irls):
    assert irls("extract", "model.jaxexport") == (
        f"1  {len(MODULE):,} B  the exported module\n2  {len(VJP):,} B  VJP of order 1\n"
    )
    for arguments, expected in [
        (("model.jaxexport", 1), MODULE),
        (("model.jaxexport", 2), VJP),
        (("kernel.jaxexport", 2), KERNEL),
        (("kernel.mlir", 1), KERNEL),
    ]:
        irls("extract", *arguments, "-o", "inner")
        assert Path("inner").read_bytes() == expected
    assert '"stable_mosaic.arith.mulf"' in irls("extract", "kernel.mlir", 1)
    assert "has no number 2" in irls("extract", "kernel.mlir", 2, status=1)
    assert "would replace the input" in irls("extract", "kernel.mlir", 1, "-o", "kernel.mlir", status=1)
    assert "no Pallas kernel" in irls("extract", "model.mlir")


def test_a_kernel_may_be_stored_without_base64(irls):
    spelled = "".join(f"\\{byte:02X}" for byte in KERNEL)
    Path("gpu.mlir").write_text(f'stablehlo.custom_call @k() {{mhlo.backend_config = {{ir = "{spelled}"}}}} : () -> ()')
    irls("extract", "gpu.mlir", 1, "-o", "inner")
    assert Path("inner").read_bytes() == KERNEL
    assert f"Pallas kernel: {len(KERNEL):,} B of MLIR bytecode." in irls("inspect", "gpu.mlir:1:1")


def test_vhlo_functions_are_functions_to_scripts():
    main, relu = api.Module.read(SAMPLES / "model.jaxexport").functions()
    assert (main.name, relu.name, main.is_external) == ("main", "relu", False)
    assert [str(type_) for type_ in main.argument_types + main.result_types] == [
        "!vhlo.tensor_v1<4x!vhlo.i32_v1>",
        "!vhlo.tensor_v1<!vhlo.f32_v1>",
        "!vhlo.tensor_v1<4x8x!vhlo.f32_v1>",
    ]


def test_a_tool_prints_a_kernel_whose_dialect_only_it_knows(irls):
    command = [program("iree-opt"), "--emit-bytecode"]
    inner = subprocess.run(command, input=b"util.global private @g : i32", capture_output=True, check=True).stdout
    spelled = "".join(f"\\{byte:02X}" for byte in inner)
    Path("outer.mlir").write_text(f'"a.call"() {{ir = "{spelled}"}} : () -> ()')
    irls("encode", "outer.mlir", "-o", "outer")
    assert "`-o` writes it" in irls("extract", "outer", 1, status=1)
    assert '"util.global"' in irls("extract", "outer", 1, "--tool", program("iree-opt"))
