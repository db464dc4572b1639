"""From turns to items, summaries and long-term memory."""
