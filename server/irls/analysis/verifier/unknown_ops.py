"""Warnings for an op that irls has no definition of, where that is more likely a mistake than a foreign dialect."""

from typing import Final

from irls.ir.forms import OpName
from irls.specs.registry import Registry

# Dialects of other projects that are a letter short of a shipped one, and share op names with it.
_LOOKALIKES: Final = ("emit",)
# In a shorter name, another letter makes another dialect: `mhlo` and `chlo`, `pcf` and `scf`.
_LONG_NAME: Final = 5


def warning_for(registry: Registry, name: OpName) -> str:
    """Empty if there is nothing to say."""
    dialect, _, mnemonic = name.name.partition(".")
    if name.registered or not mnemonic or registry.rejects_unknown_ops(dialect):
        return ""
    packs = registry.packs(dialect)
    if packs:
        near = [known for known in registry.op_names(dialect) if _is_slip(name.name, known)]
    else:
        others = [other for other in registry.dialect_names() if _is_misspelt_dialect(dialect, other)]
        near = [known for other in others if (known := f"{other}.{mnemonic}") in registry.op_names(other)]
    guess = f"; did you mean `{near[0]}`?" if near else ""
    if any([not pack.shipped and pack.sections["ops"] for pack in packs]) and not any(
        [pack.unknown_ops for pack in packs]
    ):
        advice = guess or "; if a `.td` file defines it, the import was partial: import all of the dialect's roots"
        return f"`{name.name}` is not among the imported ops of `{dialect}`, so it is not checked{advice}"
    return guess and f"irls knows no op `{name.name}`{guess}"


def _difference(written: str, known: str) -> tuple[str, str]:
    """What is left of each without their common start and end."""
    start, shorter = 0, min(len(written), len(known))
    while start < shorter and written[start] == known[start]:
        start += 1
    end = 0
    while end < shorter - start and written[-1 - end] == known[-1 - end]:
        end += 1
    return written[start : len(written) - end], known[start : len(known) - end]


def _is_slip(written: str, known: str) -> bool:
    """Whether one letter is wrong, missing or extra, or two have changed places. A digit is meant."""
    if abs(len(written) - len(known)) > 1:
        return False
    extra, missing = _difference(written, known)
    if any(map(str.isdigit, extra + missing)):
        return False
    return max(len(extra), len(missing)) == 1 or (len(extra) == 2 and extra == missing[::-1])


def _is_misspelt_dialect(written: str, known: str) -> bool:
    if len(written) < 3 or written in _LOOKALIKES or not _is_slip(written, known):
        return False
    extra, missing = _difference(written, known)
    if len(extra) == len(missing):
        return len(extra) == 2 or len(known) >= _LONG_NAME
    if missing:
        return len(known) >= _LONG_NAME or known.startswith(written)
    # A letter before or after a name is how projects call their variant of a dialect: `linalgx`, `xtensor`.
    return extra * 2 in written or known not in written
