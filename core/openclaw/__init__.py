"""The only code that knows how OpenClaw stores things. Nothing here writes to the host."""
