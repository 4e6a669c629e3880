"""The layouts of LLVM's main branch, from the Python bindings that `mlir-tblgen` generated for it.

No package has that branch's `.td` files, but IREE's wheel has its bindings. They show each op's attributes and
segments. They do not show native properties, which are taken to be as they were: if not, the record will not fit.
"""

import re
from pathlib import Path
from typing import Final

from irls.importer.entries import Entry

_CLASS: Final = re.compile(r"(?m)^class (\w+)\(([\w.]+)\):$")
_DOCSTRING: Final = re.compile(r'(?ms)^  r""".*?^  """$')
_NAME: Final = re.compile(r'(?m)^  OPERATION_NAME = "(\w+)\.(.+)"$')
_SEGMENTS: Final = re.compile(r"(?m)^  _ODS_(OPERAND|RESULT)_SEGMENTS = \[(.*),\]$")
_STORED: Final = re.compile(r'(?m)^    (if .*: )?attributes\["(\w+)"\] = ')
_GETTER: Final = re.compile(
    r'def \w+\(self\) -> (_Optional\[)?([\w.]+)\]?:\n.*?"(\w+)"(?:\]$| not in| in)', re.MULTILINE
)
_VALUE: Final = re.compile(r"(?m)^    (\w+) = (\d+)$")
_KEYWORD: Final = re.compile(r'if self is \w+\.(\w+):\n\s+return "(.*)"')
_STORAGE: Final = {"bool": "UnitAttr", "DictAttr": "DictionaryAttr", "Attribute": ""}
_ARITY: Final = {"1": "one", "0": "optional", "-1": "variadic"}


def import_bindings(folder: Path, current: dict[str, Entry]) -> dict[str, Entry]:
    """Packs like `current`, but for the dialects in `folder`. An op that is laid out as it was keeps its entry."""
    packs: dict[str, Entry] = {}
    for _, base, body in _classes(folder, "ops"):
        name = _NAME.search(body)
        if name is not None and base.endswith("OpView") and name[1] in current:
            known = current[name[1]]
            pack = packs.setdefault(name[1], {**known, "ops": {}, "enums": dict(known["enums"])})
            pack["ops"][name[2]] = _op(body, known["ops"].get(name[2]))
    for class_name, _, body in _classes(folder, "enum"):
        values = dict(_VALUE.findall(body))
        cases = [[keyword, int(values[symbol])] for symbol, keyword in _KEYWORD.findall(body) if symbol in values]
        for enums in [pack["enums"] for pack in packs.values()]:
            for full, enum in enums.items():
                # Several dialects have an enum of one name.
                if full.endswith(f"::{class_name}") and {case for case, _ in enum["cases"]} <= {
                    case for case, _ in cases
                }:
                    enums[full] = {**enum, "cases": cases}
    return packs


def _classes(folder: Path, kind: str) -> list[tuple[str, str, str]]:
    """The name, base and body of each."""
    found: list[tuple[str, str, str]] = []
    for path in sorted(folder.glob(f"_*_{kind}_gen.py")):
        pieces = _CLASS.split(_DOCSTRING.sub("", path.read_text(encoding="utf-8")))
        found += zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True)
    return found


def _op(body: str, known: Entry | None) -> Entry:
    getters = {key: (bool(optional), type_.rpartition(".")[2]) for optional, type_, key in _GETTER.findall(body)}
    before: dict[str, Entry] = dict((known or {}).get("attributes", ()))
    stored = {key: bool(condition) for condition, key in _STORED.findall(body)}
    attributes = []
    for key in [key for key in getters if key in stored or key in before or not stored]:
        may_be_absent, type_ = getters[key]
        storage = _STORAGE.get(type_, type_)
        may_be_absent |= storage == "UnitAttr"
        # An op without a generated constructor does not show whether an attribute has a default.
        optional = may_be_absent or stored.get(key, "default" in before.get(key, ()))
        if key in before and _is_like(before[key], storage, optional, may_be_absent):
            attributes.append([key, before[key]])
        else:
            attributes.append([key, {"storage": storage, "optional": optional}])
    entry = {**(known or {}), "attributes": attributes}
    entry["natives"] = [native for native in entry.get("natives", ()) if native[0] not in getters]
    segments = {side.capitalize(): sizes.split(",") for side, sizes in _SEGMENTS.findall(body)}
    for side in ("Operand", "Result"):
        trait, key = f"AttrSized{side}Segments", f"{side.lower()}s"
        entry["traits"] = [name for name in entry.get("traits", ()) if name != trait] + [trait] * (side in segments)
        if side in segments and len(segments[side]) != len(entry.get(key, ())):
            entry[key] = [["", {"arity": _ARITY[size]}] for size in segments[side]]
    return {key: value for key, value in entry.items() if value and key not in ("format", "format_tree")}


def _is_like(before: Entry, storage: str, optional: bool, may_be_absent: bool) -> bool:
    had_storage = before.get("storage", "").replace("SymbolNameAttr", "StringAttr")
    same_class = storage == had_storage or not (storage or had_storage.startswith(("Integer", "Array", "String")))
    was_absent = bool(before.get("optional"))
    return same_class and (optional, may_be_absent) == (was_absent or "default" in before, was_absent)
