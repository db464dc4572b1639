"""From an agent's turns to its day: tasks, failures and the summary file."""
