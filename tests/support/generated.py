"""Random valid IR, as text. `chance` is a `random.Random`."""

from itertools import count

SCALARS = ["i1", "i8", "si16", "ui32", "i64", "i77", "index", "f16", "bf16", "f32", "f64"]
INTEGERS = {"i8": 8, "si16": 16, "i64": 64, "i77": 77, "index": 64}
WORDS = ["", "a", "two words", "\\00\\FF", "größe", '\\"', "%x", "// no"]


class Generator:
    def __init__(self, chance):
        self.chance = chance
        self.names = count()
        self.types = [self.type(2) for _ in range(4)]

    def some(self, make, most, *arguments):
        return ", ".join(make(*arguments) for _ in range(self.chance.randint(0, most)))

    def type(self, depth):
        scalar = self.chance.choice(SCALARS)
        size = self.chance.choice([1, 3, 200, 2**40])
        makers = [
            lambda: scalar,
            lambda: f"tensor<{size}x?x{scalar}>",
            lambda: f"vector<2x[{size}]x{scalar}>",
            lambda: f"memref<{size}x{scalar}, strided<[2], offset: ?>, 3>",
            lambda: f"!{self.chance.choice('abc')}.t<{size}>",
            lambda: f"tuple<{self.some(self.type, 3, depth - 1)}>",
            lambda: f"({self.some(self.type, 2, depth - 1)}) -> ({self.some(self.type, 2, depth - 1)})",
        ]
        return self.chance.choice(makers if depth else makers[:-2])()

    def integer(self, type_):
        bound = 2 ** self.chance.randrange(INTEGERS[type_])
        return str(self.chance.randrange(-bound, bound))

    def attribute(self, depth):
        choose = self.chance.choice
        integer = choose(list(INTEGERS))
        length = self.chance.randint(1, 10)
        makers = [
            lambda: choose(["unit", "true", "@s", "@s::@t", "distinct[0]<>", "distinct[4]<1>"]),
            lambda: f"{self.integer(integer)} : {integer}",
            lambda: f"{self.chance.randint(-9999, 9999)}.5e{self.chance.randint(-50, 0)} : {choose(SCALARS[-4:])}",
            lambda: f'"{choose(WORDS)}"',
            lambda: f"#{choose('abc')}.n{self.chance.randrange(300)}",
            lambda: f"array<i64: 0, {self.integer('i64')}>",
            lambda: f"dense<[{', '.join(self.integer(integer) for _ in range(length))}]> : tensor<{length}x{integer}>",
            lambda: f"dense<[{', '.join(choose(['true', 'false']) for _ in range(length))}]> : vector<{length}xi1>",
            lambda: f"affine_map<(i)[s] -> (i * {length} + s - {self.chance.randrange(4)}, s floordiv {length})>",
            lambda: self.type(1),
            lambda: f"[{self.some(self.attribute, 4, depth - 1)}]",
            lambda: self.dictionary(depth - 1),
        ]
        return choose(makers if depth else makers[:-2])()

    def dictionary(self, depth):
        keys = self.chance.sample(["k", "z.y", '"a key"', "K"], self.chance.randint(0, 3))
        return "{" + ", ".join(f"{key} = {self.attribute(depth)}" for key in keys) + "}"

    def location(self, depth):
        makers = [
            lambda: "unknown",
            lambda: f'"{self.chance.choice(["<stdin>", "m.py"])}":{self.chance.randrange(200)}:1',
            lambda: f'"n"({self.location(depth - 1)})',
            lambda: f"callsite({self.location(depth - 1)} at {self.location(depth - 1)})",
            lambda: f"fused[{self.some(self.location, 3, depth - 1)}]",
        ]
        return self.chance.choice(makers if depth else makers[:2])()

    def trailing_location(self):
        return f" loc({self.location(2)})" if self.chance.random() < 0.3 else ""

    def values(self, most):
        return [(f"%v{next(self.names)}", self.chance.choice(self.types)) for _ in range(self.chance.randint(0, most))]

    def op(self, results, visible, depth, successors=()):
        chance = self.chance
        operands = [chance.choice(visible[-6:]) for _ in range(chance.choice([0, 1, 2, 9]) if visible else 0)]
        regions = [self.region(visible, depth - 1) for _ in range(chance.choice([0, 0, 1, 2]) if depth else 0)]
        return (
            (f"{', '.join(name for name, _ in results)} = " if results else "")
            + f'"{chance.choice("abc")}.op{chance.randrange(200)}"({", ".join(name for name, _ in operands)})'
            + (f"[{', '.join(successors)}]" if successors else "")
            + (f" ({', '.join(regions)})" if regions else "")
            + f" {self.dictionary(2)} : ({', '.join(type_ for _, type_ in operands)})"
            + f" -> ({', '.join(type_ for _, type_ in results)}){self.trailing_location()}\n"
        )

    def graph(self, visible, depth):
        """The ops of a region with one block, where a use may come before its definition."""
        results = [self.values(3) for _ in range(self.chance.randint(1, 4))]
        visible = [*visible, *[value for values in results for value in values]]
        return "".join(self.op(values, visible, depth) for values in results)

    def region(self, visible, depth):
        """Block n branches only to n + 1 and backwards, so it dominates the later ones, wherever it is written."""
        visible = list(visible) if self.chance.random() < 0.7 else []
        block_count = self.chance.choice([0, 1, 1, 2, 4])
        blocks = []
        for index in range(block_count):
            arguments = self.values(2)
            visible += arguments
            text = (
                f"^b{index}({', '.join(f'{name}: {type_}{self.trailing_location()}' for name, type_ in arguments)}):\n"
            )
            if block_count == 1:
                text += self.graph(visible, depth)
            else:
                results = self.values(2)
                text += self.op(results, visible, depth)
                visible += results
                targets = [index + 1] * (index + 1 < block_count) + [self.chance.randint(1, max(index, 1))]
                text += self.op([], visible, 0, [f"^b{target}" for target in targets])
            blocks.append(text)
        later = blocks[1:]
        self.chance.shuffle(later)
        return "{\n" + "".join(blocks[:1] + later) + "}"

    def file(self):
        # With more than 128 entries, some indices take two bytes.
        entries = ", ".join(f"#{'abc'[n % 3]}.n{n}" for n in range(self.chance.choice([0, 110, 300])))
        return self.graph([], 3) + f'"a.table"() {{k = [{entries}]}} : () -> ()\n'
