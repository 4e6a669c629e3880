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

# Each module adds to the time that an install takes, so only those that profiles show are here.
COMPILED = {
    "analysis": "dominance printed_names symbols views",
    "analysis/verifier": "agreement item_checks name_checks plans rules spec_checks trait_checks verify",
    "base": "buffer job",
    "bytecode": "field_writer layout varint",
    "bytecode/read": "container cursor decoder ir_builder reader scan",
    "bytecode/report": "owners users",
    "bytecode/write": "ir_section op_plans outline outline_repair pools sink table_sections tables text_entries "
    "use_order writer",
    "dialects/builtin": "writing",
    "dialects/shared": "clauses common_checks function_like region_checks symbol_checks",
    "ide/display": "folds",
    "ir": "build core dispose forms handles implicit interning names offsets runs unit walk",
    "ir/terms": "affine attributes dense floats locations lookalike_types term types",
    "parse": "binder declarations fragment free_literals generated_regions generic lines opaque ops reader regions "
    "templates",
    "printer": "custom custom_writer expansion file_text generic",
    "specs": "constraints dialect expressions extension op_forms op_parser registry spec syntax_hooks",
    "specs/formats": "assembly op_formats plan",
    "specs/packs": "pack spec_reader",
    "syntax": "aliases attributes dense dialect_names literals locations memo nesting numbers scanner terms types",
    # Here because it subclasses the scanner's `Listener`.
    "toolchain": "structure",
}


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
                return [made for (made,) in pool.map(lambda source: compile_files([source], **options), sources)]

        self.compiler.compile = compile_in_parallel
        super().build_extensions()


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
