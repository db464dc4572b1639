"""The sources of the news digest, and Notion."""
