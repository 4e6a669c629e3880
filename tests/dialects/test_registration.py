"""A dialect's folder is all that there is to it."""

import importlib
import pkgutil
import re
import shutil
import subprocess
import sys

import irls.dialects
from irls.analysis.verifier.rules import FORM_CHECK, OP_CHECK
from irls.specs.dialect import load_part
from irls.specs.properties.descriptors import PROPERTY_KIND
from irls.specs.registry import load_registry
from irls.specs.syntax_hooks import OP_PRINTER, OP_SYNTAX
from support.outside import ROOT


def registrations():
    for found in pkgutil.walk_packages(irls.dialects.__path__, "irls.dialects."):
        extension = getattr(importlib.import_module(found.name), "EXTENSION", None)
        for hook, named in extension.answers.items() if extension else ():
            for name, answers in named.items():
                yield found.name.split(".")[2], hook, name, answers


def test_what_a_module_registers_is_found():
    """It is not if its part leaves the module out, or if the hook belongs to another part."""
    found = list(registrations())
    assert len(found) > 500
    assert [
        name
        for dialect, hook, name, answers in found
        if any(answer not in load_part(dialect, hook.part).get(hook, name) for answer in answers)
    ] == []


def test_a_dialect_registers_only_its_own_names():
    assert [
        name
        for dialect, hook, name, _ in registrations()
        if name.lstrip("!#").partition(".")[0] != dialect and dialect != "builtin" and hook is not PROPERTY_KIND
    ] == []


def test_syntaxes_and_checks_name_ops_that_some_release_has():
    registries = [load_registry(), load_registry(release=19)]
    assert [
        name
        for _, hook, name, _ in registrations()
        if hook in (OP_SYNTAX, OP_PRINTER, FORM_CHECK, OP_CHECK)
        and not any(registry.op(name).registered for registry in registries)
    ] == []


def test_the_manual_s_worked_example_needs_only_its_folder(tmp_path):
    manual = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"(?s)```python\n# kitchen/(\w+\.py)\n(.*?)```", manual))
    assert sorted(files) == ["checks.py", "encoding.py", "facts.py", "syntax.py"]
    folder = tmp_path / "more" / "kitchen"
    folder.mkdir(parents=True)
    for name, text in {"__init__.py": "", **files}.items():
        (folder / name).write_text(text)
    shutil.copy(ROOT / "tests/importer/format1/kitchen.json", folder)
    # The folder stands in `irls.dialects` without being written into the source tree.
    script = "import irls.dialects as d, irls.cli.main as m; d.__path__.append('more'); raise SystemExit(m.main())"

    def run(*arguments):
        done = subprocess.run([sys.executable, "-c", script, *arguments], cwd=tmp_path, capture_output=True, text=True)
        return done.stdout + done.stderr

    text = 'func.func @f(%b: !kitchen.bowl<2, f32>) {\n  kitchen.serve %b to "Ada" : !kitchen.bowl<2, f32>\n  return\n}'
    (tmp_path / "good.mlir").write_text(text)
    (tmp_path / "bad.mlir").write_text(text.replace("Ada", ""))
    assert "error[invalid-op]: the guest needs a name" in run("check", "bad.mlir")
    assert "2 litres for `Ada`" in run("inspect", "good.mlir:2:5", "--json")
    assert run("encode", "good.mlir", "-o", "good.mlirbc") == ""
    assert b"bowl<" not in (tmp_path / "good.mlirbc").read_bytes()
    assert '<{guest = "Ada"}> : (!kitchen.bowl<2, f32>)' in run("print", "good.mlirbc")
