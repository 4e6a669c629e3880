"""`size --by source`, what large entries say, and constants that move between two files."""

import json
import random
import re
from pathlib import Path

import pytest

from irls.bytecode.report.views import VIEWS
from irls.cli.main import run
from support.outside import mlir_opt, program

SIZE = 4000


def weights(seed):
    return f'dense<"0x{random.Random(seed).randbytes(SIZE).hex()}"> : tensor<1000xi32>'


def function(name, value, line):
    return f"""
func.func @{name}() -> tensor<1000xi32> {{
  %w = arith.constant {value} loc("export.py":1:1)
  %x = scf.execute_region -> tensor<1000xi32> {{
    %y = arith.addi %w, %w : tensor<1000xi32> loc("add"(callsite("model.py":{line}:5 at "export.py":1:1)))
    scf.yield %y : tensor<1000xi32> loc(unknown)
  }} loc(unknown)
  %z = arith.muli %x, %w : tensor<1000xi32> loc(fused["name", callsite(unknown at "later.py":7:1), "other.py":8:1])
  return %z : tensor<1000xi32> loc(unknown)
}} loc(unknown)"""


def resource(key, seed=0):
    data = f'"0x04000000{random.Random(seed).randbytes(SIZE).hex()}"'
    table = f"{{-# dialect_resources: {{ builtin: {{ {key}: {data} }} }} #-}}"
    return function("f", f"dense_resource<{key}> : tensor<1000xi32>", 3) + table


@pytest.fixture(params=["text", "bytecode"])
def size(request, capfdbinary, tmp_path, monkeypatch):
    """Runs `irls size` on a text or on mlir-opt's bytecode for it. With `other`, it compares the two."""
    monkeypatch.chdir(tmp_path)

    def call(text, *flags, other=None):
        for name, source in (("new", text), ("old", other)):
            if source is not None:
                Path(name).write_bytes(
                    source.encode() if request.param == "text" else mlir_opt(source, "--emit-bytecode")
                )
        assert run(["size", "new", *flags, *([] if other is None else ["--diff", "old"])]) == 0
        output = capfdbinary.readouterr()[0].decode()
        return json.loads(output) if "--json" in flags else output

    return call


def by(size, view, text, *flags, other=None):
    result = size(text, "--json", "--by", view, *flags, other=other)
    assert sum(row["bytes"] for row in result["rows"]) == result["total"]
    assert other is None or sum(row["other_bytes"] for row in result["rows"]) == result["other_total"]
    return result["rows"]


def moves(rows):
    return sorted((row["moved_from"], row["moved_to"]) for row in rows if "moved_to" in row)


def test_lines_come_from_the_innermost_frame(size):
    found = {row["name"]: row["bytes"] for row in by(size, "source", function("f", weights(0), 3))}
    assert {name for name in found if name[0] != "("} == {"model.py:3", "later.py:7"}
    assert SIZE < found["model.py:3"] < SIZE + 100
    assert found["(no source line)"] < 200


def test_equal_constants_count_with_the_first_user_of_all(size):
    first, *rest = by(size, "source", function("f", weights(0), 3) + function("g", weights(0), 4))
    assert (first["name"], first["bytes"] > SIZE) == ("model.py:3", True)
    assert rest[0]["bytes"] < SIZE / 10


def test_an_unused_constant_keeps_its_own_line(size):
    assert by(size, "source", f'%w = arith.constant {weights(0)} loc("a.py":2:1)')[0]["name"] == "a.py:2"


def test_a_resource_says_its_type_and_its_use(size):
    assert re.search(
        r"resource blob +\(tensor<1000xi32>, .* by arith.constant for arith.addi in @f at model.py:3\)",
        size(resource("blob")),
    )
    assert by(size, "source", resource("blob"))[0]["name"] == "model.py:3"


@pytest.mark.parametrize(
    ("view", "expected"),
    [("symbol", [("@f", "@h")]), ("source", [("model.py:3", "model.py:9")])]
    + [(view, []) for view in VIEWS if view not in ("symbol", "source")],
)
def test_every_view_compares_and_a_move_is_no_change(size, view, expected):
    old = function("f", weights(0), 3) + function("g", weights(1), 4)
    new = function("g", weights(1), 4) + function("h", weights(0), 9)
    rows = by(size, view, new, other=old)
    assert moves(rows) == expected
    assert max(abs(row["change"]) for row in rows) < 200


def test_constants_that_swap_places_are_both_paired(size):
    old = function("f", weights(0), 3) + function("g", weights(1), 4)
    new = function("f", weights(1), 3) + function("g", weights(0), 4)
    assert moves(by(size, "symbol", new, other=old)) == [("@f", "@g"), ("@g", "@f")]


def test_a_constant_whose_last_byte_differs_has_not_only_moved(size):
    changed = re.sub(r'(..)">', lambda last: f'{int(last[1], 16) ^ 1:02x}">', weights(0))
    rows = by(size, "symbol", function("g", changed, 3), other=function("f", weights(0), 3))
    assert moves(rows) == []
    assert sorted(row["name"] for row in rows if abs(row["change"]) > SIZE) == ["@f", "@g"]


def test_a_renamed_resource_only_moved(size):
    assert "only moved: resource before -> resource after" in size(resource("after"), other=resource("before"))


def test_the_treemap_by_source_has_a_tile_for_each_line(size):
    total = size(function("f", weights(0), 3), "--json", "--by", "source", "--html", "page")["total"]
    tiles = json.loads(re.search(r'type="application/json">(.*?)</script>', Path("page").read_text())[1])["tiles"]
    assert tiles[0]["name"] == "model.py:3"
    assert sum(tile["value"] for tile in tiles) == total
    assert sum(child["value"] for child in tiles[0]["children"]) == tiles[0]["value"] > SIZE


@pytest.mark.parametrize("view", VIEWS)
def test_with_a_tool_the_views_add_up_and_only_ops_have_a_line(capfdbinary, tmp_path, view):
    for name, line in (("new", 9), ("old", 3)):
        (tmp_path / name).write_text(function("f", weights(0), line))

    def size(text, *flags, other):
        arguments = [str(tmp_path / "new"), "--diff", str(tmp_path / "old"), "--tool", program("iree-opt")]
        assert run(["size", *arguments, *flags]) == 0
        return json.loads(capfdbinary.readouterr()[0])

    found = {row["name"]: row["bytes"] for row in by(size, view, "", other="")}
    if view == "source":
        assert 0 < found["model.py:9"] < 30
        assert found["(attributes)"] > SIZE
