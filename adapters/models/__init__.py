"""The optional language and embedding models."""
