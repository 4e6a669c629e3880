"""Gathers the checks that apply to each op name, and remembers the verdict of those that need only an `OpForm`.

Equal ops share a form, so a large model runs most checks a few hundred times and not once for each op.
"""

from typing import Final

from irls.analysis.verifier.agreement import is_vague
from irls.analysis.verifier.rules import (
    FORM_CHECK,
    LOOKS_THROUGH,
    OP_CHECK,
    SHOWS_FORM,
    FormCheck,
    Invalid,
    OpCheck,
    Unjudged,
)
from irls.analysis.verifier.spec_checks import check_against_spec
from irls.analysis.verifier.trait_checks import trait_form_checks, trait_op_checks
from irls.analysis.verifier.unknown_ops import warning_for
from irls.ir.forms import OpForm, OpName
from irls.ir.terms.attributes import StringAttr
from irls.ir.terms.term import Type
from irls.ir.traits import TERMINATOR
from irls.specs.registry import Registry
from irls.specs.spec import OpSpec
from irls.specs.syntax_hooks import TAKES_NEW_OPS

_MOST_KEPT: Final = 2048


class Rules:
    """The checks for one op name."""

    def __init__(self, name: OpName, warning: str) -> None:
        # Of an op that has no definition.
        self.warning = warning
        self.spec: OpSpec | None = None
        self.form_checks: list[FormCheck] = []
        self.op_checks: list[OpCheck] = []
        self.looks_through = False
        self.shows_form = False
        if isinstance(name, OpSpec):
            self.spec = name
            self.form_checks = trait_form_checks(name) + name.find_all(FORM_CHECK)
            self.op_checks = trait_op_checks(name) + name.find_all(OP_CHECK)
            self.looks_through = name.says(LOOKS_THROUGH)
            self.shows_form = name.says(SHOWS_FORM)


class CheckPlan:
    """All that one form decides."""

    __slots__ = ("fault", "plain", "rules", "symbol", "terminator")

    def __init__(self, form: OpForm, rules: Rules, fault: Invalid | None) -> None:
        self.rules = rules
        self.fault = fault
        self.terminator = TERMINATOR in form.name.traits
        name = form.get("sym_name")
        self.symbol = name.value if isinstance(name, StringAttr) else None
        spec = rules.spec
        # Such an op needs only its names checked, unless it has regions or successors, or ends its block.
        self.plain = not (
            fault is not None
            or self.terminator
            or self.symbol is not None
            or rules.op_checks
            or rules.warning
            or form.opaque
            or form.dropped_keys
            or form.self_describing
            or (spec is not None and (spec.parents or spec.regions or spec.successors))
        )


class Plans:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._rules: dict[OpName, Rules] = {}
        self._vague: dict[Type, bool] = {}
        self._plans: dict[OpForm, CheckPlan] = {}
        # Whether any op seen so far has a check that reads far back.
        self.looks_through = False

    def rules(self, name: OpName) -> Rules:
        rules = self._rules.get(name)
        if rules is None:
            rules = self._rules[name] = Rules(name, warning_for(self._registry, name))
            self.looks_through = self.looks_through or rules.looks_through
        return rules

    def plan(self, form: OpForm) -> CheckPlan:
        plan = self._plans.get(form)
        if plan is None:
            if len(self._plans) > _MOST_KEPT or len(self._vague) > _MOST_KEPT:
                self._plans.clear()
                self._vague.clear()
                self._rules.clear()
            rules = self.rules(form.name)
            plan = self._plans[form] = CheckPlan(form, rules, None if form.opaque else self._fault(form, rules))
        return plan

    def forget(self, form: OpForm) -> None:
        """An op of this form is gone, and may have been the last."""
        self._plans.pop(form, None)

    def _fault(self, form: OpForm, rules: Rules) -> Invalid | None:
        name = form.name
        if rules.spec is None:
            closed = name.has_dialect and self._registry.rejects_unknown_ops(name.dialect)
            if closed and not self._registry.dialect(name.dialect).says(TAKES_NEW_OPS):
                return Invalid(f"the `{name.dialect}` dialect has no op `{name.name}`", "unknown-op")
            return None
        try:
            check_against_spec(rules.spec, form)
            if rules.form_checks and not (self._any_vague(form.operand_types) or self._any_vague(form.result_types)):
                for check in rules.form_checks:
                    check(form)
        except Unjudged:
            pass
        except Invalid as fault:
            return Invalid(fault.message, fault.code, fault.token)
        return None

    def _any_vague(self, types: tuple[Type, ...]) -> bool:
        for type_ in types:
            vague = self._vague.get(type_)
            if vague is None:
                vague = self._vague[type_] = is_vague(type_)
            if vague:
                return True
        return False
