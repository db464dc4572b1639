"""The chat platforms and the terminal."""
