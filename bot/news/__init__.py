"""Fetching the news, and sending it on to Notion."""
