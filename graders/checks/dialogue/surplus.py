"""What a student's output shows beyond the solution's, and whether that is a fault."""

from graders.checks.dialogue.differences import is_twin
from graders.checks.dialogue.lines import Line, Value, words_of
from graders.checks.dialogue.wanted import WantedOutput
from graders.results import END_OF_INPUT
from graders.tokens import likeness, stem, tokens

Carrier = tuple[str, int]
"""A slot of one of the student's templates."""


class Surplus:
    def __init__(self, output: WantedOutput) -> None:
        self._output = output
        self._values = [value for one in output.lines for value in one.line.values]

    def leftovers(self, lines: list[Line]) -> list[tuple[Line, Value]]:
        """What the student computed, beyond all that the solution shows."""
        stock, left = list(self._values), []
        for line in (line for line in lines if not line.is_prompt):
            for value in line.values:
                if self._output.student.role(line, value) != "computed" or self._is_harmless(value):
                    continue
                if twin := next((v for v in stock if is_twin(v, value)), None):
                    stock.remove(twin)
                else:
                    left.append((line, value))
        return left

    def is_unwanted(self, line: Line, value: Value, carriers: set[Carrier]) -> bool:
        """`carriers` hold the values that were wanted."""
        part, case = self._output.part, self._output.case
        is_list = value.kind == "text" and not words_of(line.template)
        if any(t == line.template and (is_list or slot == value.slot) for t, slot in carriers):
            return True
        # Where the result is a file, the screen only tells how the work went.
        if self._output.is_free or (case.written and not (part.file or self._values)):
            return False
        typed = {token.key for token in tokens(case.typed_text)} | {*case.drawn}
        if any(is_twin(v, value) for v in self._values) or all(
            token.key in typed for token in line.tokens[value.first : value.end]
        ):
            return False
        is_result = "computed" in self._output.solution.roles.get(line.template, ()) and (
            self._output.solution.messages.get(part.after, {}).get(line.template) != "error"
        )
        return is_result or bool(part.file) or part.step not in case.refused

    def _is_harmless(self, value: Value) -> bool:
        if value.kind == "figure":
            # Signs that end the solution's sentence are no drawing once they stand alone.
            signs, lines = value.text.replace(" ", ""), [one.line for one in self._output.lines]
            is_drawn = any(v.kind == "figure" and not v.first for v in self._values)
            return not is_drawn and any(x.text.replace(" ", "").endswith(signs) for x in lines)
        if value.kind == "text":
            # A result that happens to stand in the solution's source is read there as wording.
            return any(stem(value.key) in words_of(one.line.template) for one in self._output.lines)
        return self._is_reminder(value)

    def _is_reminder(self, value: Value) -> bool:
        """The total again, where the solution passes over an answer or meets the end of input."""
        step, case = self._output.part.step, self._output.case
        is_idle = step in case.refused or case.run.lines[step - 1 : step] == (END_OF_INPUT,)
        if not (step and is_idle) or any(one.values for one in self._output.lines):
            return False
        own = tokens(value.text)[0]
        for text in case.outputs[step - 1 :: -1]:
            if shown := [token for token in tokens(text) if token.kind == "number"]:
                return any(likeness(token, own) != "other" for token in shown)
        return not float(own.key)
