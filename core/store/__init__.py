"""Markdown entries, the write path, undo and proposals, and all the SQL of `state.db`."""
