"""The nightly run. It calls the other packages, and none of them calls it."""
