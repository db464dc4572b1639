"""The layers of a workspace around long-term memory, and the chores that keep them in order."""
