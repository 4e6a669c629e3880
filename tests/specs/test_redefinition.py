"""Shipped code applies to an imported op only while it fits the imported definition."""

import json

import pytest

from irls.analysis.fact_hooks import HOVER_FACTS
from irls.analysis.verifier.rules import FORM_CHECK, OP_CHECK
from irls.base.job import finish
from irls.printer.custom import print_custom
from irls.specs.registry import SHIPPED, Registry
from irls.specs.syntax_hooks import DIRECTIVE, OP_SYNTAX
from irls.workspace.document import Document
from support.documents import errors_of


@pytest.fixture
def redefine(tmp_path):
    """A registry in which an import gives the op its shipped entry with some keys changed, or dropped if None."""

    def registry_with(name, **changes):
        dialect, _, mnemonic = name.partition(".")
        pack = json.loads((SHIPPED / "22" / f"{dialect}.json").read_text())
        entry = pack["ops"][mnemonic]
        entry = entry if isinstance(entry, dict) else pack["shared"][entry]
        pack["ops"] = {mnemonic: {key: value for key, value in (entry | changes).items() if value is not None}}
        (tmp_path / f"{dialect}.json").write_text(json.dumps(pack))
        registry = Registry((tmp_path,))
        assert registry.problems == []
        return registry

    return registry_with


def checked(registry, line):
    opened = Document(f"func.func @f(%c: i1, %x: f32) {{\n  {line}\n  return\n}}\n", registry, True)
    finish(opened.settle())
    return opened


def codes(registry, line):
    return [finding.code for finding in errors_of(checked(registry, line))]


def groups(*names):
    return [[name, {}] for name in names]


def test_the_same_definition_keeps_all_of_its_code(redefine):
    assert codes(redefine("arith.select"), "%0 = arith.select %c, %x, %x : f32") == []
    assert codes(redefine("arith.extf"), "%0 = arith.extf %x : f32 to f16") == ["invalid-cast"]


def test_an_older_release_s_definition_keeps_its_code():
    """In MLIR 19 `affine.if` did not declare its `condition`."""
    assert Registry((SHIPPED / "19",)).op("affine.if").find(OP_SYNTAX) is not None


def test_a_new_name_or_optional_attribute_keeps_the_syntax(redefine):
    registry = redefine(
        "arith.select",
        operands=groups("test", "true_value", "false_value"),
        relations=None,
        checks=None,
        attributes=[["hint", {"optional": True}]],
    )
    assert registry.op("arith.select").find(OP_SYNTAX) is not None
    assert codes(registry, "%0 = arith.select %c, %x, %x : f32") == []


def test_an_imported_format_wins_over_a_written_syntax(redefine):
    spelling = "$true_value `if` $condition `else` $false_value attr-dict `:` type($condition) `,` type($result)"
    registry = redefine("arith.select", format=spelling, custom_syntax=None)
    opened = checked(registry, "%0 = arith.select %x if %c else %x : i1, f32")
    assert errors_of(opened) == []
    assert "arith.select %arg1 if %arg0 else %arg1" in print_custom(opened.parts[0].unit, registry)


@pytest.mark.parametrize(
    "changes",
    [
        {"operands": groups("count")},
        {"regions": None},
        {"attributes": [["label", {}]]},
        {"operands": [*groups("step", "upperBound", "lowerBound"), ["initArgs", {"arity": "variadic"}]]},
    ],
    ids=["fewer operands", "no region", "a required attribute", "operands in another order"],
)
def test_another_signature_keeps_none_of_the_code(redefine, changes):
    hooks = (OP_SYNTAX, OP_CHECK, HOVER_FACTS)
    assert all(redefine("scf.for").op("scf.for").find_all(hook) for hook in hooks)
    registry = redefine("scf.for", **changes)
    assert not any(registry.op("scf.for").find_all(hook) for hook in hooks)
    assert registry.op("scf.if").find(OP_SYNTAX) is not None


def test_checks_go_with_the_verifier_that_they_stand_for(redefine):
    registry = redefine("arith.extf", custom_verifier=None, traits=None)
    assert registry.op("arith.extf").find_all(FORM_CHECK) == []
    assert codes(registry, "%0 = arith.extf %x : f32 to f16") == []


def test_a_directive_with_other_arguments_is_another_directive(redefine):
    assert redefine("cf.switch").op("cf.switch").find_directive(DIRECTIVE, "SwitchOpCases") is not None
    registry = redefine("cf.switch", format="$flag `:` type($flag) custom<SwitchOpCases>($case_values) attr-dict")
    assert registry.op("cf.switch").find_directive(DIRECTIVE, "SwitchOpCases") is None
