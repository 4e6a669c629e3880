"""Imports point down the layers, and each outside library stays behind its one door."""

import ast
import collections
import graphlib
import re
import subprocess
import sys

import pytest

from irls.specs.registry import load_registry
from support.outside import ROOT

PACKAGE = ROOT / "server" / "irls"
LAYERS = [
    "base",
    "ir",
    "syntax",
    "specs",
    "printer",
    "parse",
    "analysis",
    "bytecode",
    "dialects",
    "importer",
    "toolchain",
    "lit",
    "passes",
    "workspace",
    "ide",
    "lsp",
    "cli",
]
NEVER_PARSE = {"analysis", "bytecode", "dialects"}
DOORS = {"lit": "lit/", "pygls": "lsp/", "lsprotocol": "lsp/", "asyncio": "lsp/", "parsimonious": "syntax/peg.py"}
MODULES = sorted(path.relative_to(PACKAGE).as_posix() for layer in LAYERS for path in (PACKAGE / layer).rglob("*.py"))


def imports(module):
    for node in ast.walk(ast.parse((PACKAGE / module).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_every_package_is_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    allowed = set(LAYERS[: LAYERS.index(layer) + 1]) - ({"parse"} if layer in NEVER_PARSE else set())
    wrong = [
        (module, ".".join(name))
        for module in MODULES
        if module.startswith(f"{layer}/")
        for name in imports(module)
        if name[0] == "irls" and name[1] in LAYERS and name[1] not in allowed
    ]
    assert wrong == []


def test_no_imports_go_in_a_circle():
    """Those inside functions and under `TYPE_CHECKING` count too."""
    known = set(MODULES)
    graph = {
        module: {f"{'/'.join(name[1:end])}.py" for name in imports(module) if name[0] == "irls" for end in (-1, None)}
        & known
        for module in MODULES
    }
    assert "specs/spec.py" in graph["specs/registry.py"]
    graphlib.TopologicalSorter(graph).prepare()


def type_names(path):
    """The classes and type aliases that other modules may use."""
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation) == "TypeAlias":
            yield node.target.id


def test_one_noun_names_one_class():
    homes = collections.defaultdict(set)
    for path in PACKAGE.rglob("*.py"):
        for name in type_names(path):
            homes[name].add(path.relative_to(PACKAGE).as_posix())
    # `irls.Type` and `irls.Attribute` are the public faces of the classes that they are named after.
    same_meaning = {name: {"_api_terms.py", "ir/terms/term.py"} for name in ("Type", "Attribute")}
    same_meaning |= {name: {"_api_views.py", "ir/core.py"} for name in ("Block", "Region", "Value")}
    assert {name: paths for name, paths in homes.items() if len(paths) > 1 and name[0] != "_"} == same_meaning


def code_of(module):
    """The nodes of a module, without its docstrings."""
    nodes = list(ast.walk(ast.parse((PACKAGE / module).read_text(encoding="utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    return [node for node in nodes if node not in docstrings]


def strings_in(nodes):
    return [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]


def test_the_core_names_no_op_outside_builtin():
    registry = load_registry()
    dialects = set(registry.dialect_names()) - {"builtin"}
    ops = {name for dialect in dialects for name in registry.op_names(dialect)}
    naming = set()
    for module in [module for module in MODULES if not module.startswith(("dialects/", "importer/"))]:
        nodes = code_of(module)
        for text in strings_in(nodes):
            naming |= {(module, word) for word in re.findall(r"\w+(?:\.\w+)+", text) if word in ops}
        for node in nodes:
            if isinstance(node, ast.Compare) and "dialect" in ast.unparse(node.left):
                naming |= {(module, text) for text in strings_in(ast.walk(node)) if text in dialects}
    # These decide nothing: examples in a message and in `--help`, and the sample file that warms the server up.
    examples = {("parse/ops.py", "arith.addi"), ("cli/commands/dialect.py", "arith.addi")}
    assert {(module, name) for module, name in naming if module != "lsp/main.py"} == examples


def test_libraries_stay_behind_their_doors():
    wrong = [(m, name[0]) for m in MODULES for name in imports(m) if not m.startswith(DOORS.get(name[0], ""))]
    assert wrong == []


def test_checking_a_file_loads_no_heavy_library(tmp_path):
    (tmp_path / "a.mlir").write_text("func.func @f(%a: i32) -> i32 {\n  return %a : i32\n}\n")
    command = [sys.executable, "-X", "importtime", "-m", "irls", "check", "a.mlir"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "irls.cli.main" in loaded
    assert loaded.isdisjoint({"numpy", "rich", "pygls", "lsprotocol", "asyncio"})
