"""Turns, and who spoke them."""
