"""Writes the exports in a folder. It needs a Python with `jax==0.10.2` and `flatbuffers`.

Their locations name this file's lines, which the tests find by the comments on them.
"""

import sys
from pathlib import Path

import jax.numpy as jnp
import numpy as np
from jax.experimental import pallas
from jax.sharding import AbstractMesh, NamedSharding, PartitionSpec

import jax

jax.config.update("jax_hlo_source_file_canonicalization_regex", ".*/")

TABLE = np.arange(64 * 16, dtype="float32").reshape(64, 16)
BIAS = np.linspace(0, 1, 16 * 8, dtype="float32").reshape(16, 8)
MESH = AbstractMesh((2, 2), ("rows", "columns"))


def model(tokens, scale):
    rows = jnp.asarray(TABLE)[tokens]  # the table
    return jax.nn.relu(rows * scale) @ BIAS  # the bias


def moved(tokens, scale):
    rows = jnp.asarray(TABLE)[tokens]  # the table, moved
    return jax.nn.relu(rows * scale) @ (BIAS + 1)  # another bias


def sharded(x):
    x = jax.lax.with_sharding_constraint(x, NamedSharding(MESH, PartitionSpec("rows", "columns")))
    specs = {"in_specs": PartitionSpec("rows", "columns"), "out_specs": PartitionSpec("rows")}
    return jnp.linalg.qr(jax.shard_map(lambda part: jax.lax.psum(part, "columns"), mesh=MESH, **specs)(x))[1]


def double(source, target):
    target[...] = source[...] * 2


def kernel(x):
    return pallas.pallas_call(double, out_shape=x)(x)  # the kernel


def write(function, *arguments, platform="cpu", vjp_order=0):
    exported = jax.export.export(jax.jit(function), platforms=[platform])(*arguments)
    stem = Path(sys.argv[1], function.__name__)
    data = exported.serialize(vjp_order)
    stem.with_suffix(".jaxexport").write_bytes(data)
    if function is not moved:
        stem.with_suffix(".mlir").write_text(exported.mlir_module())
    if function is model:
        stem.with_suffix(".mlirbc").write_bytes(exported.mlir_module_serialized)
        stem.with_suffix(".vjp.mlirbc").write_bytes(jax.export.deserialize(data).vjp().mlir_module_serialized)


INPUTS = jax.ShapeDtypeStruct((4,), jnp.int32), jax.ShapeDtypeStruct((), jnp.float32)
write(model, *INPUTS, vjp_order=1)
write(moved, *INPUTS)
write(sharded, jax.ShapeDtypeStruct((8, 8), jnp.float32))
write(kernel, jax.ShapeDtypeStruct((8, 128), jnp.float32), platform="tpu")
