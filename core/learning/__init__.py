"""From corrections and failures to learnings, rules, retrospectives, skills and scheduled jobs."""
