"""Every float format is rounded and printed as mlir-opt does it."""

import math
import random

from irls.ir.terms.floats import float_bits, float_value
from irls.ir.terms.types import FLOAT_TYPES
from support.term_cases import differences


def test_bit_patterns_print_as_upstream_does():
    chance = random.Random(3)
    spellings = []
    for name, type_ in FLOAT_TYPES.items():
        patterns = range(2**type_.width) if type_.width <= 8 else [chance.getrandbits(type_.width) for _ in range(100)]
        # The top bit of an f80's fraction is set in all its normal numbers.
        spellings.append("[" + ", ".join(f"{bits | (name == 'f80') << 63:#x} : {name}" for bits in patterns) + "]")
    assert differences(spellings) == []


def test_decimals_round_as_upstream_does():
    chance = random.Random(4)
    values = [0.0, 1e-320, 1e300, 464.0, 465.0, 65519.0, 65520.0, 1e6, 1234567.0, 123456789000.0, 0.00012345678]
    values += [chance.randrange(1, 64) * 2.0 ** chance.randrange(-24, 14) for _ in range(100)]
    values += [10 ** chance.uniform(-46, 40) for _ in range(60)]
    literals = [f"{sign}{value:.17e}" for value in values for sign in ("", "-")]
    spellings = [
        "[" + ", ".join(f"{text} : {name}" for text in literals if name != "f8E8M0FNU" or text[0] != "-") + "]"
        for name in FLOAT_TYPES
    ]
    infinite = [f"1.0e999 : {name}" for name, type_ in FLOAT_TYPES.items() if type_.width >= 8]
    assert differences(spellings + infinite) == []


def test_many_elements_print_in_hexadecimal():
    spellings = [
        f"dense<[{', '.join(element(k) for k in range(count))}]> : tensor<{count}x{name}>"
        for count in (100, 101)
        for name, element in [
            ("i1", lambda k: str(k % 3 // 2)),
            ("i17", lambda k: str(k - 200)),
            ("f80", lambda k: f"{k}.1"),
            ("tf32", lambda k: f"-{k}.1"),
            ("complex<f16>", lambda k: f"({k}.0, 0.5)"),
        ]
    ]
    assert differences(spellings) == []


def test_values_come_back_from_their_bits():
    for type_ in FLOAT_TYPES.values():
        assert float_value(float_bits(2.0, type_), type_) == 2.0
    half = FLOAT_TYPES["f16"]
    assert [float_value(bits, half) for bits in (0x0001, 0xFC00, 0xC100)] == [2.0**-24, -math.inf, -2.5]
    assert math.isnan(float_value(0x7F, FLOAT_TYPES["f8E4M3FN"]))
