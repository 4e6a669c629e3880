"""Judging terms and ops by a pack's constraints, and saying in words what a constraint wants."""

from typing import Any, Final

from irls.ir.forms import OpForm
from irls.ir.terms.attributes import TypeAttr
from irls.ir.terms.term import Term, Type
from irls.specs.expressions import evaluate
from irls.specs.kinds import BUILTIN_KINDS
from irls.specs.spec import Constraint, Expression, TypeRelation

_REMEMBERED_VERDICTS: Final = 256
_LONGEST_DESCRIPTION: Final = 200
_IT: Final = ["it"]
_NOUNS: Final = {"count": "element count", "type_of": "type", "element_or_self": "element type", "number": "value"}
_COMPARISONS: Final = {"==": "", "!=": "other than ", "<": "below ", "<=": "at most ", ">": "above ", ">=": "at least "}
_ADJECTIVES: Final = {"ranked": "with a rank", "static": "of static shape", "strided": "with a strided layout"}
_RESPECTS: Final = {
    "*": "",
    "shape": "have the same shape",
    "rank": "have the same rank",
    "count": "have as many elements",
    "element_or_self": "have the same element type",
    "element": "have the same element type",
    "present": "are given together or not at all",
}
_POSITIONS: Final = ([["operand_types"]], [["result_types"]])
_SIGNEDNESS: Final = {"": "integer", "i": "signless integer", "si": "signed integer", "ui": "unsigned integer"}


def judge(constraint: Constraint, term: Term) -> bool | None:
    """Whether `term` satisfies the constraint, or None if irls cannot tell."""
    verdicts = constraint.verdicts
    if term in verdicts:
        return verdicts[term]
    verdict = _verdict(evaluate(constraint.expression, term, constraint.terms))
    # Other attributes may be huge, and must not be kept alive.
    if isinstance(term, (Type, TypeAttr)):
        if len(verdicts) >= _REMEMBERED_VERDICTS:
            verdicts.clear()
        verdicts[term] = verdict
    return verdict


def asks_only_kind(constraint: Constraint) -> bool:
    expression = constraint.expression
    return isinstance(expression, list) and expression[0] == "is" and expression[1] == _IT


def judge_op(check: Constraint, form: OpForm) -> bool | None:
    """The verdict of one of `OpSpec.checks`."""
    return _verdict(evaluate(check.expression, None, check.terms, form))


def _verdict(value: object) -> bool | None:
    return value if isinstance(value, bool) else None


def derive(relation: TypeRelation, source: Type | tuple[Type, ...]) -> Type | tuple[Type, ...] | None:
    """The type, or types, that a `derived` relation gives its target. None if `source` does not fit or is unknown."""
    if relation.function is None:
        return None
    found = evaluate(relation.function.expression, source, relation.function.terms)
    if isinstance(found, tuple) and all([isinstance(item, Type) for item in found]):
        return found
    return found if isinstance(found, Type) else None


def is_complete(constraint: Constraint) -> bool:
    """Whether no part of the constraint was left to C++."""
    return constraint.expression is not None and not any([None in part for part in _parts(constraint.expression)])


def describe(constraint: Constraint) -> str:
    """What the constraint wants: a noun phrase for a term, or a statement for a whole op."""
    text = constraint.summary or _agreement(constraint.expression) or _phrase(constraint.expression) or "anything"
    return text if len(text) <= _LONGEST_DESCRIPTION else text[:_LONGEST_DESCRIPTION].rpartition(" ")[0] + " ..."


def _agreement(expression: Expression) -> str:
    """Words for the common check that parts of an op are equal in some respect, or "" for any other."""
    parts = _parts(expression)
    tests = expression[1:] if parts and expression[0] == "and" else [expression]
    if not parts or not all(
        [isinstance(test, list) and test[0] == "==" and all(map(_parts, test[1:])) for test in tests]
    ):
        return ""
    respect = next((words for name, words in _RESPECTS.items() if any([part[0] == name for part in parts])), "")
    subjects = [part for part in parts if part[0] in ("named", "present") or part[1:2] in _POSITIONS]
    names = dict.fromkeys([f"`{part[1]}`" if part[0] != "at" else _noun(part) for part in subjects])
    return f"{' and '.join(names)} {respect}" if respect and len(names) > 1 else ""


def _parts(expression: Expression) -> list[Any]:
    """An operation and all those inside it."""
    if not isinstance(expression, list):
        return []
    return [expression, *[part for argument in expression[1:] for part in _parts(argument)]]


def _phrase(expression: Expression) -> str:
    """Words for a predicate, or "" where there are none."""
    if not isinstance(expression, list):
        return ""
    name, *rest = expression
    if name == "or":
        parts = list(dict.fromkeys([_phrase(part) or "..." for part in rest]))
        return " or ".join([f"({part})" if " or " in part and " of " in part else part for part in parts])
    if name == "and":
        parts = [part for part in dict.fromkeys([_phrase(part) for part in rest]) if part]
        text = "".join(parts[:1])
        for part in parts[1:]:
            if part.startswith("with ") and " with " in text:
                part = f"and {part.removeprefix('with ')}"
            text += f" {part}" if part.startswith(("of ", "with ", "and ")) else f" and {part}"
        return text
    if name in ("with", "all"):
        inner = _phrase(rest[1])
        held = name == "all" or rest[0] in (["element", _IT], ["held", _IT])
        return _about(_IT, f"of {inner}") if held and inner and _is_about_it(rest[0]) else _about(rest[0], inner)
    if name == "not":
        inner = _phrase(rest[0])
        return inner and f"not {inner}"
    if name == "is":
        kinds = [BUILTIN_KINDS[kind][1] if kind in BUILTIN_KINDS else kind.removesuffix(".") for kind in rest[1:]]
        return _about(rest[0], " or ".join(kinds))
    if name == "integer":
        prefix, width = rest[1:]
        sized = f"{prefix}{width}" if prefix else f"{width}-bit integer"
        return _about(rest[0], sized if width else _SIGNEDNESS.get(prefix, ""))
    if name in _COMPARISONS:
        return _about(rest[0], _COMPARISONS[name] + _noun(rest[1]))
    if name == "in":
        return _about(rest[0], f"one of {_noun(rest[1])}")
    if name == "power_of_two":
        return _about(rest[0], "a power of two")
    return _ADJECTIVES.get(name, "")


def _is_about_it(subject: Any) -> bool:
    while isinstance(subject, list) and len(subject) > 1:
        subject = subject[1]
    return bool(subject == _IT)


def _about(subject: Any, phrase: str) -> str:
    if subject == _IT or not phrase:
        return phrase
    return f"with {_noun(subject)} {phrase}" if _is_about_it(subject) else f"{_noun(subject)} is {phrase}"


def _noun(expression: Any) -> str:
    if not isinstance(expression, list):
        return str(expression)
    name, *rest = expression
    if name in ("named", "type", "attribute"):
        return f"`{rest[0]}`"
    if name == "present":
        return f"the presence of `{rest[0]}`"
    if name == "list":
        return f"[{', '.join([_noun(item) for item in rest])}]"
    if name == "at" and rest[0] in (["operand_types"], ["result_types"]):
        return f"{rest[0][0].removesuffix('_types')} {rest[1]}"
    if name in ("+", "-", "*", "/", "%"):
        return f"{_noun(rest[0])} {name} {_noun(rest[1])}"
    word = str(rest[1]) if name == "parameter" else _NOUNS.get(name, name.replace("_", " "))
    if not rest or _is_about_it(rest[0]):
        return word
    return _noun(rest[0]) if name == "type_of" else f"the {word} of {_noun(rest[0])}"
