"""Files that are extreme in one way. Each is a function of `n`, beside the `n` that `fuzz/extreme.py` tries."""

from support.documents import holding

EXTREMES = {}
OP = '"a.b"() : () -> ()'


def extreme(n):
    def register(make):
        EXTREMES[make.__name__] = (make, n)
        return make

    return register


def giving(type_):
    return f'%r = "a.b"() : () -> ({type_})\n'


def aliases(first, step, n, sigil="#"):
    """`n` aliases after the first, each of which is `step` with the one before it for every `@`."""
    names = [f"{sigil}a{index}" for index in range(n + 1)]
    steps = [first, *(step.replace("@", name) for name in names)]
    return "".join(f"{name} = {text}\n" for name, text in zip(names, steps, strict=False))


@extreme(200_000)
def deep_regions(n):
    return '"a.b"() ({\n' * n + "}) : () -> ()\n" * n


@extreme(1000)
def nested_loops(n):
    loops = "".join(f"scf.for %i{index} = %n to %n step %n {{\n" for index in range(n))
    return f"func.func @f(%n: index) {{\n{loops}%s = arith.addi %i0, %n : index\n" + "}\n" * n + "return\n}\n"


@extreme(4000)
def nested_modules(n):
    return "module @m {\n" * n + "}\n" * n


@extreme(200_000)
def deep_unknown_regions(n):
    return "a.b {\n" * n + "}\n" * n


@extreme(200_000)
def unclosed_regions(n):
    return "module {\n" * n


@extreme(200_000)
def unclosed_brackets(n):
    return "a.b (\n" * n


@extreme(200_000)
def deep_array(n):
    return holding("[" * n + "]" * n)


@extreme(200_000)
def deep_dictionary(n):
    return holding("{a = " * n + "1" + "}" * n)


@extreme(200_000)
def deep_dense(n):
    return holding("dense<" + "[" * n + "1" + "]" * n + "> : tensor<1xi8>")


@extreme(200_000)
def deep_tuple(n):
    return giving("tuple<" * n + ">" * n)


@extreme(200_000)
def deep_function_type(n):
    return giving("(" * n + "i1" + ") -> i1" * n)


@extreme(200_000)
def deep_dialect_type(n):
    return giving("!llvm." + "array<1 x " * n + "i8" + ">" * n)


@extreme(200_000)
def deep_unknown_type(n):
    return giving("!a.b" + "<" * n + ">" * n)


@extreme(200_000)
def deep_location(n):
    return f"{OP} loc(" + '"n"(' * n + "unknown" + ")" * n + ")\n"


@extreme(200_000)
def deep_call_site(n):
    return f"{OP} loc(" + "callsite(unknown at " * n + "unknown" + ")" * n + ")\n"


@extreme(200_000)
def affine_sum(n):
    return holding("affine_map<(i, j) -> (" + " + ".join(["i", "j"] * (n // 2)) + ")>")


@extreme(200_000)
def affine_parentheses(n):
    return holding("affine_map<(i) -> (" + "(" * n + "i" + ")" * n + ")>")


@extreme(200_000)
def affine_negations(n):
    return holding("affine_map<(i) -> (" + "-" * n + "i)>")


@extreme(2_000_000_000)
def splat(n):
    return f"%c = arith.constant dense<1.5> : tensor<{n}x{n}xf32>\n"


@extreme(2_000_000_000)
def result_count(n):
    return f'%a:{n} = "a.b"() : () -> i32\n'


@extreme(5000)
def many_result_groups(n):
    return "".join(f"%a{index}:65536 = a.b\n" for index in range(n))


@extreme(2_000_000_000)
def result_number(n):
    return f'"a.b"(%a#{n}) : (i32) -> ()\n'


@extreme(2_000_000)
def long_integer(n):
    return holding("9" * n + " : i16000000")


@extreme(2_000_000)
def long_float(n):
    return holding("0." + "3" * n + "e" + "9" * n + " : f128")


@extreme(2_000_000)
def long_dimension(n):
    return giving("tensor<" + "9" * n + "xi1>")


@extreme(2**24)
def wide_type(n):
    return giving(f"i{n}")


@extreme(200_000)
def wide_elements(n):
    return holding(f"dense<[{', '.join(map(str, range(n)))}]> : tensor<{n}xi16384>")


@extreme(2**24 - 1)
def many_wide_integers(n):
    return "".join(holding(f"-{index + 1} : i{n}") for index in range(1000))


@extreme(2**24 - 1)
def wide_splat(n):
    return holding(f"dense<1> : tensor<4xi{n}>")


@extreme(60)
def doubling_arrays(n):
    return aliases("[1]", "[@, @]", n) + holding(f"#a{n}")


@extreme(60)
def doubling_types(n):
    return aliases("i1", "tuple<@, @>", n, "!") + giving(f"!a{n}") + '"a.c"(%r) : (i1) -> ()\n'


@extreme(60)
def doubling_dialect_types(n):
    return aliases("i8", "!llvm.struct<(@, @)>", n, "!") + f"%u = llvm.mlir.undef : !a{n}\n"


@extreme(60)
def doubling_locations(n):
    return aliases('loc("f":1:1)', "loc(callsite(@ at @))", n) + f"{OP} loc(#a{n})\n"


@extreme(22)
def many_copies_of_a_long_term(n):
    return aliases("[1]", "[@, @]", n) + "".join(holding(f"[#a{n}, {index}]") for index in range(5000))


@extreme(22)
def many_ops_with_a_long_term(n):
    return aliases("[1]", "[@, @]", n) + holding(f"#a{n}") * 5000


@extreme(20)
def many_long_text_entries(n):
    uses = "".join(giving(f"!llvm.array<{index} x !a{n}>")[5:] for index in range(5000))
    return aliases("i8", "!llvm.struct<(@, @)>", n, "!") + uses


@extreme(100_000)
def chain_of_arrays(n):
    return aliases("[1]", "[@]", n) + holding(f"#a{n}")


@extreme(50_000)
def chain_of_dialect_types(n):
    return aliases("i8", "!llvm.array<1 x @>", n, "!") + f"%u = llvm.mlir.undef : !a{n}\n"


@extreme(100_000)
def chain_of_locations(n):
    return aliases('loc("f":1:1)', 'loc("n"(@))', n) + f"{OP} loc(#a{n})\n"


@extreme(200_000)
def many_operands(n):
    return giving("i1") + f'"a.c"({", ".join(["%r"] * n)}) : ({", ".join(["i1"] * n)}) -> ()\n'


@extreme(50_000)
def many_arguments(n):
    return f"func.func @f({', '.join(f'%a{index}: i1' for index in range(n))}) {{\n  return\n}}\n"


@extreme(50_000)
def many_regions(n):
    return '"a.b"() (' + ", ".join([f"{{{OP}}}"] * n) + ") : () -> ()\n"


@extreme(50_000)
def many_blocks(n):
    blocks = "".join(f"cf.cond_br %c, ^b{index}, ^b{index // 2}\n^b{index}:\n" for index in range(n))
    return f"func.func @f(%c: i1) {{\n{blocks}return\n}}\n"


@extreme(50_000)
def blocks_with_one_exit(n):
    blocks = "".join(f"cf.cond_br %c, ^b{index}, ^exit\n^b{index}:\n" for index in range(n))
    return f"func.func @f(%c: i1) {{\n{blocks}return\n^exit:\nreturn\n}}\n"


@extreme(100_000)
def many_attributes(n):
    return holding("{" + ", ".join(f"k{index}" for index in range(n)) + "}")


@extreme(100_000)
def high_rank(n):
    return giving("memref<" + "2x" * n + "f32>")


@extreme(200_000)
def undefined_values(n):
    return "".join(f'"a.b"(%v{index}) : (i1) -> ()\n' for index in range(n))


@extreme(200_000)
def redefined_values(n):
    return giving("i1") * n


@extreme(200_000)
def syntax_errors(n):
    return "%a = arith.addi %b,\n" * n


@extreme(200_000)
def many_parts(n):
    return "// -----\n" * n


@extreme(20_000)
def many_parts_with_errors(n):
    return '"a.b"(%v) : (i1) -> ()\n// -----\n' * n


@extreme(200_000)
def names_without_commas(n):
    return "a.b " + "%a " * n


@extreme(100_000)
def many_returned_values(n):
    types = ", ".join(["i1"] * n)
    return f"func.func @f(%a: i1) -> ({types}) {{\n  return {', '.join(['%a'] * n)} : {types}\n}}\n"


@extreme(200_000)
def unclosed_escapes(n):
    return 'a.b "' + '\\"' * n


@extreme(200_000)
def unclosed_expectations(n):
    return "// expected-error {{" * n


@extreme(100_000)
def many_resource_sections(n):
    return "{-# #-}\n" * n


@extreme(50_000_000)
def line_of_ops(n):
    op = '"a.b"() {text = "' + "x" * 400 + '"} : () -> () '
    return op * (n // len(op))


@extreme(50_000_000)
def line_of_short_ops(n):
    return f"{OP} " * (n // (len(OP) + 1))


@extreme(50_000_000)
def line_of_weights(n):
    return holding(f'dense<"0x{"0123456789ABCDEF" * (n // 16)}"> : tensor<{n // 16 * 2}xi32>')


@extreme(50_000_000)
def line_of_numbers(n):
    return holding(f"dense<[{'1.25, 2.5e-1, ' * (n // 14)}0.0]> : tensor<{n // 14 * 2 + 1}xf32>")


@extreme(50_000_000)
def unclosed_string(n):
    return '"a.b"() {x = "' + "x" * n
