"""Memory itself: synchronous, with settings and the clock passed in."""
