"""Takes sources into a results folder, which keeps a copy of each piece of work."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct, field

from graders import submission
from graders.batch.folder.memory import KeptSource, Place
from graders.batch.folder.store import Store
from graders.batch.intake import online_text
from graders.batch.intake.division import divide, is_class
from graders.batch.intake.handin import Bundle, Clues, Handin
from graders.batch.intake.source import Source, opened
from graders.batch.names import name_key, nearly_same, words
from graders.errors import InputError
from graders.messages import LANGUAGES, word
from graders.results import Phrase
from graders.submission import Work
from graders.text import decode

COPIES = "work"
_MAX_TEXT_BYTES = 1 << 20


class Copy(Struct, omit_defaults=True):
    """A hand-in's files, or why they could not be read."""

    work: Work | None = None
    shared: dict[str, bytes] = field(default_factory=dict)
    problem: str | None = None
    message: Phrase | None = None


def forget(store: Store, paths: Sequence[Path]) -> None:
    sources = store.memory.sources
    for path in paths:
        named = [s for s in sources if s.place.is_at(path, store.out) or s.name == str(path)]
        if not named:
            known = ", ".join(source.name for source in sources)
            raise InputError("unknown-source", path=str(path), known=known or "–")
        sources.remove(named[0])


def take_in(store: Store, given: Sequence[Path], clues: Clues, rereads: bool = True) -> None:
    """An archive that is not named is not read again: next week's may have taken its name."""
    memory, out = store.memory, store.out
    for kept in memory.sources:
        if not any(kept.place.is_at(path, out) for path in given):
            _refresh(store, kept, clues, rereads)
    for path in given:
        if path.resolve() == out.resolve():
            raise InputError("occupied", path=str(out))
        known = next((s for s in memory.sources if s.place.is_at(path, out)), None)
        kept = known or KeptSource(name=_free_name(path, memory.sources), place=Place.of(path, out))
        if not _read(store, kept, path, clues):
            raise InputError("no-students", path=str(path))
        if not known:
            _replace_moved(store, kept)
            memory.sources.append(kept)


def _refresh(store: Store, kept: KeptSource, clues: Clues, rereads: bool) -> None:
    path = kept.place.find(store.out)
    is_lost = not all(store.has(COPIES, handin.digest) for handin in kept.handins)
    if path and (is_lost or (rereads and path.is_dir())):
        _read(store, kept, path, clues, only_copies=not path.is_dir())


def samples(path: Path, clues: Clues, size: int) -> Iterator[Work]:
    """Some of a source's work, of which nothing is kept."""
    with opened(path, partial(is_class, clues=clues)) as source:
        bundles = divide(source, clues).bundles
        if not bundles:
            raise InputError("no-students", path=str(path))
        for bundle in bundles[:: max(len(bundles) // size, 1)]:
            if work := copy_of(bundle, source, {}).work:
                yield work


def _read(
    store: Store, kept: KeptSource, path: Path, clues: Clues, only_copies: bool = False
) -> int:
    serial = (
        max((handin.serial for handin in (*store.memory.handins, *kept.handins)), default=0) + 1
    )
    others = (handin for handin in store.memory.handins if handin.source != kept.name)
    clues = msgspec.structs.replace(clues, seen=frozenset(name_key(h.name) for h in others))
    with opened(path, partial(is_class, clues=clues)) as source:
        division = divide(source, clues)
        shared = {
            name: source.read(stored, _MAX_TEXT_BYTES) for name, stored in division.shared.items()
        }
        for bundle in division.bundles:
            copy, handin = copy_of(bundle, source, shared), bundle.handin
            files = copy.work.files if copy.work else {}
            handin.source, handin.serial, handin.digest = kept.name, serial, _digest(copy)
            handin.content = _digest(sorted(files.values())) if files else ""
            store.put(COPIES, handin.digest, copy)
    if not only_copies:
        fresh = [bundle.handin for bundle in division.bundles]
        gone = _inherit(fresh, kept.handins)
        for handin in gone:
            handin.withdrawn = True
        # A folder is as its owner wants it. An archive is more often overwritten by accident.
        kept.handins = fresh + ([] if path.is_dir() else gone)
        kept.place, kept.ignored = Place.of(path, store.out), division.ignored
    return len(division.bundles)


def _replace_moved(store: Store, new: KeptSource) -> None:
    """A source that is gone, and whose work is all in this one, has only been moved."""
    work = {(handin.label, handin.content) for handin in new.handins}
    for old in store.memory.sources:
        if not old.place.find(store.out) and {(h.label, h.content) for h in old.handins} <= work:
            _inherit(new.handins, old.handins)
            store.memory.sources.remove(old)
            return


def _inherit(fresh: list[Handin], earlier: list[Handin]) -> list[Handin]:
    """Each takes over from the one with its label, or that it renames. Returns those left."""
    left = {handin.label: handin for handin in earlier}
    arrivals = [handin for handin in fresh if handin.label not in left]
    pairs = [(handin, left.pop(handin.label)) for handin in fresh if handin.label in left]
    pairs += [(new, left.pop(old.label)) for new, old in _renames(arrivals, list(left.values()))]
    for new, old in pairs:
        new.holder, new.owners = old.holder, old.owners
        new.is_revised = old.is_revised or new.content != old.content
        new.serial = old.serial if new.content == old.content else new.serial
    contents = {handin.content for handin in arrivals}
    return [handin for handin in left.values() if handin.content not in contents]


def _renames(arrivals: list[Handin], gone: list[Handin]) -> list[tuple[Handin, Handin]]:
    """The same work under another label, where only one pairing is possible."""
    pairs = [(new, old) for old in gone for new in arrivals if _is_renamed(new, old)]
    uses = Counter(id(handin) for pair in pairs for handin in pair)
    return [(new, old) for new, old in pairs if uses[id(new)] == uses[id(old)] == 1]


def _is_renamed(new: Handin, old: Handin) -> bool:
    is_same = new.content == old.content != "" and new.number == old.number
    return is_same and (bool(new.number) or _is_respelt(new.name, old.name))


def _is_respelt(one: str, other: str) -> bool:
    ours, theirs = set(words(one)), set(words(other))
    shorter, longer = sorted((ours, theirs), key=len)
    is_login = len(shorter) == 1 < len(longer) and any(
        len(w) > 3 and w in min(shorter) for w in longer
    )
    return shorter <= longer or is_login or nearly_same(one, other)


def copy_of(bundle: Bundle, source: Source, shared: dict[str, bytes]) -> Copy:
    try:
        work = submission.gather(
            bundle.handin.name,
            list(bundle.files),
            lambda name, most: source.read(bundle.files[name], most),
        )
        # Beside a program, the text is a word to the teacher.
        if bundle.online_text and not work.has_program:
            text = decode(source.read(bundle.online_text, _MAX_TEXT_BYTES)) or ""
            name, code = online_text.as_program(text)
            work.files.update({name: code} if code.strip() else {})
    except InputError as error:
        return Copy(problem=error.code, message=_worded(error.phrase))
    # Without its author's name, identical work is kept and looked through once.
    origin = "" if work.has_program else work.origin
    unread = tuple(map(_worded, work.unread))
    return Copy(msgspec.structs.replace(work, origin=origin, unread=unread), shared)


def _worded(phrase: Phrase) -> Phrase:
    """So that it can be read after its key has left the catalogues."""
    return Phrase(phrase.key, {}, {lang: word(phrase, lang) for lang in LANGUAGES})


def _free_name(path: Path, sources: list[KeptSource]) -> str:
    name = path.resolve().name.encode(errors="replace").decode()
    names = (f"{name} ({n})" if n > 1 else name for n in count(1))
    return next(free for free in names if all(source.name != free for source in sources))


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(value)).hexdigest()[:24]
