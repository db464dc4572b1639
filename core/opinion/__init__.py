"""The optional model as a second reader: what it is asked, which of its answers hold, and what they change."""
