"""The importer: from the JSON that `llvm-tblgen --dump-json` writes to packs."""
