"""From the turns of a day to its tasks, with no model."""
