"""Searching memory and conversations."""
