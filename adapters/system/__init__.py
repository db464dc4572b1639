"""The machine's own programs: cron, systemd and launchd."""
