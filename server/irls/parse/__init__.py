"""From text to IR, whole or edit by edit."""
