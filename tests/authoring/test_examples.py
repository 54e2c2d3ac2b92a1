"""Examples as people type them."""

import re

from maker import made, mark, new
from support import cli_json
from week import write_texts

from graders.course import examples

TOTAL = (
    "def total(rows):\n    return sum(map(sum, rows))\n\ndef is_even(n):\n    return n % 2 == 0\n"
)
READ = {
    "```python\n>>> total([[1, 2],\n[3, 4]])\n10\n```": "total([[1, 2],\n[3, 4]])",
    "```\nsales = [[5], [6]]\n```\nSo:\n```\n>>> total(sales)\n11\n```": "total(sales)",
    "total([[6]]) ==> 6": "total([[6]])",
    "- `is_even(2) => true`": "is_even(2)",
    "total([[1, 3]]) == 1 + 3 = 4": "total([[1, 3]])",
    ">>> is_even(7)  # it is odd\nFalse  # as said": "is_even(7)",
    "is_even(−4) ➞ Vrai": "is_even(-4)",
    "In [3]: is_even(9)\nOut[3]: False": "is_even(9)",
    "| `is_even(11)` | `False` |": "is_even(11)",
    "    assert is_even(12), 'twelve'": "is_even(12)",
}
PASSED_OVER = {
    "is_even(n) -> not is_even(n - 1)": "",
    ">>> total([[1, 2], ...])\n3": "cannot be read as code",
    ">>> somme([[1]])\n1": "uses somme, which is not defined",
    ">>> is_even(5)\nno, of course": "is not clearly its result",
}


def test_what_can_be_read_is_and_the_rest_is_passed_over(tmp_path):
    statement = "\n\n".join([*READ, *PASSED_OVER])
    told = made(tmp_path, {"solution.py": TOTAL, "statement.md": statement})
    stored = examples.read((tmp_path / "c/specs/tp/examples.txt").read_text(encoding="utf-8"))
    sources = "\n".join(step.source for example in stored for step in example.steps)
    assert [call for call in READ.values() if call not in sources] == []
    assert [words for words in PASSED_OVER.values() if words not in told] == []
    assert mark(tmp_path, TOTAL) == 20


def test_all_contradictions_are_listed_at_once(tmp_path):
    statement = "total([[1]]) -> 2\n\n>>> is_even(2)\nFalse\n\nassert total(3) == 3\n"
    done = new(tmp_path, {"solution.py": TOTAL, "statement.md": statement})
    assert done.returncode == 2
    assert [line for line in (1, 3, 6) if f"statement.md:{line}:" not in done.stderr] == []


def test_what_is_thin_or_ungraded_is_said_first(tmp_path):
    solution = """
def table(n):
    return [[i * j for j in range(n)] for i in range(n)]

def forgotten(word):
    return word[::-1]

class Counter:
    def __init__(self): self.count = 0
    def add(self, n): self.count += n
    def get(self): return self.count
    def merge(self, other): self.count += other.count
"""
    statement = ">>> len(table(3))\n3\n>>> len(table(300))\n300\n\n"
    statement += ">>> c = Counter()\n>>> c.add(2)\n>>> c.get()\n2\n"
    told = made(tmp_path, {"solution.py": solution, "statement.md": statement})
    first, _, _ = told.partition("read the warning above")
    assert "does not name them: forgotten" in first and "merge" in first
    assert "table(300)" in first and "global" not in told
    assert mark(tmp_path, solution) == 20


def test_functions_that_share_an_example_each_bear_their_own_fault(tmp_path):
    solution = """
class Node:
    def __init__(self, label):
        self.label, self.low, self.high = label, None, None

def count(t):
    return 0 if t is None else 1 + count(t.low) + count(t.high)

def depth(t):
    return 0 if t is None else 1 + max(depth(t.low), depth(t.high))
"""
    shown = ">>> t = Node(5)\n>>> t.low = Node(3)\n>>> count(t)\n2\n>>> depth(t)\n2\n"
    made(tmp_path, {"solution.py": solution, "examples.txt": shown})
    write_texts(
        tmp_path, {"a.py": solution.replace("max(depth(t.low), depth(t.high))", "depth(t.high)")}
    )
    checks = cli_json("a.py", "--course", "c", cwd=tmp_path)[1]["checks"]
    assert {one["id"].split(".")[1] for one in checks if one["status"] != "passed"} == {"depth"}


TICKETS = """age = int(input("Age: "))
while age < 0:
    age = int(input("Again: "))
print("Seats?")
print("Total:", int(input()) * (5 if age < 14 else 11))
"""
PASTED = """Sell tickets.

```
Age: 30
Seats?
2
Total: 22
```

```
$ python tp.py
Age: -3
Again: 10
Seats?
6
Total: 30
```

```python
print("Total:", 0)
```

<details><summary>Correction</summary>

```
Age: 77
Seats?
1
Total: 11
```
</details>
"""


def test_a_run_pasted_from_a_terminal_needs_no_marks(tmp_path):
    wrong = new(tmp_path, {"s.py": TICKETS, "statement.md": PASTED.replace("l: 30", "l: 31")})
    assert wrong.returncode == 2 and "Total: 31" in wrong.stderr
    assert "with nothing of your solution" in made(
        tmp_path, {"s.py": TICKETS, "statement.md": PASTED}
    )
    runs = (tmp_path / "c/specs/tp/runs.txt").read_text(encoding="utf-8")
    assert sorted(re.findall("«(.*)»", runs)) == sorted(["30", "2", "-3", "10", "6", "77", "1"])
    assert "«77»" in runs.partition("# hidden")[2]
    assert mark(tmp_path, TICKETS) == 20 > mark(tmp_path, TICKETS.replace("11", "12"))
