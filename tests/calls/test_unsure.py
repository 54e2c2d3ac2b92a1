"""A rule that only the statement knows never costs a right program a mark."""

from calls.test_unseen import make

from graders.grading import Grader
from graders.submission import Submission

SOLUTION = """class Suivi:
    def __init__(self):
        self._pas = []

    def noter(self, jour, pas):
        self._pas.append(pas)

    def total(self):
        return sum(self._pas)
"""
STATEMENT = """`noter(jour, pas)` reçoit les jours toujours dans l'ordre strictement croissant.

>>> s = Suivi()
>>> s.noter(1, 60)
>>> s.noter(3, 20)
>>> s.total()
80
"""


def test_a_difference_that_may_break_the_rule_is_undecided_unless_an_example_shows_it(tmp_path):
    exercise, _ = make({"solution.py": SOLUTION, "statement.md": STATEMENT}, tmp_path)
    by_day = SOLUTION.replace("[]", "{}").replace(".append(pas)", "[jour] = pas")
    answers = [SOLUTION, by_day.replace("(self._pas)", "(self._pas.values())"), by_day]
    with Grader(exercise) as grader:
        same, relying, wrong = (
            grader.grade(Submission({"tp.py": text.encode()}, "tp.py")) for text in answers
        )
    assert same.score == 20
    assert 0 < relying.undecided == 20 - relying.score
    assert (wrong.score < 20, wrong.undecided) == (True, 0)
