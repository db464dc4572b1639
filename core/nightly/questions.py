from core.judge.questions import is_settled_by, questions_of
from core.judge.questions import items_to_ask_about as doubts

__all__ = ["doubts", "is_settled_by", "questions_of"]
