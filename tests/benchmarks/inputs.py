"""Generated inputs of the kinds that people open: a model in Linalg, the same lowered, and awkward files."""

import itertools
import random
import subprocess

LOWERING = (
    "--one-shot-bufferize=bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map",
    "--convert-linalg-to-loops", "--expand-strided-metadata", "--lower-affine", "--convert-scf-to-cf",
    "--convert-to-llvm", "--reconcile-unrealized-casts",
)  # fmt: skip
WIDTH, HIDDEN, HEADS = 1024, 4096, 16


def tensor(shape):
    return f"tensor<{'x'.join(map(str, shape))}xf32>"


class Decoder:
    """Writes the layers of a transformer as an exporter does. A value is its name and its shape."""

    def __init__(self):
        self.lines = []
        self.arguments = []
        self._numbers = itertools.count()

    def op(self, text, shape=None):
        name = f"%{next(self._numbers)}"
        self.lines.append(f"{name} = {text}")
        return name, shape

    def weight(self, *shape):
        self.arguments.append(f"%arg{len(self.arguments)}: {tensor(shape)}")
        return f"%arg{len(self.arguments) - 1}", shape

    def output(self, shape):
        return f"outs({self.op(f'tensor.empty() : {tensor(shape)}')[0]} : {tensor(shape)})"

    def inputs(self, *values):
        return f"ins({', '.join(name for name, _ in values)} : {', '.join(tensor(shape) for _, shape in values)})"

    def each(self, scalar, *values):
        shape = values[0][1]
        maps = ", ".join([f"#map{len(shape)}"] * (len(values) + 1))
        kinds = ", ".join(['"parallel"'] * len(shape))
        traits = f"{{indexing_maps = [{maps}], iterator_types = [{kinds}]}}"
        result = self.op(f"linalg.generic {traits} {self.inputs(*values)} {self.output(shape)} {{", shape)
        names = [f"%in_{n}" for n in range(len(values))]
        self.lines += [
            f"^bb0({', '.join(f'{name}: f32' for name in names)}, %out: f32):",
            f"  %r = {scalar} {', '.join(names)} : f32",
            "  linalg.yield %r : f32",
            f"}} -> {tensor(shape)}",
        ]
        return result

    def split(self, value, heads):
        rows, width = value[1]
        shape = (rows, heads, width // heads)
        types = f"{tensor(value[1])} into {tensor(shape)}"
        return self.op(f"tensor.expand_shape {value[0]} [[0], [1, 2]] output_shape {list(shape)} : {types}", shape)

    def merge(self, value):
        rows, heads, width = value[1]
        shape = (rows, heads * width)
        return self.op(
            f"tensor.collapse_shape {value[0]} [[0], [1, 2]] : {tensor(value[1])} into {tensor(shape)}", shape
        )

    def project(self, value, width):
        shape = (value[1][0], width)
        operands = self.inputs(value, self.weight(value[1][1], width))
        product = self.op(f"linalg.matmul {operands} {self.output(shape)} -> {tensor(shape)}", shape)
        return self.each("arith.addf", product, self.weight(*shape))

    def normalise(self, value):
        scale = self.each("math.rsqrt", self.each("arith.mulf", value, value))
        return self.each("arith.mulf", self.each("arith.mulf", value, scale), self.weight(*value[1]))

    def rotate(self, value):
        heads = self.split(value, HEADS)
        turned = self.each("arith.mulf", self.each("arith.negf", heads), self.weight(*heads[1]))
        return self.merge(self.each("arith.addf", self.each("math.cos", heads), turned))

    def smooth(self, value):
        """A kernel that is written as loops."""
        name, (rows, width) = value
        buffer = f"memref<{rows}x{width}xf32>"
        source = self.op(f"bufferization.to_buffer {name} : {tensor(value[1])} to {buffer}")[0]
        target = self.op(f"memref.alloc() : {buffer}")[0]
        self.lines += [
            f"affine.for %i = 0 to {rows} {{",
            f"  affine.for %j = 0 to {width} {{",
            f"    %x = memref.load {source}[%i, %j] : {buffer}",
            "    %above = arith.cmpf ogt, %x, %zero : f32",
            "    %e = math.exp %x : f32",
            "    %y = arith.select %above, %x, %e : f32",
            f"    memref.store %y, {target}[%i, %j] : {buffer}",
            "  }",
            "}",
        ]
        return self.op(f"bufferization.to_tensor {target} restrict : {buffer} to {tensor(value[1])}", value[1])

    def layer(self, state):
        normal = self.normalise(state)
        query, key, content = (self.project(normal, WIDTH) for _ in range(3))
        scores = self.smooth(self.each("arith.mulf", self.rotate(query), self.rotate(key)))
        state = self.each("arith.addf", state, self.project(self.each("arith.mulf", scores, content), WIDTH))
        normal = self.normalise(state)
        gated = self.each("arith.mulf", self.smooth(self.project(normal, HIDDEN)), self.project(normal, HIDDEN))
        return self.each("arith.addf", state, self.project(gated, WIDTH))


def linalg_model(layers):
    decoder = Decoder()
    state = decoder.weight(8, WIDTH)
    for _ in range(layers):
        state = decoder.layer(state)
    body = ["%zero = arith.constant 0.0 : f32", *decoder.lines, f"return {state[0]} : {tensor(state[1])}"]
    lines = [
        "#map2 = affine_map<(d0, d1) -> (d0, d1)>",
        "#map3 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>",
        f"func.func @decode({', '.join(decoder.arguments)}) -> {tensor(state[1])} {{",
        *body,
        "}",
    ]
    return "\n".join(lines)


def through(mlir_opt, text, *flags):
    """The finished process."""
    return subprocess.run([mlir_opt, *flags], input=text, capture_output=True, text=True, check=True)


def in_function(lines):
    return "\n".join(["func.func @main() {", *lines, "  return", "}", ""])


def small_functions(count):
    return "".join(
        f"func.func @step{n}(%x: i64) -> i64 {{\n"
        f"  %k = arith.constant {n} : i64\n"
        "  %y = arith.muli %x, %k : i64\n"
        f"  %z = call @step{n * 7 % count}(%y) : (i64) -> i64\n"
        "  return %z : i64\n}\n"
        for n in range(count)
    )


def distinct_ops(count):
    """No two lines are alike, even without their names."""
    kinds = (
        "  %m{n} = memref.alloc() : memref<{n}xi32>",
        "  %d{n} = memref.rank %m{n} {{my.n = {n}}} : memref<{n}xi32>",
    )
    return in_function(kind.format(n=n + 1) for n in range(count // 2) for kind in kinds)


def after_constant(literal, type_):
    """The constant is on line 1."""
    return in_function([f"  %weights = arith.constant dense<{literal}> : {type_}", "  %next = arith.constant 1 : i8"])


def decimal_constant(side):
    chance = random.Random(1)
    rows = (", ".join(f"{chance.uniform(-1, 1):e}" for _ in range(side)) for _ in range(side))
    return after_constant(f"[[{'], ['.join(rows)}]]", tensor((side, side)))


def hex_constant(size):
    return after_constant(f'"0x{random.Random(1).randbytes(size).hex()}"', f"tensor<{size}xi8>")


def unlike_any_other(number):
    """A small file that shares no type or location with that of another number."""
    return in_function(f'  %t{n} = tensor.empty() : tensor<{number}x{n}xf32> loc("{number}.{n}")' for n in range(200))


def write_test_suite(folder, count):
    for number in range(count):
        path = folder / f"dialect{number // 100}" / f"test{number}.mlir"
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(f"func.func @case_{number}_{n}() {{\n  return\n}}\n" for n in range(5)))
