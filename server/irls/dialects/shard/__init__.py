"""The `shard` dialect."""
