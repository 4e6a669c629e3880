"""What an editor knows of the `linalg` dialect beyond its definitions."""

from typing import Final

from irls.analysis.fact_hooks import SKETCH
from irls.analysis.printed_names import ARGUMENT_NAMES, RESULT_NAMES, named
from irls.ir.forms import OpForm
from irls.specs.extension import Extension
from irls.specs.spec import OpSpec

EXTENSION: Final = Extension()

EXTENSION.put(
    SKETCH,
    {
        "linalg.generic": "_ { indexing_maps = _ [ #indexing_maps ] , iterator_types = _ [ #iterator_types ] } "
        "ins ( %inputs : !inputs ) outs ( %outputs : !outputs ) {}",
        "linalg.yield": "%values : !values",
    },
)
EXTENSION.put(
    RESULT_NAMES,
    {
        "linalg.broadcast": named("broadcasted"),
        "linalg.generic": named(""),
        "linalg.map": named("mapped"),
        "linalg.pack": named("pack"),
        "linalg.reduce": named("reduced"),
        "linalg.transpose": named("transposed"),
        "linalg.unpack": named("unpack"),
    },
)


@EXTENSION.add(ARGUMENT_NAMES, "linalg.generic", "linalg.map", "linalg.reduce")
def _name_arguments(form: OpForm, count: int) -> list[str] | None:
    groups = form.name.operand_groups(form) if isinstance(form.name, OpSpec) else None
    if groups is None:
        return None
    rest = "out" if form.name.name == "linalg.generic" else "init"
    return ["in" if index < len(groups[0]) else rest for index in range(count)]
