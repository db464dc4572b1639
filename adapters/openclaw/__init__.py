"""OpenClaw's command line."""
