"""Recognises a prompt when it comes back, by where it is asked and then by its words."""

import re
from dataclasses import dataclass, field

from graders.running.dialogue import Prompt
from graders.toolkit.answers import question


@dataclass
class Script:
    """The answer to each known prompt: a constant, or a template for the caller to fill."""

    steps: list[tuple[Prompt, str]] = field(default_factory=list)

    def lookup(self, prompt: Prompt) -> list[str]:
        """Several answers when one line asks several things in turn."""
        exact = [answer for known, answer in self.steps if known.site == prompt.site]
        if len(exact) > 1 and len(worded := self._worded(prompt)) == 1:
            return list(worded)
        if exact:
            return exact
        # The same question, asked from elsewhere: before a loop, and again at its end.
        nearby = {answer for known, answer in self.steps if known.site[-1:] == prompt.site[-1:]}
        same_caller = {a for known, a in self.steps if known.site[-2:] == prompt.site[-2:]}
        worded = self._worded(prompt)
        if len(worded) == 1 and _wording(prompt):
            return list(worded)
        # A helper that reads for several callers says nothing about what is wanted.
        return list(next((a for a in (same_caller, nearby & worded) if len(a) == 1), ()))

    def _worded(self, prompt: Prompt) -> set[str]:
        return {answer for known, answer in self.steps if _wording(known) == _wording(prompt)}


def _wording(prompt: Prompt) -> str:
    return re.sub(r"[^a-z]", "", question(prompt))
