"""The second pass of the writer: counts each op's references, in the order in which MLIR numbers them.

Equal ops share an `OpForm`, so all but an op's location is visited once per form and then multiplied.
"""

from librt.vecs import vec
from mypy_extensions import i64

from irls.base.diagnostic import InputError
from irls.base.wording import in_backticks
from irls.bytecode import versions
from irls.bytecode.refusal import Refusal
from irls.bytecode.write.losses import Losses
from irls.bytecode.write.outline import BlockMark, FormUse, Outline
from irls.bytecode.write.tables import PresentEntry, RankedEntry, Tables
from irls.ir.forms import NO_PROPERTIES, OpForm, OpName
from irls.ir.origin import Origin
from irls.ir.terms.attributes import EncodedAttr, dictionary_attr
from irls.specs.properties.struct import UnregisteredDescriptor
from irls.specs.registry import Registry


class OpPlan:
    """What the ops of one form refer to."""

    def __init__(self, use: FormUse, name: int) -> None:
        self.use = use
        # The serial of its name.
        self.name = name
        self.results: list[RankedEntry] = []
        self.dictionary: RankedEntry | None = None
        # The parts of its properties record, if it has one.
        self.record: list[object] | None = None

    def entries(self) -> list[RankedEntry]:
        found = [*self.results] if self.dictionary is None else [*self.results, self.dictionary]
        for part in self.record or []:
            if isinstance(part, RankedEntry):
                found.append(part)
            elif isinstance(part, PresentEntry):
                found.append(part.entry)
        return found


class Planner:
    def __init__(
        self, outline: Outline, tables: Tables, registry: Registry, version: int, origin: Origin | None, losses: Losses
    ) -> None:
        # By `FormUse.number`.
        self.plans: list[OpPlan | None] = [None] * len(outline.forms)
        # The serials of each op's location, and of the type and location of each block's arguments.
        self.locations = vec[i64]([0] * len(outline.ops))
        self.arguments: dict[BlockMark, list[int]] = {}
        # Imported ops whose records only C++ can write. MLIR reads them as it does those of unregistered ops.
        self.unregistered = _without_layout(outline, tables, registry) if origin is None else set()

        self._outline = outline
        self._tables = tables
        self._registry = registry
        self._version = version
        self._origin = origin
        self._losses = losses
        self._names: dict[OpName, int] = {}
        self._blocks = _blocks_in_numbering_order(outline)[::-1]
        # The next op to visit, and how many are left in its block.
        self._next = 0
        self._left = 1

    def advance(self, budget: int) -> bool:
        """Visit about `budget` more ops. Returns whether any are left."""
        outline = self._outline
        tables = self._tables
        while budget > 0:
            budget -= 1
            if self._left:
                index = tables.current_op = self._next
                use = outline.uses[index]
                known = tables.entry_count
                if self.plans[use.number] is None:
                    self.plans[use.number] = self._plan(use)
                    budget -= 8
                location = outline.locations[index]
                self.locations[index] = (
                    tables.visit_site(outline.sites[index]) if location is None else tables.visit(location).serial
                )
                budget -= 4 * (tables.entry_count - known)
                self._next = outline.ends[index]
                self._left -= 1
            elif self._blocks:
                self._enter(self._blocks.pop())
            else:
                return False
        return True

    def finish(self) -> list[OpPlan]:
        """Count the repeats of each form."""
        plans = [plan for plan in self.plans if plan is not None]
        for plan in plans:
            repeats = plan.use.count - 1
            if repeats:
                self._tables.op_names.tally.counts[plan.name] += repeats
                for entry in plan.entries():
                    entry.count_uses(repeats)
        return plans

    def _enter(self, mark: BlockMark) -> None:
        tables = self._tables
        tables.current_op = mark.holder.index
        serials: list[int] = []
        for position, argument in enumerate(mark.block.arguments):
            location = tables.visit_location(mark.locations[position])
            serials.append(tables.visit(argument.type).serial)
            serials.append(location)
        if serials:
            self.arguments[mark] = serials
        self._next = mark.before
        self._left = mark.op_count

    def _plan(self, use: FormUse) -> OpPlan:
        form = use.form
        tables = self._tables
        if form.opaque:
            raise Refusal(f"the syntax of `{form.name.name}` is not known", tables.place())
        plan = OpPlan(use, self._visit_name(form.name))
        plan.results = [tables.visit(type_) for type_ in form.result_types]
        dictionary = form.attributes
        has_record = form.properties is not NO_PROPERTIES
        if has_record and form.name in self.unregistered and self._version >= versions.PROPERTIES:
            has_record = self._registry.descriptor(form.name).to_attribute(form.properties.data) is not None
        if has_record and not form.name.registered:
            self._refuse_foreign_properties(form)
        if has_record and self._version < versions.PROPERTIES:
            has_record = False
            inherent = self._registry.descriptor(form.name).inherent_entries(form.properties.data)
            dictionary = dictionary_attr(dictionary.entries | inherent)
            self._warn_of_lost_properties(form)
        if dictionary.entries:
            plan.dictionary = tables.visit(dictionary)
        if has_record:
            plan.record = self._record(form)
        if form.dropped_keys:
            message = f"`{form.name.name}` has no property {in_backticks(form.dropped_keys)}, so bytecode leaves it out"
            self._losses.add("unknown-property", tables.place(), message)
        return plan

    def _refuse_foreign_properties(self, form: OpForm) -> None:
        origin = self._origin
        if origin is None or not origin.registered.get(form.name.name, False):
            return
        opaque = isinstance(form.properties.data[0], EncodedAttr)
        problem = "are in a layout that is not known" if opaque else f"do not fit MLIR {self._registry.release}"
        message = f"the properties that `{origin.producer}` gave `{form.name.name}` {problem}"
        raise Refusal(message, self._tables.place())

    def _record(self, form: OpForm) -> list[object]:
        writer = self._tables.new_writer()
        try:
            descriptor = self._registry.descriptor(form.name)
            if form.name in self.unregistered:
                UnregisteredDescriptor().write(writer, (descriptor.to_attribute(form.properties.data),))
            else:
                descriptor.write(writer, form.properties.data)
        except InputError as error:
            raise Refusal(f"cannot write the properties of `{form.name.name}`: {error}", self._tables.place()) from None
        self._tables.visit_record(writer.parts)
        return writer.parts

    def _warn_of_lost_properties(self, form: OpForm) -> None:
        lost = self._registry.descriptor(form.name).lost_below_version_5(form.properties.data)
        if lost:
            message = (
                f"bytecode version {self._version} drops {in_backticks(lost)} of `{form.name.name}`; use 5 or later"
            )
            self._losses.add("lost-property", self._tables.place(), message)

    def _visit_name(self, name: OpName) -> int:
        names = self._tables.op_names
        serial = self._names.get(name)
        if serial is not None:
            names.tally.counts[serial] += 1
            return serial
        if not name.registered and self._might_be_registered(name):
            message = f"there is no pack for `{name.name}`, which MLIR would write as a registered op"
            raise Refusal(message, self._tables.place())
        if name in self.unregistered or (
            self._origin is None and not name.registered and self._registry.is_imported(name)
        ):
            reason = "only C++ can encode its properties" if name.registered else "the import lacks it"
            what = f"`{name.name}` is written as an unregistered op, since {reason}"
            self._losses.note_inexact(name.dialect, self._tables.place(), what)
        serial = self._names[name] = names.add(name, self._tables.dialect(name.dialect))
        return serial

    def _might_be_registered(self, name: OpName) -> bool:
        if self._origin is not None and name.name in self._origin.registered:
            return False
        registry = self._registry
        return name.has_dialect and (
            name.dialect in self._tables.unpacked
            or registry.rejects_unknown_ops(name.dialect)
            or registry.has_broken_entry(name)
            or (registry.is_imported(name) and not registry.is_only_imported(name.dialect))
        )


def _without_layout(outline: Outline, tables: Tables, registry: Registry) -> set[OpName]:
    """Bytecode says once for each name whether it is registered, so one such op decides for all."""
    names: set[OpName] = set()
    for form in outline.forms if registry.folders else ():
        if (
            form.name.registered
            and form.properties is not NO_PROPERTIES
            and registry.is_only_imported(form.name.dialect)
        ):
            try:
                registry.descriptor(form.name).write(tables.new_writer(), form.properties.data)
            except InputError:
                names.add(form.name)
    return names


def _blocks_in_numbering_order(outline: Outline) -> list[BlockMark]:
    """MLIR keeps a stack of regions, so it visits later regions first."""
    blocks: list[BlockMark] = []
    stack = [] if outline.root is None else list(outline.regions[outline.root])
    while stack:
        region = stack.pop()
        blocks += region.blocks
        for holder in region.inner:
            stack += outline.regions[holder]
    return blocks
