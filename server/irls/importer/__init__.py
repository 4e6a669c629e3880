"""Makes packs, mostly from the JSON that `llvm-tblgen --dump-json` writes."""
