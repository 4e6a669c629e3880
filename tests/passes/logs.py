"""A small program, and logs of it."""

from support.outside import run_mlir_opt

SOURCE = """\
#twice = affine_map<(d0) -> (d0 * 2)>
func.func private @sink(index)
func.func private @unused()
func.func @walk(%n: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %same = arith.addi %n, %zero : index
  scf.for %i = %zero to %same step %one {
    %at = affine.apply #twice(%i)
    func.call @sink(%at) : (index) -> ()
  }
  %square = arith.muli %same, %same : index
  return %square : index
}
func.func @other(%x: f32) -> f32 {
  %a = math.exp %x : f32
  %b = math.exp %x : f32
  %c = arith.addf %a, %b : f32
  return %c : f32
}
"""
PIPELINE = "builtin.module(symbol-dce,func.func(cse,canonicalize),symbol-dce,convert-scf-to-cf,func.func(lower-affine))"
AFTER, BEFORE = "--mlir-print-ir-after-all", "--mlir-print-ir-before-all"
# Each run of a pass but the first, and whether it has anything to do.
RUNS = [
    ("CSE", "sink", False),
    ("Canonicalizer", "sink", False),
    ("CSE", "walk", False),
    ("Canonicalizer", "walk", True),
    ("CSE", "other", True),
    ("Canonicalizer", "other", False),
    ("SymbolDCE", "", False),
    ("SCFToControlFlowPass", "", True),
    ("LowerAffinePass", "sink", False),
    ("LowerAffinePass", "walk", True),
    ("LowerAffinePass", "other", False),
]


def make_log(*flags, source=SOURCE, pipeline=PIPELINE):
    return run_mlir_opt(source, f"--pass-pipeline={pipeline}", *flags).stderr.decode()


def dump(name, body, when="After"):
    return f"// -----// IR Dump {when} {name} ({name.split()[0].lower()}) //----- //\n{body.strip()}\n\n"


def line_of(text, needle, last=False):
    """From 1."""
    return text.count("\n", 0, text.rindex(needle) if last else text.index(needle)) + 1
