"""Fuzzes reading, sizing, dumping, checking, printing and encoding of bytecode, bare or in a JAX export."""

from harness import main

MAGIC = b"ML\xefR"
MAGIC_LENGTH = len(MAGIC)
HUGE_VARINTS = [b"\0" + b"\xff" * 8, b"\0" + b"\xff" * 7 + b"\x7f", b"\xf0\xff\xff\xff\x0f", b"\xfc\xff\xff"]


def mutate(data, seeds, rng):
    """Keeps the length, since a section whose size is off is refused before anything in it is read."""
    if len(data) <= MAGIC_LENGTH:
        return data
    at = rng.randrange(MAGIC_LENGTH, len(data))
    if (wrapper := data.find(MAGIC)) > 0 and rng.random() < 0.5:
        if rng.random() < 0.1:
            return data[:at]
        at = rng.randrange(wrapper)
    roll = rng.random()
    if roll < 0.4:
        new = bytes([2 * rng.randrange(24) + 1])
    elif roll < 0.7:
        new = bytes([(data[at] + rng.choice([-4, -2, 2, 4])) % 256])
    elif roll < 0.8:
        new = bytes([data[at] ^ 1 << rng.randrange(8)])
    elif roll < 0.9:
        new = rng.choice(HUGE_VARINTS)
    else:
        start = rng.randrange(len(data))
        new = data[start : start + rng.randint(1, 8)]
    return (data[:at] + new + data[at + len(new) :])[: len(data)]


if __name__ == "__main__":
    main("bytecode_path", [".mlirbc", ".jaxexport"], mutate)
