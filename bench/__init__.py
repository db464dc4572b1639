"""Speed and memory, measured on the real program. Run from the project's root: `python -m bench.night`."""
