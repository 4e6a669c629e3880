"""Terms: types, attributes, locations and affine expressions, all immutable and compared with `is`."""
