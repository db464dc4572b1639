"""Setting up: the first questions, the checks of `doctor`, and the demo."""
