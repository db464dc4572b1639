"""Plain words in a chat, read as one of the commands."""
