"""What waits for the owner's word, and what their answer does."""
