"""Finding memory again, and putting it in front of an agent."""
