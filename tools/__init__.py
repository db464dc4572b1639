"""For maintainers; not part of the installed program."""
