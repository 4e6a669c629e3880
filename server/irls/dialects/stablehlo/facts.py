"""The quick fix for a result type that the operands contradict."""

from collections.abc import Mapping
from functools import partial
from typing import Final

from irls.analysis import views
from irls.analysis.fact_hooks import RESULT_TYPE_FIX, ResultTypeFix
from irls.dialects.stablehlo.checks.inference import RULES, WRONG_RESULT, ResultRule
from irls.ir.forms import OpForm
from irls.ir.terms.term import Type
from irls.specs.extension import Extension


def result_fixes(dialect: str, rules: Mapping[str, ResultRule]) -> Extension:
    extension = Extension()
    fixes = {name: ResultTypeFix(WRONG_RESULT, partial(_only, rule), after="->") for name, rule in rules.items()}
    extension.put(RESULT_TYPE_FIX, {f"{dialect}.{name}": fix for name, fix in fixes.items()})
    return extension


def _only(rule: ResultRule, form: OpForm) -> Type:
    return views.only(tuple(rule(form)))


EXTENSION: Final = result_fixes("stablehlo", RULES)
