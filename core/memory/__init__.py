"""Markdown entries, and the one path by which workspace files change."""
