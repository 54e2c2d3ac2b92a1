"""One output against the solution's, where the two sources have other strings."""

import pytest

from graders.checks.dialogue import output_profile
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.literals import Literals
from graders.checks.dialogue.reader import Reading
from graders.running.dialogue import Run


@pytest.mark.parametrize(
    ("shown", "is_right"),
    [("codé: jvn 20z", True), ("Codé : JVN 20z", False), ("Codé : jvn 21z", False)],
)
def test_a_letter_of_the_solutions_own_in_a_result_is_no_extra_value(shown, is_right):
    def case(text):
        return Case(run=Run(), outputs=[f"{text}\n"], status=0)

    cases = case("Codé : jvn 20z"), case(shown)
    solution = output_profile.learn(
        [cases[0], case("Codé : abc 7z")], Literals(["Codé :", "z"], [])
    )
    student = output_profile.unknown(Literals(["Codé"], []))
    reading = Reading([next(one.parts()) for one in cases], cases, (solution, student))
    assert (reading.difference is None) == is_right


def test_a_copied_line_keeps_its_indentation_though_it_starts_with_the_solutions_word():
    run = Run(files={"a.txt": b"    total 4\n"})
    cases = [Case(run=run, outputs=[text], status=0) for text in ("    total 4\n", "total 4\n")]
    literals = Literals(["total"], [])
    sides = output_profile.learn(cases[:1], literals), output_profile.unknown(literals)
    reading = Reading([next(one.parts()) for one in cases], cases, sides)
    assert reading.difference and reading.difference.kind == "spacing"
