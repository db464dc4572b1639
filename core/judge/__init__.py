"""Which of the owner's words are worth keeping."""
