"""Pass logs as data, worked out on the printed text, so that no dialect need be known and no dump parsed."""
