"""Chooses what to grade, infers each entry, strengthens it, and writes it down."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from graders.authoring.inference import classes, functions, gathering, promises, telling
from graders.authoring.inference.evidence import sections
from graders.authoring.inference.strengthening import (
    ClassHunter,
    FunctionHunter,
    Hunter,
    Strength,
    strengthen,
)
from graders.authoring.material import Learnt, Material
from graders.checks import failures
from graders.checks.calls import asking
from graders.checks.calls.observing import explicit_calls, observe
from graders.checks.calls.screening import BrokenSolution, is_deliberate
from graders.course import examples as notation
from graders.course.calls import CONSTRUCTOR, Class, Function
from graders.course.calls_file import written
from graders.errors import InputError
from graders.languages.routines import Routines, is_recursive, routines_of, use_of
from graders.results import Phrase, say
from graders.running.program import Program
from graders.running.sandbox import TRUSTED
from graders.values import showing

_MAX_MUTANTS, _MAX_COMPILED_MUTANTS = 200, 40
_MAX_SURVIVORS_TOLD = 8
_MUTANT_CPU_SECONDS = 0.5


def learn(material: Material, forbid: Sequence[str], has_program: bool) -> Learnt:
    with Program(material.solution, material.exercise, TRUSTED) as solution:
        try:
            return _Learner(material, solution, has_program).learn(forbid)
        except BrokenSolution as broken:
            finding = failures.of_failure(broken.failure, solution)
            place = finding.places[-1] if finding.places else None
            file = f"{place.file}:{place.line}" if place else material.solution.entry
            raise InputError(
                "solution-fails",
                place=file,
                call=broken.doing,
                problem=finding.error or finding.summary,
            ) from None


class _Learner:
    def __init__(self, material: Material, solution: Program, has_program: bool) -> None:
        self._material, self._solution, self._has_program = material, solution, has_program
        self._routines: Routines = routines_of(material.solution)
        self._functions = [
            n for n, r in self._routines.items() if r.kind == "function" and n.isidentifier()
        ]
        self._classes = [
            *dict.fromkeys(n.partition(".")[0] for n in self._routines if "." in n and n[0] != "<")
        ]
        self._told: list[Phrase] = []

    def learn(self, forbid: Sequence[str]) -> Learnt:
        material = self._material
        self._observed = gathering.gather(
            material, self._solution, [*self._functions, *self._classes]
        )
        if self._has_program:
            self._observed = [example for example in self._observed if example.example.is_firm]
        specs: dict[str, Function | Class] = {}
        hunters: list[Hunter] = []
        names = (name for name in (*self._functions, *self._classes) if name not in material.given)
        chosen = list(filter(self._is_chosen, names))
        for name, section in sections(material.statement, chosen).items():
            material.progress(say("progress.subject", name=name))
            if isinstance(found := self._subject(name, section), str):
                self._told.append(say(f"left-out.{found}", name=name))
            else:
                specs[name] = structs.replace(found[0], forbid=self._allowed(name, forbid))
                hunters.append(found[1])
        if unusable := [
            w for w in forbid if specs and not any(w in spec.forbid for spec in specs.values())
        ]:
            raise InputError("forbidden-in-solution", name=unusable[0])
        if not specs:
            return Learnt(yaml="", told=self._told)
        strength = self._strengthen(hunters)
        specs = {
            n: structs.replace(s, calls=(*s.calls, *strength.calls.get(n, ())))
            for n, s in specs.items()
        }
        used = [example for example in self._observed if any(map(example.direct, specs))]
        told = [
            p
            for n, s in specs.items()
            for p in telling.about(n, s, sum(len({s.line for s in e.direct(n)}) for e in used))
        ]
        examples = notation.write(map(gathering.completed, used))
        by_kind = {
            key: {n: s for n, s in specs.items() if isinstance(s, kind)}
            for key, kind in (("functions", Function), ("classes", Class))
        }
        return Learnt(
            yaml=written({key: entries for key, entries in by_kind.items() if entries}),
            files={f"specs/{material.exercise.id}/{notation.FILE_NAME}": examples.encode()}
            if used
            else {},
            told=[*told, *self._told, *self._about(strength)],
        )

    def _is_chosen(self, name: str) -> bool:
        """What an example calls, or the statement asks for. With neither, whatever is no helper."""
        routines, statement = self._routines, self._material.statement
        direct = [s for example in self._observed for s in example.direct(name)]
        if name in self._classes:
            others = {
                s.call.name
                for e in self._observed
                for s in e.sightings
                if not s.is_nested and "." not in s.call.name
            }
            members = [
                n for n in routines if n.startswith(f"{name}.") and not n.endswith(CONSTRUCTOR)
            ]
            if direct:
                return not others or any(not s.call.name.endswith(CONSTRUCTOR) for s in direct)
            if not members or re.search("Error|Exception|Erreur", name):
                return False
        elif direct:
            return True
        elif name.startswith(("_", "test")) or name == "main" or not routines[name].is_public:
            return False
        own = {key for key in routines if name in (key, key.partition(".")[0])}
        is_helper = any(
            own & r.calls
            for k, r in routines.items()
            if k not in own and k != "main" and r.kind != "variable" and not k.startswith("test")
        )
        if statement:
            as_code = re.search(
                rf"`{name}\b|\b{name} ?\(|(?i:fonction|function|classe?|m[ée]thode?) \W*{name}\b",
                statement,
            )
            return bool(
                as_code
                or (not (is_helper or self._has_program) and re.search(rf"\b{name}\b", statement))
            )
        return not (is_helper or self._has_program)

    def _subject(self, name: str, section: str) -> tuple[Function | Class, Hunter] | str:
        """Its entry, or why it has none."""
        solution, routines, observed = self._solution, self._routines, self._observed
        if name in self._classes:
            found = classes.infer(solution, routines, name, observed, section)
            if not found or not found[0].members:
                return "no-example"
            self._told += (
                [say("told.members-left-out", name=name, names=", ".join(found[1]))]
                if found[1]
                else []
            )
            planned = ClassHunter(solution, routines, name, found[0], observed)
            members = [r for key, r in routines.items() if key.startswith(f"{name}.")]

            def is_checked(clause: str) -> bool:
                if "vide" in clause or "empty" in clause:
                    return planned.fails_when_bare
                return any(r.preconditions for r in members if not r.name.endswith(CONSTRUCTOR))

            spec = structs.replace(found[0], unsure=promises.unmet_about_calls(section, is_checked))
            return (spec, planned) if planned.uses.is_repeatable else "unrepeatable"
        if not (function := functions.infer(solution, routines, name, observed, section)):
            return "no-example"
        hunter = FunctionHunter(solution, routines, name, function, observed)
        # A None that the statement speaks of is meant, even where the solution just runs off its end.
        if hunter.screen.unanswered and "None" in section + routines[name].documentation:
            function = structs.replace(
                function, calls=(hunter.written(hunter.screen.unanswered[0]),)
            )
            hunter = FunctionHunter(solution, routines, name, function, observed)
        screen, suite = hunter.screen, hunter.screen.suite
        if not suite.is_repeatable:
            return "unrepeatable"
        if not (suite.cases or suite.examples):
            if screen.refused:
                call, result = screen.refused[0]
                assert result.error
                raise BrokenSolution(result.error, showing.show(call))
            return "incomparable"
        if not (
            suite.judge.result
            or suite.judge.after
            or suite.judge.prints
            or function.raises
            or suite.examples
        ):
            return "incomparable"
        if refused := next((pair for pair in screen.refused if pair[1].error), None):
            assert refused[1].error
            key = (
                "told.raises-unasked"
                if is_deliberate(refused[1].error, solution)
                else "told.crashes"
            )
            self._told.append(say(key, call=showing.show(refused[0]), error=refused[1].error.kind))
        if not function.arguments and suite.parameters:
            self._told.append(say("told.examples-alone", name=name))
        if re.search("(?i)r[ée]cursi", section + routines[name].documentation) and is_recursive(
            routines, name
        ):
            self._told.append(say("told.recursive", name=name))
        if not any(example.direct(name) for example in observed):
            typical = [case for case in suite.cases if case.part == "ordinary"]
            calls = [
                hunter.written(asking.decode(name, case.call))
                for case in typical[len(typical) // 3 :: len(typical) // 3 + 1]
            ]
            observed += observe(solution, explicit_calls(tuple(calls)))
        raised = {case.expected.error.kind for case in suite.cases if case.expected.error}
        return structs.replace(
            function,
            skip_ties=function.skip_ties and screen.ties > 0,
            raises=tuple(kind for kind in function.raises if kind in raised),
        ), hunter

    def _allowed(self, name: str, forbid: Sequence[str]) -> tuple[str, ...]:
        """What the solution uses itself cannot be forbidden there."""
        used = [word for word in forbid if use_of(self._routines, name, word)]
        self._told += [say("told.not-forbidden", name=name, word=word) for word in used]
        return tuple(word for word in forbid if word not in used)

    def _strengthen(self, hunters: list[Hunter]) -> Strength:
        material, exercise = self._material, self._material.exercise
        limits = structs.replace(exercise.spec.limits, cpu_seconds=_MUTANT_CPU_SECONDS)
        hasty = structs.replace(exercise, spec=structs.replace(exercise.spec, limits=limits))

        def tick(done: int, total: int) -> None:
            if done % 25 == 0:
                material.progress(say("progress.mutants", done=done, total=total))

        with Program(material.solution, hasty, TRUSTED) as host:
            return strengthen(
                host,
                self._routines,
                hunters,
                _MAX_COMPILED_MUTANTS if host.language.is_compiled else _MAX_MUTANTS,
                tick,
            )

    def _about(self, strength: Strength) -> Iterator[Phrase]:
        total = strength.caught + len(strength.survivors)
        if total:
            yield say(
                "told.survivors" if strength.survivors else "told.all-caught",
                caught=strength.caught,
                total=total,
            )
        for file, mutant in strength.survivors[:_MAX_SURVIVORS_TOLD]:
            before = failures.source_lines(file, self._material.solution.files[file])[
                mutant.line - 1
            ]
            after = mutant.source.split("\n")[mutant.line - 1]
            yield say("told.survivor", line=mutant.line, before=before.strip(), after=after.strip())
        if more := strength.survivors[_MAX_SURVIVORS_TOLD:]:
            yield say("told.more-survivors", count=len(more))
