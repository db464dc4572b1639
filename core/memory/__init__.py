"""Long-term memory, its category files, the daily log and the session state."""
