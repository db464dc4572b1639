"""The front end: entry points, settings, the command table and its wording."""
