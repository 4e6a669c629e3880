"""`size` and `dump`."""

import json
import os
import random
import re
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest

from irls.base.job import finish
from irls.bytecode.report.listing import Listing
from irls.bytecode.report.treemap import tiles
from irls.bytecode.report.views import VIEWS, Report
from irls.cli.main import run
from irls.specs.registry import load_registry
from support import recorded_bytecode as recorded
from support.outside import mlir_opt, program, shared

TWO_FUNCTIONS = f"""
func.func @heavy() {{
  %w = arith.constant dense<"0x{random.Random(0).randbytes(20_000).hex()}"> : tensor<5000xi32>
  return
}}
module @inner {{
  func.func @light() {{
    return
  }}
}}
"""
HOSTILE = '</script><img src=x onerror="document.title=1"><!--'


@pytest.fixture
def irls(capfdbinary, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("two.mlir").write_text(TWO_FUNCTIONS)

    def call(*arguments, status=0):
        assert run([str(argument) for argument in arguments]) == status
        output, errors = capfdbinary.readouterr()
        return (errors if status else output).decode()

    return call


def rows(irls, *arguments):
    result = json.loads(irls("size", "--json", *arguments))
    return result["total"], [(row["name"], row["bytes"]) for row in result["rows"]]


def advice(irls, text):
    Path("a.mlir").write_text(text)
    irls("encode", "a.mlir", "-o", "a.mlirbc")
    found = [json.loads(irls("size", "--json", name))["advice"] for name in ("a.mlir", "a.mlirbc")]
    assert found[0] == found[1]
    return {item["code"]: item for item in found[0]}


@pytest.mark.parametrize("name", recorded.NAMES)
def test_views_add_up_and_agree_for_text_and_bytecode(irls, name):
    for view in VIEWS:
        total, stored = rows(irls, recorded.path(name), "--by", view)
        assert total == sum(size for _, size in stored) == len(recorded.bytecode(name))
        _, written = rows(irls, recorded.SAMPLES / f"{name}.mlir", "--by", view, "--source-name", "<stdin>")
        assert sorted(size for _, size in written) == sorted(size for _, size in stored)


def test_views_add_up_for_files_of_other_producers(irls):
    for path in sorted(shared("corpus/bytecode").iterdir())[::4]:
        for view in VIEWS:
            total, found = rows(irls, path, "--by", view)
            assert total == sum(size for _, size in found) == path.stat().st_size


@pytest.mark.parametrize("as_bytecode", [False, True])
def test_weights_count_towards_the_only_symbol_that_uses_them(irls, as_bytecode):
    if as_bytecode:
        irls("encode", "two.mlir", "-o", "two.mlir", "--force")
    symbols = dict(rows(irls, "two.mlir", "--by", "symbol")[1])
    assert 20_000 < symbols["@heavy"] < 20_100
    assert {"@inner", "@inner::@light"} <= symbols.keys()
    # A code, a type and a length of three bytes come before the payload.
    assert rows(irls, "two.mlir", "--by", "entry", "--top", "1")[1] == [("dense<...> : tensor<5000xi32>", 20_005)]
    # Each has a name, a mask and a location.
    assert dict(rows(irls, "two.mlir", "--by", "op")[1])["func.return"] == 6


def test_summary_fits_a_screen(irls):
    lines = irls("size", "two.mlir").splitlines()
    assert "version 6, producer MLIR22.1.8" in lines[0]
    assert len(lines) <= 35
    assert any(line.split()[-1:] == ["IR"] for line in lines) and any("@heavy" in line for line in lines)


def test_saving_from_stripping_locations_is_what_mlir_opt_saves(irls):
    text = recorded.text("structure")
    saving = advice(irls, text)["strip-locations"]["bytes"]
    assert saving == Path("a.mlirbc").stat().st_size - len(mlir_opt(text, "--emit-bytecode", "--strip-debuginfo"))


def test_equal_blobs_and_padding_are_found(irls):
    payload = "ab" * 300
    found = advice(
        irls,
        '"t.a"() {a = dense_resource<one> : tensor<301xi8>, b = dense_resource<two> : tensor<301xi8>,'
        " c = dense_resource<other> : tensor<301xi8>} : () -> ()\n"
        f'{{-# dialect_resources: {{builtin: {{one: "0x00010000{payload}01", two: "0x00010000{payload}01",'
        f' other: "0x00010000{payload}02"}}}} #-}}',
    )
    assert found["equal-blobs"]["bytes"] == 301
    assert "resource one, resource two hold" in found["equal-blobs"]["message"]
    assert found["padding"]["bytes"] == Path("a.mlirbc").read_bytes().count(b"\xcb")


def test_attribute_that_doubles_as_text_is_named(irls):
    doubling = [f'#n{n + 1} = #dlti.dl_entry<"k{n}", [#n{n}, #n{n}]>' for n in range(10)]
    found = advice(irls, "\n".join(['#n0 = "leaf"', *doubling, "module attributes {t.top = #n10} {}"]))
    assert found["text-fallback"]["message"].startswith('`#dlti.dl_entry<"k9"')
    assert found["text-fallback"]["bytes"] > 0.9 * Path("a.mlirbc").stat().st_size


def test_diff_explains_all_of_the_growth(irls):
    Path("old.mlir").write_text(TWO_FUNCTIONS[TWO_FUNCTIONS.index("module") :])
    result = json.loads(irls("size", "two.mlir", "--diff", "old.mlir", "--by", "symbol", "--json"))
    assert (result["rows"][0]["name"], result["rows"][0]["other_bytes"]) == ("@heavy", 0)
    assert sum(row["change"] for row in result["rows"]) == result["total"] - result["other_total"]
    assert re.search(
        r"\+20,005 B  dense<\.\.\.> : tensor<5000xi32>  \(new\)", irls("size", "two.mlir", "--diff", "old.mlir")
    )


def test_budget_fails_only_when_it_is_passed(irls):
    path = recorded.path("types")
    size = path.stat().st_size
    irls("size", path, "--budget", size)
    irls("size", path, "--budget", "1KiB")
    assert "1 B over the budget" in irls("size", path, "--budget", size - 1, status=1)
    irls("size", path, "--budget", "lots", status=2)


def test_bad_input_gets_a_message_and_no_page(irls):
    Path("bad.mlir").write_text('"a.b"(%gone) : (i1) -> ()')
    assert "bad.mlir:1:7: error" in irls("size", "bad.mlir", "--html", "out.html", status=1)
    Path("cut.mlirbc").write_bytes(recorded.bytecode("types")[:100])
    assert "cut.mlirbc: damaged bytecode in section" in irls("size", "cut.mlirbc", "--html", "out.html", status=1)
    assert not Path("out.html").exists()
    assert "would replace the input" in irls("size", "two.mlir", "--html", "two.mlir", status=1)


def test_names_cannot_drive_the_terminal(irls):
    Path("a.mlir").write_text('"t.\\1B[2J"() {sym_name = "\\1B[2J\\FF"} : () -> ()')
    for arguments in (["size"], ["size", "--by", "op"], ["dump"]):
        output = irls(*arguments, "a.mlir")
        assert "\\1B[2J" in output and "\x1b" not in output


@pytest.mark.parametrize("name", ["structure", "resources"])
def test_tiles_add_up(name):
    found = tiles(Report(recorded.skim(recorded.bytecode(name))))
    leaves = [leaf for tile in found for leaf in tile.children or [tile]]
    assert sum(leaf.row.size for leaf in leaves) == len(recorded.bytecode(name))


class Drawn(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        if self.tags[-1:] in (["text"], ["title"]):
            self.texts.append(data)


def draw(page):
    command = [program("chromium"), "--headless", "--disable-gpu", "--disable-background-networking"]
    command += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={page.parent / 'profile'}"]
    command += ["--no-sandbox"] * (os.geteuid() == 0)
    command += ["--window-size=1200,800", "--virtual-time-budget=3000", "--dump-dom", page.as_uri()]
    return Drawn(subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout)


def test_click_on_a_tile_tells_the_editor_its_place(irls, tmp_path):
    irls("size", "two.mlir", "--html", "page.html")
    page = tmp_path / "page.html"
    # An editor adds its own script, which the page's policy would block here.
    editor = "<script>acquireVsCodeApi = () => ({postMessage: (it) => (document.title = JSON.stringify(it))})</script>"
    text = re.sub("<meta http-equiv[^>]*>", editor, page.read_text(encoding="utf-8"))
    click = """<script>for (const kind of ["mousedown", "mouseup", "click"])
      document.querySelector("svg").dispatchEvent(new MouseEvent(kind, {bubbles: true, clientX: 400, clientY: 300}))
    </script>"""
    page.write_text(text + click, encoding="utf-8")
    assert json.loads(draw(page).texts[0]) == {"command": "reveal", "line": 3, "column": 8}


def test_page_draws_offline_and_keeps_names_as_text(irls, tmp_path):
    escaped = HOSTILE.replace('"', '\\"')
    Path("<b>.mlir").write_text(TWO_FUNCTIONS.replace("@heavy", f'@"{escaped}"'))
    irls("size", "<b>.mlir", "--html", "page.html")
    assert "<img" not in Path("page.html").read_text(encoding="utf-8")
    drawn = draw(tmp_path / "page.html")
    assert "svg" in drawn.tags and not {"img", "b"} & set(drawn.tags)
    assert drawn.texts[0] == "<b>.mlir"
    assert any("</script><img src=x" in text for text in drawn.texts)
    assert any("dense<...> : tensor<5000xi32>" in text for text in drawn.texts)


@pytest.mark.parametrize("name", recorded.NAMES)
def test_dump_explains_every_byte_once(irls, name):
    data = recorded.bytecode(name)
    output = irls("dump", recorded.path(name))
    lines = [line for line in output.splitlines() if line[:2] not in ("==", "--")]
    starts = [int(line[:8], 16) for line in lines]
    for line, start, end in zip(lines, starts, [*starts[1:], len(data)], strict=True):
        assert line[10:36].strip() == (
            data[start:end].hex(" ") if end - start <= 9 else data[start:][:8].hex(" ") + " .."
        )
    assert starts[0] == 0 and "opaque" not in re.sub(r"!t\.opaque", "", output)


def test_lines_of_one_op_are_those_of_the_whole_dump(irls):
    data = recorded.bytecode("structure")
    whole = irls("dump", recorded.path("structure"))
    for index, shape in enumerate(recorded.skim(data).shapes):
        lines = finish(Listing(data).op_lines(load_registry(), index))
        assert "\n".join(lines) in whole
        assert [line[38:].split()[1] for line in lines if "(name #" in line] == [shape.name]


def test_dump_of_a_damaged_file_shows_what_could_be_read(irls, capfdbinary):
    Path("cut.mlirbc").write_bytes(recorded.bytecode("types")[:100])
    assert run(["dump", "cut.mlirbc"]) == 1
    output, errors = capfdbinary.readouterr()
    assert b"format version: 6" in output and b"not read" in output
    assert b"damaged bytecode" in errors
