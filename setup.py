"""Compiles the hot modules with mypyc where a C compiler works. `IRLS_PURE=1` and editable installs stay pure."""

import os
import shutil
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# Each module adds to the time that an install takes. Here are those that profiles show, and those that every command
# loads, since one compiled module imports another without searching for it.
COMPILED = {
    "analysis": "dominance isolation numbering printed_names static_values symbols views",
    "analysis/verifier": "agreement hints item_checks name_checks plans rules spec_checks trait_checks unknown_ops "
    "verify",
    "base": "buffer codes job positions wording",
    "bytecode": "builtin_codes encoding field_reader field_writer jax_export layout varint versions",
    "bytecode/read": "container cursor decoder ir_builder reader scan",
    "bytecode/report": "owners users",
    "bytecode/write": "ir_section kept losses op_plans options outline outline_repair pools resources sink "
    "table_sections tables text_entries use_order writer",
    "cli": "convert files project",
    "cli/commands": "encode",
    "dialects/arith": "checks syntax",
    "dialects/builtin": "encoding syntax writing",
    "dialects/func": "checks syntax",
    "dialects/shared": "clauses common_checks function_like index_lists region_checks slices symbol_checks",
    "ide/display": "folds",
    "ir": "build core dispose findings forms handles implicit interning names offsets origin runs traits type_id unit "
    "walk",
    "ir/terms": "affine attributes definitions dense floats locations lookalike_types term types",
    "parse": "binder braces context damage declarations driver fragment free_literals generated_regions generic lines "
    "opaque ops reader regions template_shapes templates",
    "printer": "custom custom_writer expansion file_text floats generic literals terms",
    "specs": "constraints dialect dialect_locations enums expressions extension op_forms op_parser registry spec "
    "syntax_hooks",
    "specs/formats": "assembly op_formats plan",
    "specs/packs": "pack spec_reader",
    "syntax": "aliases attributes dense dialect_names literals locations memo nesting numbers scanner terms types",
    # Here because it subclasses the scanner's `Listener`.
    "toolchain": "structure",
    "workspace": "sizes source",
}
# Reading the headers takes longer than compiling a small module, so this many share one run of the compiler.
MODULES_PER_RUN = 8


class BuildAllOrNothing(build_ext):
    """The modules share one library, so half of them would be no use."""

    def run(self):
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            self.warn(f"installing as pure Python, because compiling failed: {error}")
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []

    def build_extensions(self):
        compile_files = self.compiler.compile

        def compile_in_parallel(sources, **options):
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                runs = pool.map(lambda source: compile_files([source], **options), batched(sources))
                return [made for (made,) in runs]

        self.compiler.compile = compile_in_parallel
        self.parallel = os.cpu_count()
        super().build_extensions()


def batched(sources):
    """With the modules' C files replaced by fewer, each of which includes several."""
    modules = [Path(source) for source in sources if Path(source).name.startswith("__native_irls___")]
    batches = []
    for start in range(0, len(modules), MODULES_PER_RUN):
        batch = modules[start].with_name(f"batch_{start}.c")
        batch.write_text("".join(f'#include "{module.name}"\n' for module in modules[start : start + MODULES_PER_RUN]))
        batches.append(str(batch))
    return [*batches, *(source for source in sources if Path(source) not in modules)]


def has_compiler():
    command = os.environ.get("CC") or sysconfig.get_config_var("CC")
    return not command or shutil.which(command.split()[0])


def extensions(folder):
    if os.environ.get("IRLS_PURE") or "bdist_wheel" not in sys.argv or not has_compiler():
        return []
    from mypyc.build import mypycify

    flags = ["--ignore-missing-imports", "--follow-imports=silent", f"--cache-dir={folder}/cache"]
    paths = [f"server/irls/{package}/{name}.py" for package, names in COMPILED.items() for name in names.split()]
    return mypycify(
        flags + paths, group_name="irls_native", multi_file=True, opt_level="1", debug_level="0", target_dir=folder
    )


# A fresh folder, because after a failed compile setuptools would ship the libraries of an older one.
with tempfile.TemporaryDirectory() as build:
    setup(
        packages=[*find_packages("server"), "irls.grammar"],
        package_dir={"": "server", "irls.grammar": "grammar"},
        ext_modules=extensions(os.path.join(build, "c")),
        cmdclass={"build_ext": BuildAllOrNothing},
        options={"build": {"build_base": build}},
    )
