"""Conversations in no host's terms: turns, and who spoke them."""
