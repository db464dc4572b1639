"""The handlers of the command table."""
