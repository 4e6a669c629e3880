"""One pack entry from one record: an op, an attribute or a type."""

import re
import textwrap
from typing import Any, Final

from irls.importer.classes import (
    ClassIndex,
    CppClass,
    bare,
    class_of_enum,
    class_of_op,
    class_of_term,
    is_enum,
)
from irls.importer.idioms import replace_parser
from irls.importer.records import Record
from irls.importer.translate import Translator
from irls.importer.vocabulary import IT
from irls.specs.spec import Expression

Entry = dict[str, Any]

_TRAIT_NAMES: Final = {
    "IsTerminator": "Terminator",
    "IsIsolatedFromAbove": "IsolatedFromAbove",
    "IsCommutative": "Commutative",
    "SymbolOpInterface": "Symbol",
    "IsLocation": "LocationAttr",
}
_DEFAULT_DIALECT: Final = re.compile(r'getDefaultDialect\(\)\s*\{\s*return\s*"(\w*)"')
_INTEGER: Final = re.compile(r"(u?)int(8|16|32|64)_t")
_INTEGER_ALIASES: Final = {
    "int": "int32_t",
    "unsigned": "uint32_t",
    "unsigned int": "uint32_t",
    "size_t": "uint64_t",
    "long": "int64_t",
}
_SIMPLE_KINDS: Final = {"bool": "bool", "StringRef": "string", "string": "string", "double": "float", "float": "float"}
# C++ values that irls holds as attributes.
_WRAPPED_ATTRIBUTES: Final = ("AffineMap", "IntegerSet", "Location")
_EMPTY_VALUES: Final[Entry] = {"integer": 0, "enum": 0, "bool": False, "string": "", "array": ["list"]}
_CONTAINER: Final = re.compile(r"[\w:]*?(ArrayRef|SmallVector|vector|optional)<(.*?)(?:, *\d+)?>")
_BLOCK_COUNT: Final = re.compile(r"\(?(?:::)?llvm::hasNItems(OrMore|OrLess|)\(\$_self, (\d+)\)\)?")


def pruned(entry: Entry) -> Entry:
    """Without the keys that say nothing."""
    return {key: value for key, value in entry.items() if value not in (None, "", [], {}) and value is not False}


def _trait_names(traits: list[Record]) -> list[str]:
    names: set[str] = set()
    for trait in traits:
        if not trait.anonymous and not trait.isa("PredTrait"):
            names.add(trait.name)
        own = trait.text("cppInterfaceName") or bare(trait.text("trait").partition("<")[0])
        names.add(_TRAIT_NAMES.get(own, own))
    return sorted(names - {"", "Trait"})


class EntryMaker:
    """Makes the entries of one dialect. With `documented`, they keep their authors' prose."""

    def __init__(self, classes: ClassIndex, documented: bool) -> None:
        self.classes = classes
        self.documented = documented
        self.enums: dict[str, Entry] = {}
        self.translator = Translator(classes, "")

    def use_enum(self, enum: CppClass | None) -> str:
        if enum is None or not enum.enum:
            return ""
        self.enums[enum.name] = pruned(enum.enum)
        return enum.name

    def _prose(self, record: Record) -> Entry:
        if not self.documented:
            return {}
        description = textwrap.dedent(record.fields.get("description") or "").strip()
        return {"summary": " ".join(record.text("summary").split()), "description": description}

    def _constraint(self, record: Record) -> Entry:
        expression = self.translator.predicate(record.optional("predicate"))
        summary = " ".join(record.text("summary").split()) if self.documented else ""
        return {"constraint": [expression], "summary": summary}

    def _class(self, class_name: str) -> Entry:
        found = self.translator.find(class_name) if class_name else None
        if found is None or found.name in ("Type", "Attribute"):
            return {}
        if found.kind == "enum_attribute":
            return {"storage": "IntegerAttr", "enum": self.use_enum(found)}
        return {"term": found.name} if found.kind in ("type", "attribute") else {"storage": found.name}

    def op(self, op: Record) -> Entry:
        arguments = op.record_arguments("arguments")
        results = op.record_arguments("results")
        parts = {name: record.isa("Attr") for name, record in arguments + results if not record.isa("Property")}
        self.translator = Translator(self.classes, op.text("cppNamespace"), parts)
        traits = op.traits()
        extra = op.text("extraClassDeclaration") + op.text("extraClassDefinition")
        default_dialect = _DEFAULT_DIALECT.search(extra)
        dialect = op.record("opDialect")
        entry: Entry = {
            "class": class_of_op(op),
            "operands": [[name, self._value(x)] for name, x in arguments if x.isa("TypeConstraint")],
            "results": [[name, self._value(x)] for name, x in results],
            "attributes": [
                [name, self._attribute(x)] for name, x in arguments if x.isa("Attr") and not x.isa("DerivedAttr")
            ],
            "natives": [[name, self._native(x)] for name, x in arguments if x.isa("Property")],
            "regions": [[name, _region(x)] for name, x in op.record_arguments("regions")],
            "successors": [
                [name, pruned({"variadic": x.isa("VariadicSuccessor")})]
                for name, x in op.record_arguments("successors")
            ],
            "traits": _trait_names(traits),
            "relations": [relation for trait in traits if (relation := self._relation(trait))],
            "checks": [
                pruned(check)
                for trait in traits
                if trait.isa("PredTrait") and not self._relation(trait)
                if (check := self._constraint(trait))["constraint"] != [True]
            ],
            "parents": self._trait_ops(traits, "HasParent"),
            "terminator": "".join(self._trait_ops(traits, "SingleBlockImplicitTerminator")[:1]),
            "default_dialect": default_dialect.group(1) if default_dialect else "",
            "custom_syntax": op.flag("hasCustomAssemblyFormat"),
            "custom_verifier": op.flag("hasVerifier") or op.flag("hasRegionVerifier"),
            "custom_encoding": op.flag("useCustomPropertiesEncoding"),
            "plain_attributes": dialect.fields.get("usePropertiesForAttributes", 1) == 0,
            **self._prose(op),
        }
        entry = pruned(entry)
        replace_parser(entry, extra)
        return _with_format(entry, op.fields.get("assemblyFormat"))

    def _trait_ops(self, traits: list[Record], trait_name: str) -> list[str]:
        """The ops that a trait such as `HasParent<A, B>` names, or none if one of them is unknown."""
        for trait in traits:
            name, _, arguments = trait.text("trait").partition("<")
            if name == trait_name:
                found = [self.translator.find(part.strip()) for part in arguments.rpartition(">")[0].split(",")]
                names = [entry.name for entry in found if entry is not None and entry.kind == "op"]
                return names if len(names) == len(found) else []
        return []

    def _relation(self, trait: Record) -> Entry:
        if trait.isa("AllTypesMatch"):
            return {"same": trait.strings("values")}
        if trait.isa("ShapedTypeMatchesElementCountAndTypes"):
            elements = ["repeat", ["count", IT], ["element", IT]]
            return {"from": trait.text("shaped"), "to": trait.text("elements"), "function": elements}
        if not trait.isa("TypesMatchWith"):
            return {}
        function = self.translator.code(trait.text("transformer"))
        comparison = trait.record("predicate").text("predExpr")
        if "std::equal_to" not in comparison and "llvm::equal" not in comparison:
            # Its own comparison may accept other types than the one that the format derives.
            return {"from": trait.text("lhs"), "to": trait.text("rhs"), "function": function, "loose": True}
        return {"from": trait.text("lhs"), "to": trait.text("rhs"), "function": function}

    def _value(self, record: Record) -> Entry:
        kinds = (("VariadicOfVariadic", "nested"), ("Variadic", "variadic"), ("Optional", "optional"))
        arity = next((arity for class_name, arity in kinds if record.isa(class_name)), "")
        base = record.innermost("baseType") if arity else record
        class_name = class_of_term(base) if base.isa("TypeDef") else base.text("cppType") or base.text("cppClassName")
        builder = base.text("builderCall")
        buildable = self.translator.code(builder) if builder else None
        return pruned(
            {
                "arity": arity,
                **self._constraint(base),
                **self._class(class_name),
                "buildable": buildable,
                "sizes": record.text("segmentAttrName"),
            }
        )

    def _attribute(self, record: Record) -> Entry:
        base = record.innermost("baseAttr")
        entry = {**self._constraint(record), **self._class(record.text("storageType"))}
        entry["optional"] = record.flag("isOptional")
        if base.name == "SymbolNameAttr":
            entry["storage"] = base.name
        enum = base if is_enum(base) else base.optional("enum") if base.isa("EnumAttr") else None
        if enum is not None:
            entry["enum"] = self.use_enum(self.classes.find(class_of_enum(enum)))
            entry["keyword"] = enum is base and bool(base.text("constBuilderCall"))
        value_type = record.optional("valueType")
        if value_type is not None and value_type.text("builderCall"):
            entry["value_type"] = self.translator.code(value_type.text("builderCall"))
        if entry.get("storage") == "UnitAttr" and record.text("defaultValue") == "false":
            entry["optional"] = True
        elif entry.get("storage") == "UnitAttr" and record.text("defaultValue") == "true":
            entry["default"] = [["attribute", "unit"]]
        elif record.text("defaultValue"):
            builder = record.text("constBuilderCall")
            entry["default"] = [self.translator.code(builder.replace("$0", record.text("defaultValue")))]
        return pruned(entry)

    def _native(self, record: Record) -> Entry:
        """A kind that the importer does not know is `unknown`, and so is a known one with an encoding of its own."""
        base = record.optional("baseProperty")
        code = record.text("writeToMlirBytecode")
        integer = _INTEGER.fullmatch(_INTEGER_ALIASES.get(record.text("storageType"), bare(record.text("storageType"))))
        entry: Entry = {"kind": "unknown", "name": record.text("storageType")}
        if base is not None:
            entry = self._native(base)
        elif record.isa("EnumProp") and record.optional("enum") is not None and "writeVarInt" in code:
            form = record.optional("attrForm")
            entry = {
                "kind": "enum",
                "enum": self.use_enum(self.classes.find(class_of_enum(record.record("enum")))),
                "mnemonic": record.text("mnemonic"),
                "term": self._class(form.text("storageType")).get("term") if form else "",
                "shown_as_term": record.flag("storeInCustomAttribute"),
            }
        elif (
            record.isa("EnumProp", "EnumProperty")
            and record.optional("enum") is None
            and (enum := self.use_enum(self.translator.find(record.text("storageType"))))
        ):
            # Before MLIR 21, it named only its C++ type.
            entry = {"kind": "enum", "enum": enum}
        elif record.isa("OptionalProp", "OptionalProperty", "ArrayProp", "ArrayProperty"):
            entry = self._wrapped_native(record)
        elif record.text("storageType") == "bool" and "writeOwnedBool" in code:
            entry = {"kind": "unit" if "unit_absent" in record.text("parser") else "bool"}
        elif record.text("storageType") == "std::string" and "writeOwnedString" in code:
            entry = {"kind": "string"}
        elif integer is not None and "writeVarInt($_storage)" in code:
            entry = {"kind": "integer", "width": int(integer.group(2)), "unsigned": bool(integer.group(1))}
        default = record.text("defaultValue")
        if default and default != "std::nullopt" and entry["kind"] != "unit":
            entry = {**entry, "default": [self.translator.code(default)]}
        return pruned(entry)

    def _wrapped_native(self, record: Record) -> Entry:
        # A dump does not name the wrapped property, but its storage type and its code are inside the wrapper's.
        storage = _CONTAINER.fullmatch(record.text("storageType"))
        code = record.text("writeToMlirBytecode") + record.text("parser")
        candidates = [
            inner
            for inner in record.dump.instances("Property")
            if storage is not None and inner.text("storageType") == storage.group(2)
            if ("unit_absent" in inner.text("parser")) == ("unit_absent" in code) and not inner.optional("baseProperty")
            if not inner.text("mnemonic") or f'"{inner.text("mnemonic")}"' in code
            if inner.text("writeToMlirBytecode").partition("$_storage")[0] in code
        ]
        if not candidates:
            return {"kind": "unknown", "name": record.text("storageType")}
        inner = self._native(max(candidates, key=lambda candidate: len(candidate.text("mnemonic"))))
        inner.pop("default", None)
        if record.isa("OptionalProp", "OptionalProperty"):
            return {"kind": "optional", "of": inner, "tagged": '"some"' in record.text("parser")}
        return {"kind": "array", "of": inner, "dense": record.isa("IntArrayProp", "IntArrayProperty")}

    def term(self, term: Record) -> Entry:
        self.translator = Translator(self.classes, term.record("dialect").text("cppNamespace"))
        traits = set(_trait_names(term.traits()))
        parameters: list[Any] = [[name, self._parameter(value)] for name, value in term.arguments("parameters")]
        if any([parameter.get("self_type") for _, parameter in parameters]):
            traits.add("TypedAttr")
        entry = {
            "class": class_of_term(term),
            "parameters": parameters,
            "custom_syntax": term.flag("hasCustomAssemblyFormat"),
            "traits": sorted(traits),
            **self._prose(term),
        }
        return _with_format(pruned(entry), term.fields.get("assemblyFormat"))

    def _parameter(self, value: Record | str) -> Entry:
        if isinstance(value, str):
            return pruned(self._parameter_kind(value))
        entry = self._parameter_kind(value.text("cppType") or value.text("storageType") or value.text("cppClassName"))
        if not value.isa("AttrOrTypeParameter"):
            return pruned(entry)
        parser, printer = value.text("parser"), value.text("printer")
        if entry["kind"] == "enum" and (not parser or "enumKeyword" in parser):
            entry["bare"] = "stringify" in printer
        elif parser or (printer and not (entry["kind"] == "string" and value.isa("StringRefParameter"))):
            entry["custom"] = True
        entry["self_type"] = value.isa("AttributeSelfTypeParameter")
        default = value.text("defaultValue")
        if default:
            entry["optional"] = True
            if default in ("nullptr", "std::nullopt", "{}", value.text("cppStorageType") + "()"):
                entry["default"] = [None if entry.get("nullable") else _EMPTY_VALUES.get(entry["kind"])]
            else:
                expression: Expression = self.translator.code(default)
                entry["default"] = [expression]
                entry["custom"] = entry.get("custom") or expression is None
        return pruned(entry)

    def _parameter_kind(self, class_name: str) -> Entry:
        class_name = class_name.strip()
        container = _CONTAINER.fullmatch(class_name)
        if container is not None:
            inner = self._parameter_kind(container.group(2))
            if container.group(1) == "optional":
                return {**inner, "nullable": True}
            return {"kind": "array", "storage": f"ArrayRef<{bare(container.group(2))}>", "element": pruned(inner)}
        name = bare(class_name)
        integer = _INTEGER.fullmatch(_INTEGER_ALIASES.get(name, name))
        if integer is not None:
            return {"kind": "integer", "storage": name, "width": int(integer.group(2)), "unsigned": bool(integer[1])}
        if name in _SIMPLE_KINDS or name == "APInt":
            return {"kind": _SIMPLE_KINDS.get(name, "integer"), "storage": name}
        if name in _WRAPPED_ATTRIBUTES:
            return {"kind": "attribute", "storage": name}
        found = self.translator.find(class_name)
        if found is None or found.kind == "op":
            # By MLIR's convention, as for the base classes that only C++ defines.
            kind = "attribute" if name.endswith("Attr") else "unknown"
            return {"kind": kind, "storage": name}
        if found.kind == "enum":
            return {"kind": "enum", "storage": name, "enum": self.use_enum(found)}
        is_type = found.kind == "type" or (found.kind != "attribute" and _names_a_type(found))
        return {"kind": "type" if is_type else "attribute", **self._class(class_name)}


def _names_a_type(found: CppClass) -> bool:
    if found.kind == "interface":
        return found.of_types
    return found.kind == "builtin" and (found.name.endswith("Type") or found.name == "ValueSemantics")


def _with_format(entry: Entry, text: object) -> Entry:
    if isinstance(text, str):
        entry["format"] = " ".join(text.split())
    return entry


def _region(record: Record) -> Entry:
    entry: Entry = {"variadic": record.isa("VariadicRegion")}
    found = _BLOCK_COUNT.fullmatch(record.record("predicate").text("predExpr"))
    if found is not None:
        entry["min_blocks"] = 0 if found.group(1) == "OrLess" else int(found.group(2))
        entry["max_blocks"] = None if found.group(1) == "OrMore" else int(found.group(2))
    return pruned(entry)
