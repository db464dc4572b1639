"""The news digest. Everything in it is a stranger's text, so nothing here touches an agent's memory."""
