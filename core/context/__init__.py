"""The memory that goes in front of one message."""
