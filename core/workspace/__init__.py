"""The files around long-term memory: the index, the inbox, notes, posts and to-dos."""
