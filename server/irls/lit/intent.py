"""What the RUN lines mean to do with the test's IR: whether errors in it are meant, and what can report them."""

from typing import Final, Literal, TypeAlias

from irls.base.patterns import regex
from irls.lit.script import Script, Stage

# The errors that leave a test passing: none, those that only the verifier finds, or all.
Tolerance: TypeAlias = Literal["none", "verifier", "all"]

# The options of `mlir-opt` under which it only parses, verifies and prints.
_PASSIVE_OPTION: Final = regex(
    r"--?(?:o|split-input-file|output-split-marker|verify-(?:diagnostics|roundtrip|each)|allow-unregistered-dialect"
    r"|emit-bytecode(?:-version)?|mlir-(?:print-[\w-]+|elide-[\w-]+|disable-threading|pretty-debuginfo|use-nameloc-as-prefix))"
    r"(?:=.*)?"
)
_OPT: Final = regex(r".*[-_]opt(?:-[0-9]+)?(?:\.exe)?")
# They take a file as text, whatever it holds.
_UTILITIES: Final = (
    "cat", "sed", "grep", "egrep", "awk", "head", "tail", "tr", "cp", "mv", "rm", "mkdir", "cd", "echo", "diff", "cmp",
    "count", "wc", "tee", "sort", "touch", "true", "split-file",
)  # fmt: skip
_OFF: Final = ("0", "false", "False", "FALSE")


def readers(script: Script, section: str = "") -> list[Stage]:
    """The programs that parse the test, or the file that `split-file` makes of one section."""
    found = []
    for pipeline in (pipeline for run in script.runs for pipeline in run.pipelines):
        is_piped = False
        for stage in pipeline:
            names = (word.endswith(f"/{section}") or word == section for word in (*stage.words, stage.stdin))
            is_piped |= any(names) if section else stage.names_source
            if is_piped and not stage.is_filecheck and stage.program not in _UTILITIES:
                found.append(stage)
                break
    return found


def tolerance(script: Script, section: str = "") -> Tolerance:
    stages = readers(script, section)
    strict = [s for s in stages if not s.may_fail and s.values("verify-diagnostics")[-1:] != ["only-expected"]]
    if script.expects_failure or (stages and not strict):
        return "all"
    unverified = [_is_on(stage, "mlir-very-unsafe-disable-verifier-on-parsing") for stage in strict]
    return "verifier" if unverified and all(unverified) else "none"


def _is_on(stage: Stage, option: str) -> bool:
    return any(value not in _OFF for value in stage.values(option))


def verifies_expectations(script: Script) -> bool:
    """True also where the RUN lines leave it open."""
    if script.is_vague or not (readers(script) or any(stage.program == "split-file" for stage in script.stages)):
        return True
    # Other programs name the flag otherwise, or need none.
    programs = [stage for stage in script.stages if not stage.is_filecheck and stage.program not in _UTILITIES]
    return any(_is_on(stage, "verify-diagnostics") or not takes_mlir_flags(stage) for stage in programs)


def takes_mlir_flags(stage: Stage) -> bool:
    return _OPT.fullmatch(stage.program) is not None or stage.program.endswith("-translate")


def passive_programs(script: Script) -> set[str] | None:
    """The `*-opt` programs of a test that only parses, verifies and prints. None if it may do more."""
    programs = [stage for stage in script.stages if not stage.is_filecheck]
    options = [word for stage in programs for word in stage.words[1:] if word.startswith("-") and word != "-"]
    if script.is_vague or not all(map(_PASSIVE_OPTION.fullmatch, options)):
        return None
    names = {stage.program for stage in programs}
    return names if all(map(_OPT.fullmatch, names)) else None
