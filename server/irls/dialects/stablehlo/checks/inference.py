"""Result types that follow from an op's operands and attributes.

A *rule* checks an op's form and gives its result types. The same rule finds a wrong result and offers the right one.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Final, TypeAlias

from irls.analysis.verifier.rules import FORM_CHECK, Invalid, count, show
from irls.dialects.stablehlo.checks.tensors import types_agree
from irls.ir.forms import OpForm
from irls.ir.terms.term import Type
from irls.specs.extension import Extension

ResultRule: TypeAlias = Callable[[OpForm], Sequence[Type]]

WRONG_RESULT: Final = "result-type"
# By mnemonic.
RULES: Final[dict[str, ResultRule]] = {}


def infers(mnemonics: str) -> Callable[[ResultRule], ResultRule]:
    def register(rule: ResultRule) -> ResultRule:
        RULES.update(dict.fromkeys(mnemonics.split(), rule))
        return rule

    return register


def ops(mnemonics: str) -> list[str]:
    return [f"stablehlo.{mnemonic}" for mnemonic in mnemonics.split()]


def result_checks(dialect: str, rules: Mapping[str, ResultRule]) -> Extension:
    extension = Extension()
    for name, rule in rules.items():
        extension.add(FORM_CHECK, f"{dialect}.{name}")(partial(_check_results, rule))
    return extension


def _check_results(rule: ResultRule, form: OpForm) -> None:
    expected, actual = rule(form), form.result_types
    if len(expected) != len(actual):
        raise Invalid(f"expected {count(len(expected), 'result')}, but the op has {len(actual)}", "result-count")
    for index, (right, stated) in enumerate(zip(expected, actual, strict=True)):
        if not types_agree(right, stated):
            which = "the result" if len(actual) == 1 else f"result {index}"
            raise Invalid(f"{which} must be {show(right)}, but is {show(stated)}", WRONG_RESULT)
