"""How much each signal counts. `python -m bench.diary` fits these tables, and docs/figures.md says on what."""

NEW_SUBJECT = {
    "always": -0.44,
    "length": 0.48,
    "tiny": -1.53,
    "goes_on": -0.5,
    "shifts": 0.54,
    "points": -0.57,
    "pause": 0.53,
    "other_session": 0.89,
    "after_a_question": -0.53,
    "after_no_answer": -1.84,
    "after_success": 0.62,
    "repeats_the_owner": -2.37,
    "repeats_the_agent": -1.65,
    "same_subject": -2.93,
    "same_subject_around": -3.32,
}
SAME_TASK = {
    "always": -1.84,
    "repeats_the_owner": 2.23,
    "repeats_the_agent": 1.26,
    "same_subject": 5.48,
    "cut": -0.32,
    "between": -0.68,
    "smaller": -0.2,
}
NOT_DONE = {
    "always": -2.0,
    "opens_with_success": -0.7,
    "opens_with_trouble": 0.8,
    "trouble": 0.4,
    "needs_the_owner": 0.9,
    "under_way": 0.6,
}
IMPORTANCE = {
    "messages": 0.8,
    "minutes": 0.43,
    "words": 0.18,
    "installs_and_sends": 0.3,
    "replies_with_work": 0.12,
    "success": 0.24,
}

# Set by reading, since no label says which line reads best.

TITLE = {
    "subject": 3.0,
    "name": 0.4,
    "asks": 0.6,
    "worked": 0.2,
    "short": -1.5,
    "points": -0.3,
    "cut": -0.5,
    "goes_on": -0.4,
    "complains": -0.7,
    "thanks": -1.5,
    "later_message": -0.5,
    "later_sentence": -0.15,
    "agents": -1.1,
    "heading": 0.3,
}
OUTCOME = {
    "always": 0.6,
    "verdict": 1.3,
    "subject": 1.6,
    "particulars": 0.3,
    "worked": 0.4,
    "contradicts": -1.0,
    "leads_in": -1.2,
    "heading": -1.2,
    "listed": -0.5,
    "short": -1.2,
    "long": -1.0,
    "chat": -1.2,
    "earlier_reply": -0.7,
    "later_line": -0.5,
}
