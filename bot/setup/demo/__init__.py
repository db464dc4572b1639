"""An invented installation to try clawdiary on."""
