"""Hovers: the facts about what is under the cursor, and their text."""
