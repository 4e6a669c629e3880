"""Binary encodings of attributes and types: a module per dialect, which exports its `ENCODING`."""
