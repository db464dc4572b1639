"""The bot in a chat: who may speak, what they typed, and how answers get out."""
