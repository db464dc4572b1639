"""Pure functions on text: words, dates, secrets, and comparing two lines."""
