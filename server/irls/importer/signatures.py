"""Builds the packs of dialects whose `.td` files we do not read: `python -m irls.importer.signatures FOLDER`.

Each `DIALECT/signatures.toml` in the folder lists ops in short signatures, and becomes the `DIALECT.json` beside it.
`shared/hlo_signatures.toml` has the constraints and formats that they share, and explains the notation.
"""

import argparse
import re
import tomllib
from pathlib import Path
from typing import Any, Final

from irls.dialects.shared.hlo_records import TERM_RECORD, TermRecord
from irls.importer.assemble import pack_text
from irls.specs.dialect import load_part
from irls.specs.formats.language import parse_format
from irls.specs.packs.pack import FORMAT

_COMMON: Final = "shared/hlo_signatures.toml"
_SOURCE: Final = "signatures.toml"
_ITEM: Final = re.compile(r"(\w+)([?*]?)(?::(\S+))?")
_ARITIES: Final = {"?": {"arity": "optional"}, "*": {"arity": "variadic"}, "": {}}


def _items(signature: str) -> list[tuple[str, str, str]]:
    return _ITEM.findall(signature)


def _value(common: dict[str, Any], mark: str, kind: str) -> dict[str, Any]:
    if kind == "any":
        return {**_ARITIES[mark]}
    entry = common["types"][kind]
    test = entry.get("test") or ["is", ["it"], "TensorType"]
    if "elements" in entry:
        test = ["and", test, ["is", ["element", ["it"]], *entry["elements"]]]
    return {"constraint": [test], "summary": entry["summary"], **_ARITIES[mark]}


def _attribute(common: dict[str, Any], dialect: str, mark: str, kind: str) -> dict[str, Any]:
    if kind.startswith("#"):
        term = f"{dialect}.{kind[1:]}"
        entry: dict[str, Any] = {"term": term, "constraint": [["is", ["it"], term]]}
    else:
        entry = dict(common["attributes"][kind])
        tests = [["is", ["it"], entry["storage"].replace("SymbolName", "String")]] if "storage" in entry else []
        if "value_type" in entry:
            tests.append(["==", ["type_of", ["it"]], entry["value_type"]])
        if tests:
            entry["constraint"] = [["and", *tests]]
    return {**entry, "optional": True} if mark else entry


def _op(common: dict[str, Any], dialect: str, group: dict[str, Any]) -> dict[str, Any]:
    op: dict[str, Any] = {"traits": sorted(group.get("traits", "").split()), "custom_verifier": True}
    for side in ("operands", "results"):
        op[side] = [[name, _value(common, mark, kind or "tensor")] for name, mark, kind in _items(group.get(side, ""))]
    op["attributes"] = [
        [name, _attribute(common, dialect, mark, kind or "any")]
        for name, mark, kind in _items(group.get("attributes", ""))
    ]
    op["regions"] = [
        [name, {"variadic": True} if mark else {"min_blocks": 1, "max_blocks": 1}]
        for name, mark, _ in _items(group.get("regions", ""))
    ]
    syntax = group.get("syntax")
    if syntax == "written":
        op["custom_syntax"] = True
    elif syntax is not None:
        op["format"] = re.sub(r"@(\w+)", lambda found: common["formats"][found.group(1)], " ".join(syntax.split()))
        op["format_tree"] = parse_format(op["format"])
    return {key: value for key, value in op.items() if value}


def _term(record: TermRecord, bare: bool) -> dict[str, Any]:
    # An op's format spells an attribute without its name only if the attribute has a format too.
    if record.template == [" ", "value", ""]:
        return {"format": "$value", "parameters": [["value", {"kind": "unknown"}]]}
    if bare:
        return {"custom_syntax": True, "parameters": [[key, {"kind": "unknown"}] for key in record.fields]}
    return {"custom_syntax": bool(record.fields)}


def build_pack(folder: Path, dialect: str) -> str:
    """The text of the dialect's pack."""
    common, source = [tomllib.loads((folder / name).read_text("utf-8")) for name in (_COMMON, f"{dialect}/{_SOURCE}")]
    common["formats"] |= source.get("formats", {})
    ops: dict[str, Any] = {}
    for group in source["ops"]:
        ops.update(dict.fromkeys(group["names"].split(), _op(common, dialect, source.get("defaults", {}) | group)))
    pack = {"format": FORMAT, "dialect": dialect, "unknown_ops": source.get("unknown_ops", False), "enums": {}}
    terms: dict[str, dict[str, Any]] = {"attributes": {}, "types": {}}
    for (record,) in load_part(dialect, "syntax").answers.get(TERM_RECORD, {}).values():
        terms["types" if record.is_type else "attributes"][record.mnemonic] = _term(record, "bare_attributes" in source)
    return pack_text({**pack, **terms, "ops": ops})


def dialects_in(folder: Path) -> list[str]:
    return sorted([path.parent.name for path in folder.glob(f"*/{_SOURCE}")])


def main() -> None:
    parser = argparse.ArgumentParser(description="Regenerate the packs that are written as signatures.")
    parser.add_argument("folder", type=Path, help="server/irls/dialects")
    folder = parser.parse_args().folder
    for dialect in dialects_in(folder):
        (folder / dialect / f"{dialect}.json").write_bytes(build_pack(folder, dialect).encode())


if __name__ == "__main__":
    main()
