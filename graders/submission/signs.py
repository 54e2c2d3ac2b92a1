"""The signs by which code shows which exercise it answers: the names it defines, and its words."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import PurePosixPath

import msgspec
from msgspec import Struct

from graders import languages
from graders.course import content_files
from graders.course.model import Exercise, translations
from graders.submission.files import Files, is_source
from graders.submission.plain_source import gist, plain_name, text_of
from graders.text import fold, nearest

KIT_FILE = "signs.json"
"""What a kit knows of a solution that it does not hold."""
_NAME, _SAID, _WRITTEN, _STATED = 4.0, 2.0, 1.0, 0.5
_CLEAR_LEAD = 3
FAINT = 2
"""Less evidence than this comes by chance."""
_STRING = re.compile(r'''""".*?"""|\'\'\'.*?\'\'\'|#[^\n]*|("[^"\n]*"|'[^'\n]*')''', re.DOTALL)
_WORD = re.compile(r"[a-z]{3,}|\d+\.\d+|\d{2,}")
# Any program may hold these, whatever it answers.
_COMMON = """and are args argv assert break but can catch char choose class continue def dict double
elif else end enter error except exit false final float for format from function give has how
import input int invalid java len line list main name new next none not now number pass please print
println private program public python range raise result return scanner self split static str string
strip system that the then this true try type use user util value void what while with write you your
afficher affiche aux avec avez ce ces choisissez dans des donne donner donnez ecrire ecrivez entier entre entrer
entrez erreur est exercice exo fonction invalide les nombre out par pas plus pour programme puis quel quelle que qui
resultat saisir saisissez sont sur tapez une utilisateur valeur veuillez votre vous 10 100"""


class Vocabulary(Struct, frozen=True):
    """Of a solution: the words that it prints, and whether it converses."""

    format: int
    said: list[str]
    plays: bool
    reads: bool


class Signs(Struct, frozen=True):
    id: str
    names: frozenset[str]
    """The functions and classes that it asks for."""
    by_names: bool
    """Whether those are all that is graded."""
    plays: bool
    reads: bool
    phrases: frozenset[str]
    words: dict[str, float]
    helpers: frozenset[str]
    """What the solution defines."""
    starters: frozenset[str]


class Code:
    """A program's text, ready to be held against any exercise."""

    def __init__(self, code: Files | str, own: str | None = None) -> None:
        """Files, or a stretch of Python. With `own`, only that file's definitions count."""
        self._files = {"": code.encode(errors="replace")} if isinstance(code, str) else code
        self._own = list(self._files) if own is None else [own]

    @cached_property
    def defined(self) -> set[str]:
        """Where a function can stand alone, a method of the same name is something else."""
        return {
            plain_name(definition.name)
            for name in self._own
            for definition in languages.of(name).outline(self._files[name]).definitions
            if definition.scope != "member" or not languages.of(name).has_top_level_code
        } - {"main"}

    @cached_property
    def reads(self) -> bool:
        return any(languages.of(name).outline(data).reads for name, data in self._files.items())

    @cached_property
    def _text(self) -> str:
        return "\n".join(map(text_of, self._files.values()))

    @cached_property
    def _flat(self) -> str:
        return plain_name(self._text)

    @cached_property
    def _words(self) -> dict[str, float]:
        """Comments are free prose, where any word may turn up."""
        code = _STRING.sub(lambda found: found[1] or " ", self._text)
        return dict.fromkeys(words_of(self._text), 0.25) | dict.fromkeys(words_of(code), 1)

    def names_of(self, signs: Signs, known: Iterable[str] = ()) -> set[str]:
        """A slight misspelling counts, unless it is one of the `known` names."""
        others = self.defined - set(known) - signs.names
        return {n for n in signs.names if n in self.defined or nearest(n, others, 0.85)}

    def evidence(self, signs: Signs) -> dict[str, float]:
        found = {
            w: signs.words[w] * self._words[w] for w in self._words.keys() & signs.words.keys()
        }
        found |= dict.fromkeys(self._quotes(signs), _NAME)
        return found | dict.fromkeys(self.defined & signs.names, _NAME)

    def could_answer(self, signs: Signs) -> bool:
        """Whether it is even the right kind of program."""
        if signs.by_names:
            return bool(self.defined)
        return self.reads or not (signs.plays and signs.reads)

    def _quotes(self, signs: Signs) -> list[str]:
        return [phrase for phrase in signs.phrases if phrase in self._flat]

    def weight(self, signs: Signs) -> float:
        return sum(self.evidence(signs).values())

    def prefers(self, one: Signs, other: Signs) -> bool:
        """Clearly so: grading against the wrong exercise would be a wrong mark."""
        ours, theirs = self.evidence(one), self.evidence(other)
        pro = sum(max(weight - theirs.get(word, 0), 0) for word, weight in ours.items())
        con = sum(max(weight - ours.get(word, 0), 0) for word, weight in theirs.items())
        return pro >= max(2 * con, con + _CLEAR_LEAD)

    def answers(self, pool: Sequence[Signs]) -> list[str]:
        """The exercises that it clearly answers: any number by their functions, one by its words."""
        known = {name for signs in pool for name in signs.names}
        hits = {s.id: self.names_of(s, known) for s in pool}
        called = self._called(pool, hits)
        # An exercise that lists its telling words needs one of them, or one of its functions.
        possible = [
            s for s in pool if not s.by_names and (hits[s.id] or not s.phrases or self._quotes(s))
        ]
        worded = [signs for signs in possible if self._stands_out(signs, possible, called)]
        return [signs.id for signs in called + worded]

    def _called(self, pool: Sequence[Signs], hits: dict[str, set[str]]) -> list[Signs]:
        """Those that it answers by their functions. `hits` holds the ones that it has of each."""

        def yields(one: Signs, other: Signs) -> bool:
            """Whether the functions that speak for one exercise may as well be the other's."""
            if one is other or not hits[one.id] <= hits[other.id]:
                return False
            if one.names == other.names:
                return not self.prefers(one, other)
            return hits[one.id] != one.names

        called = [s for s in pool if s.by_names and hits[s.id]]
        return [s for s in called if not any(yields(s, other) for other in pool)]

    def _stands_out(self, signs: Signs, possible: list[Signs], called: list[Signs]) -> bool:
        if called and signs.plays and not self.reads:
            return False
        others = (other for other in possible + called if other is not signs)
        return self.weight(signs) >= _CLEAR_LEAD and all(self.prefers(signs, o) for o in others)


_known: dict[tuple[str, str], Signs] = {}


def signs_of(exercise: Exercise) -> Signs:
    key = exercise.id, exercise.basis
    if key not in _known:
        _known[key] = _learn(exercise)
    return _known[key]


def vocabulary(exercise: Exercise) -> Vocabulary:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((exercise.spec_folder / KIT_FILE).read_bytes(), type=Vocabulary)
    solution = _solution(exercise)
    strings = re.sub(r"\{[^{}]*\}|\\.", " ", " ".join(_STRING.findall(solution)))
    names = exercise.spec.called_names
    reads = Code(_sources(exercise)).reads
    converses = bool(exercise.transcripts) if names and not exercise.spec.recognise.words else reads
    return Vocabulary(1, sorted(words_of(strings)), converses or bool(exercise.spec.program), reads)


def words_of(text: str) -> set[str]:
    found = _WORD.findall(fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)))
    return {word.removesuffix("s") for word in set(found) - set(_COMMON.split())} - set(
        _COMMON.split()
    )


def stem(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "_", fold(PurePosixPath(name).name.partition(".")[0])).strip("_")


def name_fit(name: str, exercise: Exercise) -> int:
    """0 if the name says nothing; higher for a longer, and so more specific, match."""
    patterns = (stem(exercise.id), *exercise.spec.recognise.files)
    padded = f"_{re.sub(r'(?<=[a-z])(?=[0-9]+$)', '_', stem(name))}_ _{stem(name)}_"
    fit = max((len(p) for p in patterns if fnmatchcase(padded, f"*_{p}_*")), default=0)
    entry = stem(exercise.spec.entry)
    return fit or int(stem(name) == entry and entry not in ("main", "solution", "corrige"))


def _learn(exercise: Exercise) -> Signs:
    spec, known = exercise.spec, vocabulary(exercise)
    words = _weighted_words(exercise, known.said)
    names = frozenset(plain_name(name.rpartition(".")[2]) for name in spec.called_names)
    names |= {plain_name(name) for name in spec.interface}
    if phrases := frozenset(map(plain_name, spec.recognise.words)):
        words = {word: weight / 2 for word, weight in words.items()}
    handed_out = content_files(exercise.template_folder).values()
    starters = frozenset(["", *(gist(text_of(data)) for data in handed_out)])
    helpers = frozenset(Code(_sources(exercise)).defined)
    by_names = bool(spec.called_names) and not (known.plays or phrases)
    return Signs(
        exercise.id, names, by_names, known.plays, known.reads, phrases, words, helpers, starters
    )


def _weighted_words(exercise: Exercise, said: Iterable[str]) -> dict[str, float]:
    spec = exercise.spec
    texts = {
        name: text_of(data)
        for name, data in content_files(exercise.spec_folder).items()
        if name.startswith(("statement", "examples", "runs.txt"))
    }
    stated = [text for name, text in texts.items() if name.startswith("statement")]
    shown = [text for name, text in texts.items() if not name.startswith("statement")]
    shown += [transcript.text for transcript in exercise.transcripts.values()]
    titled = " ".join([exercise.id, *translations(spec.title).values()])
    words = dict.fromkeys(words_of(" ".join(stated)), _STATED)
    words |= dict.fromkeys(words_of(_STRING.sub(" ", _solution(exercise))), _WRITTEN)
    printed = {w for w in words_of(re.sub("«[^»]*»", " ", " ".join(shown))) if w.isalpha()}
    words |= dict.fromkeys([*said, *printed, *words_of(titled)], _SAID)
    return words


def _solution(exercise: Exercise) -> str:
    return "\n".join(map(text_of, _sources(exercise).values()))


def _sources(exercise: Exercise) -> Files:
    return {n: data for n, data in content_files(exercise.reference_folder).items() if is_source(n)}
