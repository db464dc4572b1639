"""Jobs, and whatever runs them on time."""
