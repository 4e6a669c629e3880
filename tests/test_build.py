"""What the compiled build needs of the source, checked without compiling it."""

import ast
import importlib
import inspect
import pkgutil

import irls
from support.outside import ROOT


def compiled_modules():
    statements = ast.parse((ROOT / "setup.py").read_text()).body
    (table,) = [node.value for node in statements if isinstance(node, ast.Assign) and node.targets[0].id == "COMPILED"]
    folders = ast.literal_eval(table)
    return {f"irls.{folder.replace('/', '.')}.{name}" for folder, names in folders.items() for name in names.split()}


def test_compiled_classes_have_only_compiled_subclasses():
    compiled = compiled_modules()
    names = {found.name for found in pkgutil.walk_packages(irls.__path__, "irls.")} - {"irls.__main__"}
    assert compiled <= names
    wrong = [
        f"{name}.{kind.__name__}"
        for name in sorted(names - compiled)
        for kind in vars(importlib.import_module(name)).values()
        if inspect.isclass(kind) and kind.__module__ == name
        if any(base.__module__ in compiled for base in kind.__mro__[1:])
    ]
    assert wrong == []
