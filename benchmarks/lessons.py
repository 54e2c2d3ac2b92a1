"""A week of three exercises made by `grade new`, and a class that raises questions on each."""

import subprocess
import sys
from pathlib import Path

from graders.course import write_files

_SOLUTIONS = {
    "second": '''def second_largest(numbers):
    """
    >>> second_largest([3, 9, 4])
    4
    >>> second_largest([5, 2, 8, 2])
    5
    """
    return sorted(set(numbers))[-2]
''',
    "longest": '''def longest_word(sentence):
    """
    >>> longest_word("the quickest fox")
    'quickest'
    >>> longest_word("go home")
    'home'
    """
    return max(sentence.split(), key=len)
''',
    "account": '''class Account:
    """
    >>> account = Account(10)
    >>> account.deposit(5)
    >>> account.withdraw(4)
    True
    >>> account.withdraw(20)
    False
    >>> account.balance
    11
    """

    def __init__(self, balance):
        self.balance = balance

    def deposit(self, amount):
        self.balance += amount

    def withdraw(self, amount):
        if amount > self.balance:
            return False
        self.balance -= amount
        return True
''',
}
_SECOND = """def second_largest(numbers):
    largest = max(numbers)
    smaller = [n for n in numbers if n < largest]
    return max(smaller)
"""
_SORTED = """def second_largest(numbers):
    ordered = sorted(numbers)
    return ordered[-2]
"""
_LONGEST = """def longest_word(sentence):
    best = ""
    for word in sentence.split():
        if len(word) > len(best):
            best = word
    return best
"""
_ACCOUNT = "class Account:" + _SOLUTIONS["account"].split('"""')[2]
# Of every seven answers: three right, two that only a question settles, and two wrong.
_ANSWERS = {
    "second": [
        *[_SECOND] * 3,
        _SORTED,
        _SECOND.replace("max(smaller)", "max([0] + smaller)"),
        _SORTED.replace("-2", "1"),
        _SECOND.replace("max(smaller)", "smaller[-1]"),
    ],
    "longest": [
        *[_LONGEST] * 3,
        _LONGEST.replace(" > ", " >= "),
        _LONGEST.replace("split()", "lower().split()"),
        _LONGEST.replace("len(word) > len(best)", "word > best"),
        _LONGEST.replace("return best", "return len(best)"),
    ],
    "account": [
        *[_ACCOUNT] * 3,
        _ACCOUNT.replace(" > ", " >= "),
        _ACCOUNT.replace("+= amount", "+= abs(amount)"),
        _ACCOUNT.replace("-= amount", "+= amount"),
        _ACCOUNT.replace("return False", "return None"),
    ],
}
_COURSE = "format: 1\nassignments:\n  week:\n    exercises: {second: 1, longest: 1, account: 1}\n"


def write_week(folder: Path, size: int) -> list[str]:
    """No two files are alike. Returns the arguments that grade them into `folder`/out."""
    texts = {f"{name}.py": solution for name, solution in _SOLUTIONS.items()}
    for number in range(size):
        for rank, (name, answers) in enumerate(_ANSWERS.items()):
            code = answers[(number + 2 * rank) % len(answers)]
            texts[f"class/student-{number:04}/{name}.py"] = f"AUTHOR = {number}\n\n\n{code}"
    write_files(folder, {name: text.encode() for name, text in texts.items()})
    for name in _SOLUTIONS:
        command = [sys.executable, "-m", "graders", "new", name, "--from", f"{name}.py"]
        subprocess.run(
            [*command, "--course", "course"], cwd=folder, capture_output=True, check=True
        )
    (folder / "course/course.yaml").write_text(_COURSE, encoding="utf-8")
    arguments = ["batch", f"{folder}/class", "--out", f"{folder}/out", "--assignment", "week"]
    return [*arguments, "--course", f"{folder}/course"]
