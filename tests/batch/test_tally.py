"""Each input on the class page has the number of students who fail on it, shown to them or not."""

from classroom import Classroom

SPEC = """format: 1
functions: {top: {arguments: ['list[int -9..9] 1..6']}}
classes: {Pot: {arguments: [int 0..9], methods: {add: [int 0..9], size: []}}}
"""
SOLUTION = """
def top(t): return max(t)
class Pot:
    def __init__(self, n): self.n = n
    def add(self, k): self.n += k
    def size(self): return self.n
"""
CLASS = {
    "ada": SOLUTION,
    "bo": SOLUTION.replace("max(t)", "t[0]"),
    "cy": SOLUTION.replace("max(t)", "t[-1]").replace("+= k", "= k"),
    "di": SOLUTION.replace("max(t)", "max([0, *t])").replace("+= k", "+= 2 * k"),
    "ed": SOLUTION.replace("max(t)", "sum(t)").replace("+= k", "+= k + 1"),
    "flo": SOLUTION.replace("max(t)", "max(t) + 1"),
}


def printed(program, lines):
    """What plain Python makes of the lines that a report shows."""
    said, scope = [], {}
    exec(program, scope)
    scope["print"] = said.append
    *steps, last = (line for line in lines if not line.startswith("from "))
    exec("\n".join(steps), scope)
    return eval(last, scope), said


def assert_true_counts(desk, programs):
    faults = [fault for fault in desk.cohort.faults if not fault.is_mixed]
    for fault in faults:
        lines = fault.example.problem.finding.calls
        failing = {
            n for n, code in programs.items() if printed(code, lines) != printed(SOLUTION, lines)
        }
        assert {row.id for row in (*(m.row for m in fault.members), *fault.also)} == failing, lines
    return {fault.example.problem.finding.counterexample.subject for fault in faults if fault.also}


def test_an_input_counts_everyone_who_fails_on_it_late_work_included(tmp_path):
    desk = Classroom(tmp_path)
    desk.put({"course/specs/tp/exercise.yaml": SPEC, "course/reference/tp/tp.py": SOLUTION})
    desk.put({f"class/{name}/tp.py": code for name, code in CLASS.items()})
    first = desk.grade("class", exercise="tp")
    assert assert_true_counts(desk, CLASS) == {"top", "Pot"}

    late = SOLUTION.replace("max(t)", "max(t[:2])").replace("self.n = n", "self.n = 1")
    desk.put({"class/gil/tp.py": late})
    again = desk.grade()
    assert_true_counts(desk, CLASS | {"gil": late})
    assert all(again[name]["report"] == first[name]["report"] for name in CLASS)


MONTHS = 'age = int(input("Age? "))\nprint({}, "months")\n'


def test_so_does_a_console_run(tmp_path):
    desk = Classroom(tmp_path)
    formulas = {
        "ada": "age * 12",
        "bo": "age * 10",
        "cy": "min(age, 40) * 12",
        "di": "age * 12 + (age < 9)",
    }
    desk.put(
        {
            "course/specs/tp/exercise.yaml": "format: 1\nprogram: {asks: {'Age?': {takes: ['{1..90}']}}}",
            "course/specs/tp/runs.txt": "$ python tp.py\nAge? «3»\n\n$ python tp.py\nAge? «50»\n",
            "course/reference/tp/tp.py": MONTHS.format(formulas["ada"]),
        }
    )
    desk.put({f"class/{name}/tp.py": MONTHS.format(text) for name, text in formulas.items()})
    desk.grade("class", exercise="tp")
    faults = [f for f in desk.cohort.faults if f.example.problem.lead.id != "wording"]
    for fault in faults:
        age = int(fault.example.problem.finding.inputs[0])
        failing = [text for text in formulas.values() if eval(text, {"age": age}) != age * 12]
        assert fault.student_count == len(failing) == 2
    assert len(faults) > 1
