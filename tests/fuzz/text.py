"""Fuzzes parsing, checking, printing and encoding of text."""

import re

from harness import main

TOKEN = re.compile(rb'"(?:[^"\\\n]|\\.)*"|[0-9]+|x(?=[0-9?a-z\[])|[%^@#!]?[A-Za-z_0-9$.]+|->|\s+|.', re.DOTALL)
NUMBERS = b"0 1 2 3 7 -1 64 65 255 2147483648 9223372036854775807 -9223372036854775808 18446744073709551616".split()
OTHERS = (
    b'? * 1.5 1e999 0x7FF0 "" "\\FF" true unit [] {} () index none i0 i1 ui8 f16 f80 tensor<*xf32> memref<*xf32> '
    b"memref<f32> vector<f32> vector<[2]xi1> tensor<0xi1> tuple<> complex<f32> affine_map<()->()> array<i32> "
    b"array<i64:-1> dense<> @a::@b !a.b #a.b loc(unknown) distinct[0]<>"
).split()


def mutate(data, seeds, rng):
    """Mostly swaps a token for one of its kind, which gets past the parser and reaches the verifier."""
    tokens = TOKEN.findall(data)
    places = [index for index, token in enumerate(tokens) if not token.isspace()]
    if not places:
        return data
    at = rng.choice(places)
    token = tokens[at]
    roll = rng.random()
    if roll < 0.1:
        lines = data.splitlines(keepends=True)
        index = rng.randrange(len(lines))
        lines[index : index + rng.randrange(2)] = rng.choices(lines, k=rng.randrange(2))
        return b"".join(lines)
    if roll < 0.25:
        del tokens[at : at + rng.randint(1, 5)]
    elif roll < 0.35:
        tokens[at:at] = tokens[at : at + rng.randint(1, 5)]
    elif roll < 0.5:
        end = _end_of_term(tokens, at)
        tokens[at:end] = [rng.choice(OTHERS)]
    elif token.isdigit():
        tokens[at] = rng.choice(NUMBERS)
    else:
        source = tokens if roll < 0.85 else TOKEN.findall(rng.choice(seeds))
        starts = [index for index, other in enumerate(source) if _kind(other) == _kind(token)]
        if starts:
            start = rng.choice(starts)
            tokens[at : _end_of_term(tokens, at)] = source[start : _end_of_term(source, start)]
    return b"".join(tokens)


def _kind(token):
    return (b"." in token, b"a") if token[:1].isalpha() else (False, token[:1])


def _end_of_term(tokens, at):
    """After the token at `at`, with the brackets that it opens or that follow it."""
    depth = 0
    for index in range(at + (tokens[at + 1 : at + 2] == [b"<"]), len(tokens)):
        depth += (tokens[index] in b"<[") - (tokens[index] in b">]")
        if depth <= 0:
            return index + 1
    return at + 1


if __name__ == "__main__":
    main("text_path", [".mlir"], mutate)
