"""The scheduled jobs: their table, their work, and who runs them."""
